//! The baseline: the graph reduced to a sequence of phases, with one clock and
//! one deadline, so that a quiet frame costs an add and a compare.
//!
//! `aura` needs no clock, because `active` always ends first.

use core::time::Duration;

use super::Context;
use crate::driver::Polled;
use crate::support::{MS, nanos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    phase: Phase,
    /// Time in this phase.
    elapsed: u64,
    /// When the next timer or tick is due. Both periods divide the duration of
    /// `active`, so its end is always one of these deadlines.
    due: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Complete,
    WindUp,
    Strong,
    Weak,
    Recovery,
}

impl Impl {
    #[inline]
    fn enter(&mut self, phase: Phase, due_millis: u64) {
        *self = Self {
            phase,
            elapsed: 0,
            due: due_millis * MS,
        };
    }

    #[inline]
    fn run_active(&mut self, ctx: &mut Context, period_millis: u64, tick: impl Fn(&mut Context)) {
        const END: u64 = 3000 * MS;
        while self.due <= self.elapsed.min(END) {
            tick(ctx);
            self.due += period_millis * MS;
        }
        if self.elapsed >= END {
            ctx.remove_buff();
            ctx.drop_aura();
            self.enter(Phase::Recovery, 2000);
        }
    }
}

impl Polled for Impl {
    type Context = Context;
    const ENDS: bool = true;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        self.enter(Phase::WindUp, 1000);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        self.elapsed += nanos(dt);
        if self.elapsed < self.due {
            return;
        }
        match self.phase {
            Phase::WindUp => {
                ctx.apply_buff();
                if ctx.is_healthy() {
                    self.enter(Phase::Strong, 250);
                } else {
                    self.enter(Phase::Weak, 500);
                }
            }
            Phase::Strong => self.run_active(ctx, 250, Context::strong),
            Phase::Weak => self.run_active(ctx, 500, Context::weak),
            Phase::Recovery | Phase::Complete => self.phase = Phase::Complete,
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.phase != Phase::Complete
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::FRAME;

    #[test]
    fn a_cycle_takes_360_frames_and_ticks_12_times() {
        let mut ctx = Context {
            health: 100,
            ..Context::default()
        };
        let mut graph = Impl::default();
        graph.start(&mut ctx);
        let mut frames = 0;
        while graph.is_running() {
            graph.update(&mut ctx, FRAME);
            frames += 1;
        }
        assert_eq!((frames, ctx.health, ctx.buffs), (360, 100 - 12 * 4, 0));
    }
}
