//! The rules of a machine.

use super::record::Record;
use super::{Info, Node, Port, Target, handle, write_joined};
use core::fmt;

const ORIGIN: usize = 0;
const NODES: usize = 1;
const PORT: usize = 2;
const TARGETS: usize = 3;
const ON: usize = 4;
const AFTER: usize = 5;
const GUARD: usize = 6;
const WRITTEN_IN: usize = 7;
const TESTS: usize = 8;
const SUSTAINED: usize = 9;
const DEFERS: usize = 10;
const DEFER_LIMIT: usize = 11;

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

/// One test after a rule's `in`. It displays as `state` or `!state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActiveTest {
    /// The state that it asks about.
    pub node: Node,
    /// Whether it holds while that state is not active.
    pub is_negated: bool,
}

impl fmt::Display for ActiveTest {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_negated { "!" } else { "" }, self.node)
    }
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
    #[inline]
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
    #[inline]
    pub fn nodes(self) -> impl Iterator<Item = Node> + Clone {
        let indices = self.record().indices(NODES);
        indices.map(move |index| self.item.node_at(index))
    }

    /// The block that it is written in, whose children `start` and `_` stand for.
    #[inline]
    #[must_use]
    pub fn written_in(self) -> Option<Node> {
        let index = self.record().indices(WRITTEN_IN).next()?;
        Some(self.item.node_at(index))
    }

    /// The first of its [`targets`](Self::targets), or `None` if the state stays.
    #[inline]
    #[must_use]
    pub fn target(self) -> Option<Target> {
        self.targets().next()
    }

    /// Where it leads: several places for `a & b`, and none if the state stays.
    #[inline]
    pub fn targets(self) -> impl Iterator<Item = Target> + Clone {
        let words = self.record().words(TARGETS);
        words.map(move |word| Target::decode(self.item, word))
    }

    /// The pattern after `on`, as written.
    #[inline]
    #[must_use]
    pub fn on(self) -> Option<&'static str> {
        self.record().optional(ON)
    }

    /// The duration after `after`, as written.
    #[inline]
    #[must_use]
    pub fn after(self) -> Option<&'static str> {
        self.record().optional(AFTER)
    }

    /// The tests after `in`.
    #[inline]
    pub fn tests(self) -> impl Iterator<Item = ActiveTest> + Clone {
        self.record().words(TESTS).filter_map(move |word| {
            let index = word.trim_start_matches('!').parse().ok()?;
            Some(ActiveTest {
                node: self.item.node_at(index),
                is_negated: word.starts_with('!'),
            })
        })
    }

    /// The expression after `if` or `while`, as written.
    #[inline]
    #[must_use]
    pub fn guard(self) -> Option<&'static str> {
        self.record().optional(GUARD)
    }

    /// Whether its guard follows `while`, and so must have held for all of its delay.
    #[inline]
    #[must_use]
    pub fn is_sustained(self) -> bool {
        self.record().flag(SUSTAINED)
    }

    /// Whether it is a `defer` rule, which holds the input for later.
    #[inline]
    #[must_use]
    pub fn defers(self) -> bool {
        self.record().flag(DEFERS)
    }

    /// The duration after the `for` of a `defer` rule, as written.
    #[inline]
    #[must_use]
    pub fn defer_limit(self) -> Option<&'static str> {
        self.record().optional(DEFER_LIMIT)
    }

    /// Its place in written order, from 1. Of the rules that are tried together, the lowest wins.
    #[inline]
    #[must_use]
    pub fn priority(self) -> usize {
        self.index + 1
    }

    /// Writes its exit and its clauses, each after a space.
    #[inline]
    pub(crate) fn write_trigger(self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self.origin() {
            Origin::Exit(port) => write!(out, " {port}")?,
            Origin::OtherExits => out.write_str(" other exits")?,
            Origin::Start | Origin::Nodes | Origin::Any => {}
        }
        self.write_clauses(out)
    }

    /// Writes all from `on ..` to the guard, each clause after a space.
    #[inline]
    fn write_clauses(self, out: &mut dyn fmt::Write) -> fmt::Result {
        let clauses = [
            ("on", self.on()),
            ("after", self.after()),
            ("for", self.defer_limit()),
        ];
        for (word, text) in clauses {
            if let Some(text) = text {
                write!(out, " {word} {text}")?;
            }
        }
        if self.tests().next().is_some() {
            out.write_str(" in ")?;
        }
        write_joined(out, self.tests(), " & ")?;
        let word = if self.is_sustained() { "while" } else { "if" };
        (self.guard()).map_or(Ok(()), |guard| write!(out, " {word} {guard}"))
    }

    /// Writes the `except ..` of a `_` rule, after a space.
    #[inline]
    pub(crate) fn write_exceptions(self, out: &mut dyn fmt::Write) -> fmt::Result {
        if self.nodes().next().is_some() {
            out.write_str(" except ")?;
        }
        write_joined(out, self.nodes(), " | ")
    }

    #[inline]
    fn record(self) -> Record {
        self.item.statement(self.index)
    }
}

impl fmt::Display for Rule {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = self.origin();
        if self.defers() {
            f.write_str("defer ")?;
        }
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
        if self.target().is_some() {
            f.write_str(" -> ")?;
        }
        write_joined(f, self.targets(), " & ")?;
        self.write_clauses(f)
    }
}
