//! The baseline: one countdown for the volley and the reload, and the missiles' distances in an
//! array, oldest first.

use core::time::Duration;

use super::{Context, MISSILES};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

const PERIOD: u64 = 150 * MS;

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    is_counting: bool,
    /// The missiles still to launch. With none, the countdown is the reload's.
    unfired: u8,
    flying: u8,
    left: u64,
    distances: [u32; 8],
}

impl Impl {
    /// `dt` has reached the countdown, which stood at `left`.
    #[inline]
    fn fire(&mut self, ctx: &mut Context, left: u64, dt: u64) {
        if self.unfired == 0 {
            self.is_counting = false;
            return;
        }
        let mut over = dt - left;
        loop {
            self.distances[usize::from(self.flying) % 8] = ctx.range();
            self.flying += 1;
            ctx.launch();
            self.unfired -= 1;
            if self.unfired == 0 {
                self.left = 1000 * MS;
                return;
            }
            if over < PERIOD {
                self.left = PERIOD - over;
                return;
            }
            over -= PERIOD;
        }
    }
}

impl Polled for Impl {
    type Context = Context;
    const ENDS: bool = true;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        (self.is_counting, self.unfired, self.left) = (true, MISSILES, PERIOD);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let (dt, left) = (nanos(dt), self.left);
        // Those launched in this update do not fly yet.
        let mut end = usize::from(self.flying);
        if self.is_counting && expires(&mut self.left, dt) {
            self.fire(ctx, left, dt);
        }
        let mut at = 0;
        while at < end {
            let distance = &mut self.distances[at % 8];
            *distance = ctx.fly(*distance);
            if *distance == 0 {
                ctx.impact();
                self.flying -= 1;
                end -= 1;
                for later in at..usize::from(self.flying) {
                    self.distances[later % 8] = self.distances[(later + 1) % 8];
                }
            } else {
                at += 1;
            }
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.is_counting || self.flying > 0
    }
}
