//! The baseline: the graph reduced to a sequence of phases and two flags. Nodes that are never
//! active together share their fields, and the listeners are arms of one `match`.

use core::time::Duration;

use super::{BALANCED, Context, Event, HEAT_PER_FLARE, OVERHEATED};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

const DAMAGE_PERIOD: u64 = 250 * MS;
const GRACE: u64 = 600 * MS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    phase: Phase,
    warding: bool,
    in_range: bool,
    /// The heat of `beam`, or the balance of `stagger`.
    level: u32,
    /// Until `cast`, `channel` or `recovery` ends.
    left: u64,
    /// Until `damage` fires or `grace` ends.
    range_left: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Complete,
    Cast,
    Channel,
    Stagger,
    Recovery,
}

impl Impl {
    #[inline]
    fn enter_timed(&mut self, phase: Phase, millis: u64) {
        self.phase = phase;
        self.left = millis * MS;
    }

    #[inline]
    fn enter_channel(&mut self, ctx: &mut Context) {
        self.enter_timed(Phase::Channel, 4000);
        ctx.ignite();
        self.level = 0;
        ctx.open_siphon();
        self.warding = false;
        self.enter_range(ctx.is_in_range());
    }

    #[inline]
    fn enter_range(&mut self, in_range: bool) {
        self.in_range = in_range;
        self.range_left = if in_range { DAMAGE_PERIOD } else { GRACE };
    }

    #[inline]
    fn enter_stagger(&mut self, ctx: &mut Context) {
        self.phase = Phase::Stagger;
        self.level = ctx.stumble();
    }

    #[inline]
    fn leave_stance(&self, ctx: &mut Context) {
        if self.warding {
            ctx.lower_ward();
        } else {
            ctx.close_siphon();
        }
    }

    #[inline]
    fn interrupt(&mut self, ctx: &mut Context) {
        self.enter_stagger(ctx);
        ctx.douse();
        self.leave_stance(ctx);
    }

    #[inline]
    fn update_channel(&mut self, ctx: &mut Context, dt: u64) {
        let mut dt = dt.min(self.left);
        self.left -= dt;

        let before = self.level;
        self.level += ctx.focus();
        if before / HEAT_PER_FLARE != self.level / HEAT_PER_FLARE {
            ctx.flare();
            // The limit is a whole number of flares, so only a flare can reach it.
            if self.level >= OVERHEATED {
                ctx.douse();
                self.enter_stagger(ctx);
                return self.leave_stance(ctx);
            }
        }

        if !self.warding {
            ctx.siphon();
        }

        if ctx.is_in_range() == self.in_range {
            while dt >= self.range_left {
                if !self.in_range {
                    return self.interrupt(ctx);
                }
                ctx.deal();
                dt -= self.range_left;
                self.range_left = DAMAGE_PERIOD;
            }
            self.range_left -= dt;
        } else {
            self.enter_range(!self.in_range);
        }

        if self.left == 0 {
            ctx.douse();
            self.leave_stance(ctx);
            self.enter_timed(Phase::Recovery, 1000);
        }
    }
}

impl Polled for Impl {
    type Context = Context;
    const ENDS: bool = true;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        self.enter_timed(Phase::Cast, 500);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.phase {
            Phase::Channel => self.update_channel(ctx, dt),
            Phase::Cast => {
                if expires(&mut self.left, dt) {
                    self.enter_channel(ctx);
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
            (Phase::Channel, Event::Swap) => {
                self.leave_stance(ctx);
                self.warding = !self.warding;
                if self.warding {
                    ctx.raise_ward();
                } else {
                    ctx.open_siphon();
                }
            }
            (Phase::Channel, Event::Hit { force }) if ctx.breaks_focus(force) => {
                self.interrupt(ctx)
            }
            _ => {}
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.phase != Phase::Complete
    }
}
