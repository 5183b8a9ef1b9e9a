//! The baseline: two phases and a flag, with one countdown for the phase and one for the flag.

use core::time::Duration;

use crate::channel::{Context, Event};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

const DAMAGE_PERIOD: u64 = 250 * MS;
const GRACE: u64 = 600 * MS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    phase: Phase,
    in_range: bool,
    /// Until `channel` or `recovery` ends.
    left: u64,
    /// Until `damage` fires or `grace` ends.
    range_left: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Complete,
    Channel,
    Recovery,
}

impl Impl {
    #[inline]
    fn enter_range(&mut self, in_range: bool) {
        self.in_range = in_range;
        self.range_left = if in_range { DAMAGE_PERIOD } else { GRACE };
    }

    #[inline]
    fn interrupt(&mut self, ctx: &mut Context) {
        ctx.close_siphon();
        self.phase = Phase::Complete;
    }
}

impl Polled for Impl {
    type Context = Context;
    const ENDS: bool = true;

    #[inline]
    fn start(&mut self, ctx: &mut Context) {
        (self.phase, self.left) = (Phase::Channel, 4000 * MS);
        ctx.open_siphon();
        self.enter_range(ctx.is_in_range());
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        if self.phase != Phase::Channel {
            if expires(&mut self.left, dt) {
                self.phase = Phase::Complete;
            }
            return;
        }
        let mut dt = dt.min(self.left);
        self.left -= dt;
        ctx.siphon();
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
            ctx.close_siphon();
            (self.phase, self.left) = (Phase::Recovery, 1000 * MS);
        }
    }

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        if let (Phase::Channel, Event::Hit { force }) = (self.phase, *event)
            && ctx.breaks_focus(force)
        {
            self.interrupt(ctx);
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.phase != Phase::Complete
    }
}
