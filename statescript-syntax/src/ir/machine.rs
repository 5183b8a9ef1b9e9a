//! The rules of a `machine`.

use super::code::{Block, Code, Entry, Halt, NodeId, OwnPort};
use proc_macro2::{Ident, Span};
use syn::Attribute;

pub struct Machine {
    /// In written order.
    pub rules: Vec<Rule>,
    pub jumps: Vec<Jump>,
    pub on_change: Option<OnChange>,
}

impl Machine {
    pub fn defers(&self) -> bool {
        self.rules.iter().any(|rule| rule.defer.is_some())
    }
}

pub struct Rule {
    pub docs: Vec<Attribute>,
    /// The span of the statement's first token.
    pub span: Span,
    /// The block that it is written in, which `start` and `_` refer to.
    pub written_in: Option<NodeId>,
    pub from: Origin,
    /// `None` if the state stays.
    pub to: Option<Destination>,
    pub on: Option<Code>,
    pub after: Option<Delay>,
    /// The tests after `in`.
    pub tests: Vec<ActiveTest>,
    pub guard: Option<Code>,
    /// Whether the guard follows `while`, and so must have held for all of `after`.
    pub is_sustained: bool,
    pub block: Option<Block>,
    /// Set on a `defer` rule, which has `on`, and neither a destination nor a block.
    pub defer: Option<Defer>,
}

/// `state` or `!state`, after `in`.
pub struct ActiveTest {
    pub state: NodeId,
    pub is_negated: bool,
    pub span: Span,
}

pub struct Defer {
    /// What follows `for`.
    pub limit: Option<Delay>,
}

pub enum Origin {
    Start,
    /// `a` or `a | b`: states, never choices.
    States(Vec<NodeId>),
    /// `_`, with the states after `except`.
    Any {
        except: Vec<NodeId>,
    },
    /// An exit of a typed state, of an inline state with `check`, or of a choice with a value.
    Exit(NodeId, OwnPort),
    Choice(NodeId),
}

pub enum Destination {
    /// A state or a choice.
    Node(Entry),
    /// `a & b`: two or more states that can be active together.
    Several(Vec<Entry>),
    Halt(Halt),
}

pub enum Delay {
    /// `2s`, `300ms` and their like, saturated, with the literal's text.
    Literal { nanos: u64, text: String },
    /// `(expr)`, without its parentheses.
    Expr(Code),
}

pub struct Jump {
    pub docs: Vec<Attribute>,
    pub keyword: Ident,
    /// A state or a choice.
    pub to: Entry,
}

pub struct OnChange {
    /// Either may be `_`.
    pub from: Ident,
    pub to: Ident,
    pub block: Block,
}

impl Rule {
    /// The nodes that it leads to, in written order.
    pub fn targets(&self) -> &[Entry] {
        self.to.as_ref().map_or(&[], Destination::targets)
    }

    /// Whether it has `in`, `if` or `while`, and so may not hold although its trigger has come.
    pub fn is_guarded(&self) -> bool {
        self.guard.is_some() || !self.tests.is_empty()
    }

    pub fn is_from_any(&self) -> bool {
        matches!(self.from, Origin::Any { .. })
    }

    /// Whether it does nothing but hide the later `_` rules while all of its targets are active.
    pub fn may_idle(&self) -> bool {
        self.is_from_any() && self.on.is_none() && !self.targets().is_empty()
    }
}

impl Destination {
    /// The nodes that it leads to, in written order.
    pub fn targets(&self) -> &[Entry] {
        match self {
            Self::Node(entry) => std::slice::from_ref(entry),
            Self::Several(entries) => entries,
            Self::Halt(_) => &[],
        }
    }
}
