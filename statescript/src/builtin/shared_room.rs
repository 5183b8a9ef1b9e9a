//! The field of a graph that built-in states of different types take turns in.

use super::{Repeat, Tick, Timer};
use crate::engine::{Activation, Host};
use core::any::Any;

/// The room of the widest state that shares it: one count is 1, or none if nothing is shared.
///
/// A trait could pick the type from a width. But rustc cannot work out a width beside a state that
/// has an error, and would then report that trait as missing at every use of the graph's storage.
#[derive(Clone, Copy)]
pub struct SharedRoom<const TIMERS: usize, const TICKS: usize, const REPEATS: usize>(
    [Activation<Timer>; TIMERS],
    [Activation<Tick>; TICKS],
    [Activation<Repeat>; REPEATS],
);

/// Calls a method of whichever room there is. The tests are constants, even in a debug build.
macro_rules! in_room {
    ($this:ident.$method:ident($($argument:expr)?) else $none:expr) => {
        if const { TIMERS > 0 } {
            $this.0[0].$method($($argument)?)
        } else if const { TICKS > 0 } {
            $this.1[0].$method($($argument)?)
        } else if const { REPEATS > 0 } {
            $this.2[0].$method($($argument)?)
        } else {
            $none
        }
    };
}

impl<const TIMERS: usize, const TICKS: usize, const REPEATS: usize> Host
    for SharedRoom<TIMERS, TICKS, REPEATS>
{
    const EMPTY: Self = Self(
        [Host::EMPTY; TIMERS],
        [Host::EMPTY; TICKS],
        [Host::EMPTY; REPEATS],
    );

    #[inline(always)]
    fn part<R: Any>(&self) -> Option<&R> {
        in_room!(self.part() else None)
    }

    #[inline(always)]
    fn part_mut<R: Any>(&mut self) -> Option<&mut R> {
        in_room!(self.part_mut() else None)
    }

    #[inline(always)]
    fn catch_up_all(&mut self, lag: u64) {
        in_room!(self.catch_up_all(lag) else ())
    }
}
