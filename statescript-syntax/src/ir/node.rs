//! Nodes, which both kinds of item share.

use super::code::{Block, Code, Hook, NodeId};
use proc_macro2::{Ident, Span};
use syn::{Attribute, LitStr, Type};

pub struct Node {
    pub docs: Vec<Attribute>,
    /// As written, so perhaps raw.
    pub name: Ident,
    /// The name in CamelCase, valid as a variant and with the name's span.
    pub variant: Ident,
    pub params: Vec<Param>,
    pub kind: NodeKind,
    /// `#[tag("..")]`, on a state.
    pub tag: Option<LitStr>,
    /// Each expression of `#[bans(..)]`, on a state.
    pub bans: Vec<Code>,
    /// `#[keep]`, on a machine's state.
    pub keep: Option<Span>,
    /// `#[allow(unreachable)]`.
    pub may_be_unreachable: bool,
    /// The block that it is declared in, which comes before it among the nodes.
    pub parent: Option<NodeId>,
    /// The states directly inside it. Only an inline state of a machine has any.
    pub children: Vec<NodeId>,
    /// `#[parallel]`, on a block.
    pub is_parallel: bool,
    /// The constant of `#[pool(..)]`, on a graph's state.
    pub pool: Option<Code>,
}

/// Those with a default come last.
pub struct Param {
    pub name: Ident,
    pub ty: Type,
    pub default: Option<Code>,
}

pub enum NodeKind {
    /// `state name: Type = expr with { .. };`. The type is written, or cut from the expression.
    Typed {
        ty: Type,
        init: Code,
        hooks: Hooks,
    },
    /// `state name;` or `state name [-> Exit] { .. }`.
    Inline {
        check: Option<Check>,
        hooks: Hooks,
    },
    /// Its `true` port is 4 and its `false` port 5.
    Watch(Code),
    /// Its `Heard` port is 4.
    Listen(Listen),
    Action(Block),
    Condition(Code),
    Choice,
    /// `choice name: Type = expr;`, in either kind of item. Its ports are the exits of the type.
    Computed {
        exit: Type,
        value: Code,
    },
    /// A graph's state whose only exit is `Done`.
    Until(Code),
    /// Its only output is like an action's.
    Join,
}

#[derive(Default)]
pub struct Hooks {
    pub enter: Option<Hook>,
    pub update: Option<Hook>,
    pub exit: Option<Hook>,
}

/// How an inline state finishes.
pub struct Check {
    pub exit: Type,
    pub block: Block,
}

pub struct Listen {
    pub pattern: Code,
    pub guard: Option<Code>,
    pub block: Option<Block>,
    pub peek: bool,
}

impl Node {
    /// A node with no parameters and no attributes.
    pub fn new(name: Ident, kind: NodeKind, parent: Option<NodeId>) -> Self {
        Self {
            docs: Vec::new(),
            variant: crate::names::camel_case(&name),
            name,
            params: Vec::new(),
            kind,
            tag: None,
            bans: Vec::new(),
            keep: None,
            may_be_unreachable: false,
            parent,
            children: Vec::new(),
            is_parallel: false,
            pool: None,
        }
    }

    pub fn hooks(&self) -> &Hooks {
        const NONE: &Hooks = &Hooks {
            enter: None,
            update: None,
            exit: None,
        };
        match &self.kind {
            NodeKind::Typed { hooks, .. } | NodeKind::Inline { hooks, .. } => hooks,
            _ => NONE,
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.kind, NodeKind::Typed { .. })
    }

    /// Whether it is an inline state whose parameters are its fields.
    pub fn has_fields(&self) -> bool {
        matches!(self.kind, NodeKind::Inline { .. }) && !self.params.is_empty()
    }

    /// Whether its name stands for a value in users' code.
    pub fn has_value(&self) -> bool {
        self.is_typed() || self.has_fields()
    }

    /// Whether it is a state that holds states.
    pub fn is_block(&self) -> bool {
        !self.children.is_empty()
    }

    /// Whether it is a choice, with or without a value.
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, NodeKind::Choice | NodeKind::Computed { .. })
    }

    /// Whether it has a parameter with no default.
    pub fn needs_arguments(&self) -> bool {
        self.params.iter().any(|param| param.default.is_none())
    }

    /// Whether it can be active, and so is a variant of the state enum.
    pub fn is_state(&self) -> bool {
        !matches!(
            self.kind,
            NodeKind::Action(_)
                | NodeKind::Condition(_)
                | NodeKind::Choice
                | NodeKind::Computed { .. }
                | NodeKind::Join
        )
    }
}
