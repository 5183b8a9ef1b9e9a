//! The wires of a graph.

use super::record::Record;
use super::{Info, Node, Port, handle, write_joined};
use core::fmt;

const NODE: usize = 0;
const PORT: usize = 1;
const REASONS: usize = 2;
const TARGETS: usize = 3;

/// Where a wire comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// `start`.
    Start,
    /// One port of a node.
    Port(Node, Port),
    /// `node._`: each exit that has no wire of its own.
    OtherExits(Node),
}

/// Where a wire or a rule leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The node itself.
    Enter(Node),
    /// `node.restart`.
    Restart(Node),
    /// `node.abort`.
    Abort(Node),
    /// `halt`.
    Halt,
    /// `block.resume`.
    Resume(Node),
    /// `block.resume_deep`.
    ResumeDeep(Node),
}

impl Target {
    /// The node that it names, unless it is `halt`.
    #[inline]
    #[must_use]
    pub fn node(self) -> Option<Node> {
        match self {
            Self::Enter(node)
            | Self::Restart(node)
            | Self::Abort(node)
            | Self::Resume(node)
            | Self::ResumeDeep(node) => Some(node),
            Self::Halt => None,
        }
    }

    /// The word after the node's name and a dot.
    #[inline]
    pub(crate) fn input(self) -> Option<&'static str> {
        match self {
            Self::Enter(_) | Self::Halt => None,
            Self::Restart(_) => Some("restart"),
            Self::Abort(_) => Some("abort"),
            Self::Resume(_) => Some("resume"),
            Self::ResumeDeep(_) => Some("resume_deep"),
        }
    }

    /// Reads `halt`, or a node's index with its input after a dot.
    #[inline]
    pub(super) fn decode(item: &'static Info, word: &str) -> Self {
        let (node, input) = word.split_once('.').unwrap_or((word, ""));
        match (node.parse().map(|index| item.node_at(index)), input) {
            (Err(_), _) => Self::Halt,
            (Ok(node), "restart") => Self::Restart(node),
            (Ok(node), "abort") => Self::Abort(node),
            (Ok(node), "resume") => Self::Resume(node),
            (Ok(node), "resume_deep") => Self::ResumeDeep(node),
            (Ok(node), _) => Self::Enter(node),
        }
    }
}

/// One wire statement. It displays as `source -> target, target`.
#[derive(Clone, Copy)]
pub struct Wire {
    pub(super) item: &'static Info,
    pub(super) index: usize,
}

handle!(Wire);

impl Wire {
    /// Where it comes from.
    #[inline]
    #[must_use]
    pub fn source(self) -> Source {
        let Some(index) = self.record().indices(NODE).next() else {
            return Source::Start;
        };
        let node = self.item.node_at(index);
        match node.port(self.record().field(PORT)) {
            Some(port) => Source::Port(node, port),
            None => Source::OtherExits(node),
        }
    }

    /// The pattern in `node.on_deactivate(..)`, as written.
    #[inline]
    #[must_use]
    pub fn reasons(self) -> Option<&'static str> {
        self.record().optional(REASONS)
    }

    /// Where it leads, in firing order.
    #[inline]
    pub fn targets(self) -> impl Iterator<Item = Target> + Clone {
        let words = self.record().words(TARGETS);
        words.map(move |word| Target::decode(self.item, word))
    }

    #[inline]
    fn record(self) -> Record {
        self.item.statement(self.index)
    }
}

impl fmt::Display for Source {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("start"),
            Self::Port(node, _) if node.has_one_output() => write!(f, "{node}"),
            Self::Port(node, port) => write!(f, "{node}.{port}"),
            Self::OtherExits(node) => write!(f, "{node}._"),
        }
    }
}

impl fmt::Display for Target {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.node().map_or("halt", Node::name))?;
        self.input().map_or(Ok(()), |input| write!(f, ".{input}"))
    }
}

impl fmt::Display for Wire {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.source())?;
        if let Some(reasons) = self.reasons() {
            write!(f, "({reasons})")?;
        }
        f.write_str(" ->")?;
        if self.targets().next().is_some() {
            f.write_str(" ")?;
        }
        write_joined(f, self.targets(), ", ")
    }
}
