//! Nodes, which both kinds of item share.

use super::{Block, Code, Hook};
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
    /// Whether it can be active, and so is a variant of the state enum.
    pub fn is_state(&self) -> bool {
        !matches!(
            self.kind,
            NodeKind::Action(_) | NodeKind::Condition(_) | NodeKind::Choice
        )
    }
}
