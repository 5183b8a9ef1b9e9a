//! What a tracer is told.

use super::NodePath;
use super::path::Level;
use crate::engine::Trigger;
use crate::info::{Jump, Rule, Wire};
use crate::{Info, Reason};
use core::fmt;
use core::time::Duration;

/// A method of the outermost item. It displays as the method's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// `start`.
    Start,
    /// `update`, with its step.
    Update(Duration),
    /// `advance`, with its step.
    Advance(Duration),
    /// `send`.
    Send,
    /// `stop`.
    Stop,
    /// `reset`.
    Reset,
    /// `restart`.
    Restart,
    /// `pause`.
    Pause,
    /// `resume`.
    Resume,
    /// `jump_to` or `jump_with`.
    Jump,
    /// `switch_to` or `switch_by_tag`.
    Switch,
    /// `apply`.
    Apply,
}

impl Call {
    /// The time that it brings: zero for all but `update` and `advance`.
    #[inline]
    #[must_use]
    pub fn dt(self) -> Duration {
        match self {
            Self::Update(dt) | Self::Advance(dt) => dt,
            _ => Duration::ZERO,
        }
    }
}

impl fmt::Display for Call {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Update(_) => "update",
            Self::Advance(_) => "advance",
            Self::Send => "send",
            Self::Stop => "stop",
            Self::Reset => "reset",
            Self::Restart => "restart",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::Jump => "jump",
            Self::Switch => "switch",
            Self::Apply => "apply",
        })
    }
}

/// One thing that happened in a call. It displays as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A state was entered.
    Enter(NodePath),
    /// A state ended.
    Exit(NodePath, Reason),
    /// A wire fired.
    Wire(Firing),
    /// A machine changed state.
    Transition(Transition),
    /// A message to this pool was ignored, because the pool is full.
    PoolFull(NodePath),
    /// An item was still settling, or taking held or pulled inputs, after 1,024 steps.
    StepLimit(StepLimit),
}

impl fmt::Display for Event {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enter(state) => write!(f, "enter {state}"),
            Self::Exit(state, reason) => write!(f, "exit {state} ({reason:?})"),
            Self::Wire(firing) => write!(f, "wire {firing}"),
            Self::Transition(transition) => write!(f, "transition {transition}"),
            Self::PoolFull(pool) => write!(f, "full {pool} (message ignored)"),
            Self::StepLimit(limit) => write!(f, "limit {limit}"),
        }
    }
}

/// Where a call reached its limit of steps. The item goes on at its next call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepLimit {
    pub(crate) level: Level,
}

impl StepLimit {
    /// The graph or machine that had more to do.
    #[inline]
    #[must_use]
    pub fn item(self) -> &'static Info {
        self.level.item
    }

    /// The state that the item is nested in.
    #[inline]
    #[must_use]
    pub fn within(self) -> Option<NodePath> {
        self.level.owner()
    }
}

impl fmt::Display for StepLimit {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(owner) = self.within() {
            write!(f, "in {owner}: ")?;
        }
        write!(f, "{} has more steps to take", self.item().name())
    }
}

impl fmt::Debug for StepLimit {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StepLimit({self})")
    }
}

/// A wire that fired, and where.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Firing {
    pub(crate) level: Level,
    pub(super) index: u32,
}

impl Firing {
    /// The wire statement.
    #[inline]
    #[must_use]
    pub fn wire(self) -> Wire {
        self.level.item.wire_at(self.index as usize)
    }

    /// The state that its graph is nested in.
    #[inline]
    #[must_use]
    pub fn within(self) -> Option<NodePath> {
        self.level.owner()
    }
}

impl fmt::Display for Firing {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(owner) = self.within() {
            write!(f, "in {owner}: ")?;
        }
        write!(f, "{}", self.wire())
    }
}

impl fmt::Debug for Firing {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Firing({self})")
    }
}

/// Why a machine changed state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// This rule held.
    Rule(Rule),
    /// This jump was called for.
    Jump(Jump),
    /// `switch_to` or `switch_by_tag` was called, or a kept machine went back to its last state.
    Switch,
    /// The machine was stopped.
    Stop,
    /// A replica was applied.
    Replica,
}

impl fmt::Display for Cause {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => {
                write!(f, "rule {}", rule.priority())?;
                rule.write_trigger(f)
            }
            Self::Jump(jump) => write!(f, "jump {}", jump.keyword()),
            Self::Switch => f.write_str("switch"),
            Self::Stop => f.write_str("stop"),
            Self::Replica => f.write_str("replica"),
        }
    }
}

/// A machine's change of state. Either end may be a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Transition {
    pub(crate) level: Level,
    pub(super) from: Option<u16>,
    pub(super) to: Option<u16>,
    pub(super) trigger: Trigger,
}

impl Transition {
    /// The node that was left, or `None` if the machine is starting.
    #[inline]
    #[must_use]
    pub fn from(self) -> Option<NodePath> {
        self.from.map(|node| self.level.path(node.into()))
    }

    /// The node that comes next, or `None` if the machine halts or is stopped.
    #[inline]
    #[must_use]
    pub fn to(self) -> Option<NodePath> {
        self.to.map(|node| self.level.path(node.into()))
    }

    /// Why it happened.
    #[inline]
    #[must_use]
    pub fn cause(self) -> Cause {
        match self.trigger {
            Trigger::Rule(index) => Cause::Rule(self.level.item.rule_at(index as usize)),
            Trigger::Jump(index) => Cause::Jump(self.level.item.jump_at(index as usize)),
            Trigger::Switch => Cause::Switch,
            Trigger::Stop => Cause::Stop,
            Trigger::Replica => Cause::Replica,
        }
    }

    /// The state that the machine is nested in.
    #[inline]
    #[must_use]
    pub fn within(self) -> Option<NodePath> {
        self.level.owner()
    }

    /// The names of its two ends.
    #[inline]
    pub(crate) fn ends(self) -> (&'static str, &'static str) {
        let name = |node: u16| self.level.item.node_at(node.into()).name();
        (
            self.from.map_or("start", name),
            self.to.map_or("halt", name),
        )
    }
}

impl fmt::Display for Transition {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(owner) = self.within() {
            write!(f, "in {owner}: ")?;
        }
        let (from, to) = self.ends();
        write!(f, "{from} -> {to} ({})", self.cause())
    }
}

impl fmt::Debug for Transition {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Transition({self})")
    }
}
