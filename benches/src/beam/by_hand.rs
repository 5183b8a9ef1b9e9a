//! The baseline: a sequence of phases, with one countdown and one counter.

use core::time::Duration;

use crate::channel::{BALANCED, Context, Event, HEAT_PER_FLARE, OVERHEATED};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    phase: Phase,
    /// The heat of `beam`, or the balance of `stagger`.
    level: u32,
    /// Until `cast` or `recovery` ends.
    left: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Complete,
    Cast,
    Beam,
    Stagger,
    Recovery,
}

impl Polled for Impl {
    type Context = Context;
    const ENDS: bool = true;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        (self.phase, self.left) = (Phase::Cast, 500 * MS);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.phase {
            Phase::Beam => {
                let before = self.level;
                self.level += ctx.focus();
                if before / HEAT_PER_FLARE != self.level / HEAT_PER_FLARE {
                    ctx.flare();
                    // The limit is a whole number of flares, so only a flare can reach it.
                    if self.level >= OVERHEATED {
                        ctx.douse();
                        (self.phase, self.left) = (Phase::Recovery, 1000 * MS);
                    }
                }
            }
            Phase::Cast => {
                if expires(&mut self.left, dt) {
                    ctx.ignite();
                    (self.phase, self.level) = (Phase::Beam, 0);
                }
            }
            Phase::Stagger => {
                self.level += ctx.steady();
                if self.level >= BALANCED {
                    self.phase = Phase::Complete;
                }
            }
            Phase::Recovery | Phase::Complete => {
                if expires(&mut self.left, dt) {
                    self.phase = Phase::Complete;
                }
            }
        }
    }

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        match (self.phase, *event) {
            (Phase::Cast, Event::Cancel) => {
                ctx.refund();
                self.phase = Phase::Complete;
            }
            (Phase::Beam, Event::Hit { force }) if ctx.breaks_focus(force) => {
                (self.phase, self.level) = (Phase::Stagger, ctx.stumble());
                ctx.douse();
            }
            _ => {}
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.phase != Phase::Complete
    }
}
