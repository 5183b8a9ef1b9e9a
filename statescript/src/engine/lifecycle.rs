//! The calls that graphs and machines share, as they apply to the outermost item.

use super::{Observer, Schedule};
use crate::{Behavior, Info, State, Status, Step, Wake};
use core::time::Duration;

/// A [`Status`] that also knows how the item came to halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Ready,
    Running,
    Paused,
    Halted,
    /// It halted by itself, and `auto_restart` will start it again.
    Finished,
}

impl Phase {
    /// Moves between `Running` and `Paused`, and returns whether that is a change.
    #[inline]
    pub fn set_paused(&mut self, paused: bool) -> bool {
        let (from, to) = if paused {
            (Self::Running, Self::Paused)
        } else {
            (Self::Paused, Self::Running)
        };
        let changes = *self == from;
        if changes {
            *self = to;
        }
        changes
    }

    #[inline]
    #[must_use]
    pub const fn status(self) -> Status {
        match self {
            Self::Ready => Status::Ready,
            Self::Running => Status::Running,
            Self::Paused => Status::Paused,
            Self::Halted | Self::Finished => Status::Halted,
        }
    }
}

/// A generated graph or machine.
pub trait Item: State {
    const DESCRIPTION: &'static Info = Self::NESTED_INFO.expect("an item describes itself");
    const AUTO_START: bool = false;
    const AUTO_RESTART: bool = false;

    /// Makes an item with nothing active `Ready`, with its vars restored.
    fn __rewind(&mut self);

    /// Whether replicas decide its state and status.
    #[inline(always)]
    fn __follows(&self) -> bool {
        false
    }
}

#[inline(always)]
pub fn status(item: &impl State) -> Status {
    item.__phase().status()
}

#[inline]
pub fn start<I, C, O>(item: &mut I, ctx: &mut C, observer: O) -> Step<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    match item.__phase() {
        _ if item.__follows() => Step::Ignored,
        Phase::Ready => item.__begin(ctx, observer),
        Phase::Paused => {
            item.__set_paused(false);
            Step::Ran
        }
        Phase::Running | Phase::Halted | Phase::Finished => Step::Ignored,
    }
}

#[inline]
pub fn reset<I, C, O>(item: &mut I, ctx: &mut C, observer: O)
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    item.__stop(ctx, observer);
    item.__rewind();
}

#[inline]
pub fn restart<I, C, O>(item: &mut I, ctx: &mut C, observer: O) -> Step<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    reset(item, ctx, observer);
    item.__begin(ctx, observer)
}

#[inline]
fn starts_by_itself<I: Item>(item: &I) -> bool {
    let is_due = (I::AUTO_START && item.__phase() == Phase::Ready)
        || (I::AUTO_RESTART && item.__phase() == Phase::Finished);
    is_due && !item.__follows()
}

/// Makes the automatic start that is waiting, if one is, and gives the exit if that finishes.
#[inline]
pub(super) fn auto_start<I, C, O>(item: &mut I, ctx: &mut C, observer: O) -> Option<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    if !starts_by_itself(item) {
        return None;
    }
    if item.__phase() == Phase::Finished {
        item.__rewind();
    }
    item.__begin(ctx, observer).finished()
}

#[inline]
pub fn update<I, C, O>(item: &mut I, ctx: &mut C, dt: Duration, observer: O) -> Step<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    if const { I::AUTO_START || I::AUTO_RESTART }
        && let Some(exit) = auto_start(item, ctx, observer)
    {
        return Step::Finished(exit);
    }
    item.__update(ctx, dt, false, observer)
}

#[inline]
pub fn send<I, C, O>(item: &mut I, ctx: &mut C, input: &I::Input<'_>, observer: O) -> Step<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    if const { I::AUTO_START || I::AUTO_RESTART }
        && let Some(exit) = auto_start(item, ctx, observer)
    {
        return Step::Finished(exit);
    }
    item.__send(ctx, input, observer)
}

#[inline]
pub fn next_wake<I: Item + Behavior<C>, C: ?Sized>(item: &I) -> Wake {
    if starts_by_itself(item) {
        return Wake::In(Duration::ZERO);
    }
    let mut schedule = Schedule::EMPTY;
    item.__schedule(None, &mut schedule);
    schedule.next_wake()
}
