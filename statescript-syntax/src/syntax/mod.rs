//! Tokens to a syntax tree. What holds no node's name is parsed straight into its `ir` form.
//!
//! A mistake whose meaning is plain is reported and read as what was meant. After any other, the
//! parser goes on at the next statement.

mod attribute;
mod boundary;
mod clauses;
mod cursor;
mod duration;
mod edge;
mod header;
mod hooks;
mod node;
mod options;
mod scan;
mod state_type;
mod statement;
#[cfg(test)]
mod tests;

pub use cursor::Cursor;
pub use options::{Keys, crate_path};

use crate::cfg::Cfg;
use crate::diagnostic::Diagnostics;
use crate::ir::{Block, Code, Delay, Header, Hook, Node, OnChange, Var};
use proc_macro2::{Delimiter, Group, Ident, Span};
use syn::{Attribute, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Graph,
    Machine,
}

pub struct Item {
    pub kind: Kind,
    pub header: Header,
    pub body: Body,
    /// Whether its own `#[cfg]` attributes hold.
    pub is_enabled: bool,
    /// Whether the header was read to its end. If not, the statements cannot be held against it.
    pub has_whole_header: bool,
}

/// An item's statements, each sort in written order.
#[derive(Default)]
pub struct Body {
    pub vars: Vec<Var>,
    pub nodes: Vec<Declaration>,
    pub edges: Vec<Edge>,
    pub jumps: Vec<Jump>,
    pub input: Option<Clause<Type>>,
    pub complete: Option<Clause<Code>>,
    pub update: Option<Clause<Hook>>,
    pub pull: Option<Clause<Code>>,
    pub on_change: Option<Clause<OnChange>>,
    /// The words of the statements that could not be read. Nothing is concluded about them.
    pub unread: Vec<Ident>,
    /// Whether a statement does not even begin with a word.
    pub lost_source: bool,
    /// Whether a wire or rule could not be read.
    pub lost_target: bool,
}

pub struct Declaration {
    /// Its `parent` is an index among the declarations, and it has no `children` yet.
    pub node: Node,
    /// Whether a mistake left its parameters or ports unknown.
    pub is_broken: bool,
}

/// What a keyword introduces.
pub struct Clause<T> {
    pub keyword: Span,
    pub value: T,
}

/// A wire or a rule. They share a grammar, so that a form of the other kind gets its own error.
pub struct Edge {
    pub docs: Vec<Attribute>,
    /// The declaration in whose braces it is written.
    pub written_in: Option<usize>,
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
    pub block: Option<Block>,
}

/// `state` or `!state`.
pub struct Test {
    pub is_negated: bool,
    pub state: Endpoint,
}

/// `name`, `name.port` or `name[index]`, with arguments or a pattern.
pub struct Endpoint {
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
    pub docs: Vec<Attribute>,
    pub keyword: Ident,
    pub target: Endpoint,
}

/// What the parser of one item carries along.
struct Parser<'a> {
    cfg: &'a mut Cfg,
    errors: &'a mut Diagnostics,
    kind: Kind,
    /// The declarations whose braces are being read, outermost first.
    open: Vec<usize>,
}

/// Reads one item, and consumes at least one token.
///
/// There is none if not even its name can be read.
pub fn item(input: &mut Cursor, cfg: &mut Cfg, errors: &mut Diagnostics) -> Option<Item> {
    let mut parser = Parser {
        cfg,
        errors,
        kind: Kind::Machine,
        open: Vec::new(),
    };
    let attributes = parser.attributes(input);
    let header = parser.header(input, attributes.list);
    let header = parser.errors.keep(header);
    while !input.is_empty() && !input.is_block(0) {
        input.skip(1);
    }
    let braces = input.eat_group(Delimiter::Brace);
    input.eat_punct(";");
    let (kind, header, has_whole_header) = header?;
    parser.kind = kind;
    let body = braces.filter(|_| attributes.is_enabled);
    let body = body.map(|braces| parser.body(&mut Cursor::inside(&braces)));
    Some(Item {
        kind,
        header,
        body: body.unwrap_or_default(),
        is_enabled: attributes.is_enabled,
        has_whole_header,
    })
}
