//! The baseline: the hierarchy flattened to its leaves, with one countdown and one counter, since
//! no two states that need either are ever active together.

use core::time::Duration;

use super::{Context, FLANK_STEPS, LAST_SECTOR, MAGAZINE, RALLY_CALLS};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    leaf: Leaf,
    /// The leaf's steps, sector, rounds or calls.
    count: u16,
    enemy: u16,
    left: u64,
}

#[derive(Clone, Copy, Debug, Default)]
enum Leaf {
    #[default]
    March,
    Look,
    Report,
    Flank,
    Aim,
    Fire,
    Reload,
    Regroup,
}

impl Impl {
    #[inline]
    fn enter_counted(&mut self, leaf: Leaf, count: u16) {
        self.leaf = leaf;
        self.count = count;
    }

    #[inline]
    fn enter_timed(&mut self, leaf: Leaf, millis: u64) {
        self.leaf = leaf;
        self.left = millis * MS;
    }

    #[inline]
    fn enter_march(&mut self, ctx: &Context) {
        self.enter_counted(Leaf::March, ctx.leg_length());
    }

    #[inline]
    fn enter_look(&mut self, ctx: &mut Context, sector: u8) {
        ctx.turn_to(sector);
        self.count = sector.into();
        self.enter_timed(Leaf::Look, 200);
    }

    #[inline]
    fn counts_out(&mut self) -> bool {
        self.count -= 1;
        self.count == 0
    }

    /// The outer part of an update in `Advance`. Returns whether it stays there.
    #[inline(always)]
    fn advance(&mut self, ctx: &mut Context, exit_inner: impl FnOnce(&mut Context)) -> bool {
        ctx.scan();
        if !ctx.sees_enemy() {
            return true;
        }
        exit_inner(ctx);
        self.enemy = ctx.nearest_enemy();
        ctx.engage(self.enemy);
        self.enter_counted(Leaf::Flank, FLANK_STEPS);
        false
    }

    /// The outer part of an update in `Assault`. Returns whether it stays there.
    #[inline(always)]
    fn assault(&mut self, ctx: &mut Context, exit_inner: impl FnOnce(&mut Context)) -> bool {
        if !ctx.is_shaken() {
            return true;
        }
        exit_inner(ctx);
        ctx.disengage();
        self.enter_counted(Leaf::Regroup, RALLY_CALLS);
        false
    }

    #[inline(always)]
    fn fire(&mut self, ctx: &mut Context) {
        ctx.shoot();
        if ctx.is_enemy_down() {
            ctx.cease_fire();
            ctx.claim(self.enemy);
            ctx.disengage();
            self.enter_march(ctx);
        } else if self.counts_out() {
            ctx.cease_fire();
            ctx.reload();
            self.enter_timed(Leaf::Reload, 600);
        }
    }
}

impl Polled for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, ctx: &mut Context) {
        self.enter_march(ctx);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.leaf {
            Leaf::March => {
                if self.advance(ctx, |_| {}) {
                    ctx.march();
                    if self.counts_out() {
                        ctx.take_cover();
                        self.enter_look(ctx, 0);
                    }
                }
            }
            Leaf::Look => {
                if self.advance(ctx, Context::leave_cover) {
                    ctx.look();
                    if expires(&mut self.left, dt) {
                        let sector = self.count as u8;
                        if sector < LAST_SECTOR {
                            self.enter_look(ctx, sector + 1);
                        } else {
                            ctx.report();
                            self.enter_timed(Leaf::Report, 300);
                        }
                    }
                }
            }
            Leaf::Report => {
                if self.advance(ctx, Context::leave_cover) && expires(&mut self.left, dt) {
                    ctx.leave_cover();
                    self.enter_march(ctx);
                }
            }
            Leaf::Flank => {
                if self.assault(ctx, |_| {}) {
                    ctx.flank(self.enemy);
                    if self.counts_out() {
                        self.enter_timed(Leaf::Aim, 250);
                    }
                }
            }
            Leaf::Aim => {
                if self.assault(ctx, |_| {}) {
                    ctx.suppress(self.enemy);
                    ctx.aim();
                    if expires(&mut self.left, dt) {
                        self.enter_counted(Leaf::Fire, MAGAZINE.into());
                    }
                }
            }
            Leaf::Fire => {
                if self.assault(ctx, Context::cease_fire) {
                    ctx.suppress(self.enemy);
                    self.fire(ctx);
                }
            }
            Leaf::Reload => {
                if self.assault(ctx, |_| {}) {
                    ctx.suppress(self.enemy);
                    if expires(&mut self.left, dt) {
                        self.enter_timed(Leaf::Aim, 250);
                    }
                }
            }
            Leaf::Regroup => {
                ctx.rally();
                if self.counts_out() {
                    ctx.take_heart();
                    self.enter_march(ctx);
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
        let mut visits = [0_u32; 8];
        for (mut ctx, _) in inputs.members {
            let mut squad = Impl::default();
            squad.start(&mut ctx);
            for frame in 0..inputs.frames {
                visits[squad.leaf as usize] += 1;
                ctx.sense(frame);
                squad.update(&mut ctx, inputs.dt);
            }
        }
        assert!(visits.iter().all(|&n| n > 100_000), "{visits:?}");
    }
}
