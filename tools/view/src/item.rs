//! The owned description that a drawing is made from. It comes from `INFO` or from source.
//!
//! Nodes go by their index in [`Item::nodes`].

use std::sync::Arc;

/// A graph or a machine.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    pub kind: ItemKind,
    pub docs: String,
    /// Where it is written, as `file:line`.
    pub source: String,
    /// The nodes of every block, in declaration order, so a block comes before its children.
    pub nodes: Vec<Node>,
    /// The wires or the rules in written order, and then the jumps.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ItemKind {
    Graph,
    #[default]
    Machine,
}

/// One node. A state is a block if it is another node's `parent`.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub kind: NodeKind,
    pub parent: Option<usize>,
    pub is_parallel: bool,
    /// The size of a pool, as written.
    pub pool: Option<String>,
    /// The expression or pattern after its `=`.
    pub code: Option<String>,
    /// Its `#[tag]`, if it has one.
    pub tag: Option<String>,
    pub bans: Vec<String>,
    /// The outputs that are known. A wire may name others.
    pub ports: Vec<Port>,
    /// The graph or machine that is its value.
    pub nested: Option<Arc<Item>>,
    pub docs: String,
    pub source: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NodeKind {
    #[default]
    State,
    Watch,
    Listen,
    Until,
    Action,
    Condition,
    Choice,
    Join,
}

#[derive(Clone, Debug, Default)]
pub struct Port {
    /// The only port of an action or a join is called `then`.
    pub name: String,
    pub kind: PortKind,
    /// Whether it is one of the four that every state has, which are drawn only if they are wired.
    pub is_standard: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PortKind {
    #[default]
    Event,
    Exit,
    Subgraph,
}

/// A wire, a rule or a jump. Its clauses are as written, without their keywords.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub origin: Origin,
    /// The block that it is written in, which gives `start` and `_` their meaning.
    pub written_in: Option<usize>,
    /// Empty for a rule that stays, a `defer`, or a wire that only runs its block.
    pub targets: Vec<Target>,
    pub is_defer: bool,
    /// The pattern in `on_deactivate(..)`.
    pub reasons: Option<String>,
    pub on: Option<String>,
    pub after: Option<String>,
    /// What follows `for` in a `defer`.
    pub held_for: Option<String>,
    /// What follows `in`, such as `a & !b`.
    pub tests: Option<String>,
    pub guard: Option<String>,
    /// Whether the guard follows `while`, not `if`.
    pub is_sustained: bool,
    /// All of it on one line, without its block.
    pub text: String,
    pub docs: String,
    pub source: String,
}

/// What stands before a statement's arrow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Start,
    /// `a` or `a | b`. In a graph, an action or a join.
    Nodes(Vec<usize>),
    /// `_`, with the states after `except`.
    Any(Vec<usize>),
    /// `node.Port`.
    Port(usize, String),
    /// `node._`.
    OtherExits(usize),
    /// `jump Keyword`.
    Jump(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Enter(usize),
    Restart(usize),
    Abort(usize),
    Resume(usize),
    ResumeDeep(usize),
    Halt,
}

impl NodeKind {
    /// The word that declares it.
    #[must_use]
    pub fn word(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Watch => "watch",
            Self::Listen => "listen",
            Self::Until => "until",
            Self::Action => "action",
            Self::Condition => "condition",
            Self::Choice => "choice",
            Self::Join => "join",
        }
    }

    /// Whether it takes time, and so can be active.
    pub(crate) fn lasts(self) -> bool {
        matches!(self, Self::State | Self::Watch | Self::Listen | Self::Until)
    }
}

impl PortKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Event => "event",
            Self::Exit => "exit",
            Self::Subgraph => "subgraph",
        }
    }
}

impl Origin {
    /// The nodes that it names as sources.
    pub(crate) fn nodes(&self) -> &[usize] {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Port(node, _) | Self::OtherExits(node) => std::slice::from_ref(node),
            Self::Start | Self::Any(_) | Self::Jump(_) => &[],
        }
    }
}

impl Target {
    pub(crate) fn node(self) -> Option<usize> {
        match self {
            Self::Enter(node)
            | Self::Restart(node)
            | Self::Abort(node)
            | Self::Resume(node)
            | Self::ResumeDeep(node) => Some(node),
            Self::Halt => None,
        }
    }

    /// What follows the node's name.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Restart(_) => ".restart",
            Self::Abort(_) => ".abort",
            Self::Resume(_) => ".resume",
            Self::ResumeDeep(_) => ".resume_deep",
            Self::Enter(_) | Self::Halt => "",
        }
    }
}
