//! The baseline: the hierarchy flattened to its leaves, and one countdown,
//! since no two timed states are ever active together.

use core::time::Duration;

use super::Context;
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    leaf: Leaf,
    left: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Leaf {
    #[default]
    Walk,
    Wait,
    Chase,
    WindUp,
    Strike,
    Recover,
    Flee,
}

impl Impl {
    #[inline]
    fn enter_timed(&mut self, leaf: Leaf, millis: u64) {
        self.leaf = leaf;
        self.left = millis * MS;
    }

    #[inline]
    fn enter_patrol(&mut self, ctx: &mut Context) {
        ctx.enter_patrol();
        ctx.pick_waypoint();
        self.leaf = Leaf::Walk;
    }

    #[inline]
    fn enter_flee(&mut self, ctx: &mut Context) {
        ctx.enter_flee();
        self.enter_timed(Leaf::Flee, 2000);
    }

    /// The outer part of an update in `Patrol`. Returns whether it stays there.
    #[inline(always)]
    fn patrol(&mut self, ctx: &mut Context, exit_leaf: impl FnOnce(&mut Context)) -> bool {
        ctx.look_around();
        if ctx.is_hurt() {
            exit_leaf(ctx);
            ctx.exit_patrol();
            self.enter_flee(ctx);
        } else if ctx.is_close() {
            exit_leaf(ctx);
            ctx.exit_patrol();
            ctx.draw_weapon();
            ctx.enter_chase();
            self.leaf = Leaf::Chase;
        } else {
            return true;
        }
        false
    }

    /// The outer part of an update in `Combat`. Returns whether it stays there.
    #[inline(always)]
    fn combat(&mut self, ctx: &mut Context, exit_leaf: impl FnOnce(&mut Context)) -> bool {
        ctx.face_target();
        if ctx.is_hurt() {
            exit_leaf(ctx);
            ctx.sheathe_weapon();
            self.enter_flee(ctx);
        } else if ctx.is_far() {
            exit_leaf(ctx);
            ctx.sheathe_weapon();
            self.enter_patrol(ctx);
        } else {
            return true;
        }
        false
    }
}

impl Polled for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, ctx: &mut Context) {
        self.enter_patrol(ctx);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.leaf {
            Leaf::Walk => {
                if self.patrol(ctx, Context::halt) {
                    ctx.walk();
                    if ctx.has_arrived() {
                        ctx.halt();
                        ctx.enter_wait();
                        self.enter_timed(Leaf::Wait, 1500);
                    }
                }
            }
            Leaf::Wait => {
                if self.patrol(ctx, |_| {}) {
                    ctx.idle();
                    if expires(&mut self.left, dt) {
                        ctx.pick_waypoint();
                        self.leaf = Leaf::Walk;
                    }
                }
            }
            Leaf::Chase => {
                if self.combat(ctx, |_| {}) {
                    ctx.chase();
                    if ctx.is_near() {
                        ctx.raise_weapon();
                        self.enter_timed(Leaf::WindUp, 300);
                    }
                }
            }
            Leaf::WindUp => {
                if self.combat(ctx, |_| {}) {
                    ctx.aim();
                    if expires(&mut self.left, dt) {
                        ctx.strike();
                        self.enter_timed(Leaf::Strike, 100);
                    }
                }
            }
            Leaf::Strike => {
                if self.combat(ctx, Context::lower_weapon) && expires(&mut self.left, dt) {
                    ctx.lower_weapon();
                    self.enter_timed(Leaf::Recover, 500);
                }
            }
            Leaf::Recover => {
                if self.combat(ctx, |_| {}) {
                    ctx.breathe();
                    if expires(&mut self.left, dt) {
                        ctx.enter_chase();
                        self.leaf = Leaf::Chase;
                    }
                }
            }
            Leaf::Flee => {
                ctx.run_away();
                if expires(&mut self.left, dt) {
                    ctx.heal();
                    self.enter_patrol(ctx);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::{Crowd, Member};

    #[test]
    fn every_leaf_gets_a_share_of_the_updates() {
        let inputs = Crowd::<Context>::standard();
        let mut visits = [0_u32; 7];
        for (mut ctx, _) in inputs.members {
            let mut guard = Impl::default();
            guard.start(&mut ctx);
            for frame in 0..inputs.frames {
                visits[guard.leaf as usize] += 1;
                ctx.sense(frame);
                guard.update(&mut ctx, inputs.dt);
            }
        }
        assert!(visits.iter().all(|&n| n > 100_000), "{visits:?}");
    }
}
