//! `update`, cut at each deadline on the way.

use super::lifecycle::auto_start;
use super::{Item, Observer, Schedule, Walker};
use crate::{Behavior, State, Step};
use core::time::Duration;

/// After this many empty slices in a row, deadlines that have been reached no longer hold up time.
const MAX_EMPTY_SLICES: u32 = 64;

/// After this many slices, the rest of the step is one update.
const MAX_SLICES: u32 = 4096;

pub fn advance<I, C, O>(item: &mut I, ctx: &mut C, dt: Duration, observer: O) -> Step<I::Exit>
where
    I: Item + Behavior<C>,
    C: ?Sized,
    O: Observer,
{
    if let Some(exit) = auto_start(item, ctx, observer) {
        return Step::Finished(exit);
    }
    let (mut rest, mut slices, mut empty_slices) = (dt, 0, 0);
    let (mut lingering, mut has_updated) = (Lingering::default(), false);
    while slices < MAX_SLICES {
        let mut schedule = Schedule::EMPTY;
        item.__schedule(Some(ctx), &mut schedule);
        let ran_out = (schedule.ran_out > 0).then(|| Situation::of(item, schedule.ran_out));
        // A slice that was in vain takes nothing from the other states' share.
        slices += u32::from(!lingering.was_tried_in_vain(ran_out));
        let slice =
            if empty_slices < MAX_EMPTY_SLICES && (schedule.overdue || lingering.tries(ran_out)) {
                empty_slices += 1;
                Duration::ZERO
            } else if rest.is_zero() && has_updated {
                return Step::Ran;
            } else {
                empty_slices = 0;
                schedule
                    .next_cut
                    .map_or(rest, |cut| rest.min(Duration::from_nanos(cut)))
            };
        rest -= slice;
        has_updated = true;
        observer.slice(slice);
        match item.__update(ctx, slice, true, observer) {
            Step::Ran => {}
            ended => return ended,
        }
    }
    if rest.is_zero() {
        Step::Ran
    } else {
        observer.slice(rest);
        item.__update(ctx, rest, false, observer)
    }
}

/// Keeps a state whose `time_left` stays zero from asking for one empty slice after another.
#[derive(Default)]
struct Lingering {
    /// What the last slice began with, if it was only for states that had run out.
    tried: Option<Situation>,
    /// What such a slice has left as it was.
    stuck: Option<Situation>,
}

impl Lingering {
    /// Whether the last slice was such a one, and has changed nothing.
    fn was_tried_in_vain(&mut self, now: Option<Situation>) -> bool {
        let Some(before) = self.tried.take() else {
            return false;
        };
        self.stuck = now.filter(|now| *now == before);
        self.stuck.is_some()
    }

    /// Whether the states that have run out get an empty slice.
    fn tries(&mut self, now: Option<Situation>) -> bool {
        self.tried = now.filter(|_| now != self.stuck);
        self.tried.is_some()
    }
}

/// A hash of which states are active at every level, and of how many have run out.
#[derive(Clone, Copy, PartialEq)]
struct Situation(u64);

impl Situation {
    fn of(item: &impl State, ran_out: u32) -> Self {
        let mut situation = Self(0);
        situation.add(ran_out.into());
        item.__walk(&mut situation);
        situation
    }

    const fn add(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}

impl Walker for Situation {
    fn state(&mut self, node: u16, _: &'static str) {
        self.add(node.into());
    }

    fn inside(&mut self, _: u16, value: &impl State) {
        value.__walk(self);
        self.add(u64::MAX);
    }
}
