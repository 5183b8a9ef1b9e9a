//! Wires, rules and jumps, with nodes still known by name.

use crate::extent::Extent;
use crate::ir::{Block, Code, Delay};
use proc_macro2::{Group, Ident, Span};

/// What a keyword or an arrow introduces.
pub struct Clause<T> {
    pub keyword: Span,
    /// From the keyword to the end of the value.
    pub extent: Extent,
    pub value: T,
}

/// A wire or a rule. They share a grammar, so that a form of the other kind gets its own error.
pub struct Edge {
    pub defer: Option<Span>,
    pub source: Endpoint,
    /// The sources after each `|`.
    pub alternatives: Vec<Endpoint>,
    pub except: Option<Clause<Vec<Endpoint>>>,
    /// `None` without an arrow.
    pub targets: Option<Clause<Vec<Endpoint>>>,
    /// The first `,` and the first `&` between the targets.
    pub comma: Option<Span>,
    pub ampersand: Option<Span>,
    pub on: Option<Clause<Code>>,
    pub after: Option<Clause<Delay>>,
    /// What follows `for`.
    pub limit: Option<Clause<Delay>>,
    /// What follows `in`.
    pub tests: Option<Clause<Vec<Test>>>,
    pub guard: Option<Clause<Code>>,
    /// What follows `while`.
    pub sustained: Option<Clause<Code>>,
    pub block: Option<Clause<Block>>,
}

/// `state` or `!state`.
pub struct Test {
    pub is_negated: bool,
    pub state: Endpoint,
}

/// `name`, `name.port` or `name[index]`, with arguments or a pattern.
pub struct Endpoint {
    pub extent: Extent,
    pub name: Ident,
    pub port: Option<Port>,
    pub group: Option<Group>,
}

pub enum Port {
    Name(Ident),
    Index(usize, Span),
}

impl Port {
    pub fn span(&self) -> Span {
        match self {
            Self::Name(name) => name.span(),
            Self::Index(_, span) => *span,
        }
    }
}

pub struct Jump {
    pub keyword: Ident,
    pub target: Endpoint,
}
