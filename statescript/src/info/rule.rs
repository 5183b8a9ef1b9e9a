//! The rules of a machine.

use super::record::Record;
use super::{Info, Node, Port, Target, handle, write_joined};
use core::fmt;

const ORIGIN: usize = 0;
const NODES: usize = 1;
const PORT: usize = 2;
const TARGET: usize = 3;
const ON: usize = 4;
const AFTER: usize = 5;
const GUARD: usize = 6;

/// The form of what stands before a rule's arrow. [`Rule::nodes`] has the names in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// `start`.
    Start,
    /// `a` or `a | b`, or a choice.
    Nodes,
    /// `_`: every state but those that it names.
    Any,
    /// `state.Exit`.
    Exit(Port),
    /// `state._`: each exit that has no rule of its own.
    OtherExits,
}

/// One rule. It displays as it is written, without payloads, arguments or `do` block.
#[derive(Clone, Copy)]
pub struct Rule {
    pub(super) item: &'static Info,
    pub(super) index: usize,
}

handle!(Rule);

impl Rule {
    /// The form of what stands before its arrow.
    #[must_use]
    pub fn origin(self) -> Origin {
        match self.record().field(ORIGIN) {
            "start" => Origin::Start,
            "any" => Origin::Any,
            "exit" => self
                .nodes()
                .find_map(|node| node.port(self.record().field(PORT)))
                .map_or(Origin::OtherExits, Origin::Exit),
            _ => Origin::Nodes,
        }
    }

    /// The nodes that it leaves or, for [`Origin::Any`], those after `except`.
    pub fn nodes(self) -> impl Iterator<Item = Node> + Clone {
        let indices = self.record().indices(NODES);
        indices.map(move |index| self.item.node_at(index))
    }

    /// Where it leads, or `None` if the state stays.
    #[must_use]
    pub fn target(self) -> Option<Target> {
        let word = self.record().optional(TARGET)?;
        Some(Target::decode(self.item, word))
    }

    /// The pattern after `on`, as written.
    #[must_use]
    pub fn on(self) -> Option<&'static str> {
        self.record().optional(ON)
    }

    /// The duration after `after`, as written.
    #[must_use]
    pub fn after(self) -> Option<&'static str> {
        self.record().optional(AFTER)
    }

    /// The expression after `if`, as written.
    #[must_use]
    pub fn guard(self) -> Option<&'static str> {
        self.record().optional(GUARD)
    }

    /// Its place in written order, from 1. Of the rules that are tried together, the lowest wins.
    #[must_use]
    pub fn priority(self) -> usize {
        self.index + 1
    }

    /// Writes its exit and its clauses, each after a space.
    pub(crate) fn write_trigger(self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self.origin() {
            Origin::Exit(port) => write!(out, " {port}")?,
            Origin::OtherExits => out.write_str(" other exits")?,
            Origin::Start | Origin::Nodes | Origin::Any => {}
        }
        self.write_clauses(out)
    }

    /// Writes `on ..`, `after ..` and `if ..`, each after a space.
    fn write_clauses(self, out: &mut dyn fmt::Write) -> fmt::Result {
        let clauses = [
            ("on", self.on()),
            ("after", self.after()),
            ("if", self.guard()),
        ];
        for (word, text) in clauses {
            if let Some(text) = text {
                write!(out, " {word} {text}")?;
            }
        }
        Ok(())
    }

    /// Writes the `except ..` of a `_` rule, after a space.
    pub(crate) fn write_exceptions(self, out: &mut dyn fmt::Write) -> fmt::Result {
        if self.nodes().next().is_some() {
            out.write_str(" except ")?;
        }
        write_joined(out, self.nodes(), " | ")
    }

    fn record(self) -> Record {
        self.item.statement(self.index)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = self.origin();
        if origin != Origin::Any {
            write_joined(f, self.nodes(), " | ")?;
        }
        match origin {
            Origin::Start => f.write_str("start")?,
            Origin::Nodes => {}
            Origin::Any => {
                f.write_str("_")?;
                self.write_exceptions(f)?;
            }
            Origin::Exit(port) => write!(f, ".{port}")?,
            Origin::OtherExits => f.write_str("._")?,
        }
        if let Some(target) = self.target() {
            write!(f, " -> {target}")?;
        }
        self.write_clauses(f)
    }
}
