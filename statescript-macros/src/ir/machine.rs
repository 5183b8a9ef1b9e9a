//! The rules of a `machine`.

use super::{Block, Code, Entry, Halt, NodeId, OwnPort};
use proc_macro2::{Ident, Span};
use syn::Attribute;

pub struct Machine {
    /// In written order.
    pub rules: Vec<Rule>,
    pub jumps: Vec<Jump>,
    pub on_change: Option<OnChange>,
}

pub struct Rule {
    pub docs: Vec<Attribute>,
    /// The span of the statement's first token.
    pub span: Span,
    pub from: Origin,
    /// `None` if the state stays.
    pub to: Option<Destination>,
    pub on: Option<Code>,
    pub after: Option<Delay>,
    pub guard: Option<Code>,
    pub block: Option<Block>,
}

pub enum Origin {
    Start,
    /// `a` or `a | b`: states, never choices.
    States(Vec<NodeId>),
    /// `_`, with the states after `except`.
    Any {
        except: Vec<NodeId>,
    },
    /// An exit of a typed state, or of an inline state with `check`.
    Exit(NodeId, OwnPort),
    Choice(NodeId),
}

pub enum Destination {
    /// A state or a choice.
    Node(Entry),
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
