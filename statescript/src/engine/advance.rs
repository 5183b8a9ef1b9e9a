//! `update`, cut at each deadline on the way.

use super::lifecycle::auto_start;
use super::{Item, Observer, Schedule};
use crate::{Behavior, Step};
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
    let (mut rest, mut empty_slices) = (dt, 0);
    for slices in 0..MAX_SLICES {
        let mut schedule = Schedule::EMPTY;
        item.__schedule(Some(ctx), &mut schedule);
        let slice = if schedule.overdue && empty_slices < MAX_EMPTY_SLICES {
            empty_slices += 1;
            Duration::ZERO
        } else if rest.is_zero() && slices > 0 {
            return Step::Ran;
        } else {
            empty_slices = 0;
            schedule
                .next_cut
                .map_or(rest, |cut| rest.min(Duration::from_nanos(cut)))
        };
        rest -= slice;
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
