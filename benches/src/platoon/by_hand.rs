//! The baseline: the hierarchy flattened to its leaves, with one countdown and one counter.

use core::time::Duration;

use crate::driver::Polled;
use crate::squad::{Context, FLANK_STEPS, LAST_SECTOR, MAGAZINE, RALLY_CALLS};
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
    Muster,
    March,
    Ford,
    Look,
    Report,
    Rest,
    Flank,
    Aim,
    Fire,
    Duck,
    Reload,
    Clear,
    Peek,
    MopUp,
    Regroup,
    Camp,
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

    /// The outer part of an update in `advance`. Returns whether it stays there.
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

    /// The same for `assault`.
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

    /// The same for `assault` and `firefight` together.
    #[inline(always)]
    fn firefight(&mut self, ctx: &mut Context, exit_inner: impl FnOnce(&mut Context)) -> bool {
        let stays = self.assault(ctx, exit_inner);
        if stays {
            ctx.suppress(self.enemy);
        }
        stays
    }
}

impl Polled for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        self.enter_timed(Leaf::Muster, 100);
    }

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.leaf {
            Leaf::Muster => {
                ctx.rally();
                if expires(&mut self.left, dt) {
                    self.enter_counted(Leaf::March, ctx.leg_length());
                }
            }
            Leaf::March => {
                if self.advance(ctx, |_| {}) {
                    ctx.march();
                    if self.counts_out() {
                        self.enter_timed(Leaf::Ford, 400);
                    }
                }
            }
            Leaf::Ford => {
                if self.advance(ctx, |_| {}) {
                    ctx.wade();
                    if expires(&mut self.left, dt) {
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
                    ctx.sit_down();
                    self.enter_timed(Leaf::Rest, 500);
                }
            }
            Leaf::Rest => {
                if self.advance(ctx, |_| {}) && expires(&mut self.left, dt) {
                    self.enter_counted(Leaf::March, ctx.leg_length());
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
                if self.firefight(ctx, |_| {}) {
                    ctx.aim();
                    if expires(&mut self.left, dt) {
                        self.enter_counted(Leaf::Fire, MAGAZINE.into());
                    }
                }
            }
            Leaf::Fire => {
                if self.firefight(ctx, Context::cease_fire) {
                    ctx.shoot();
                    if ctx.is_enemy_down() {
                        ctx.cease_fire();
                        ctx.claim(self.enemy);
                        self.enter_timed(Leaf::MopUp, 200);
                    } else if self.counts_out() {
                        ctx.cease_fire();
                        ctx.take_cover();
                        self.enter_timed(Leaf::Duck, 100);
                    }
                }
            }
            Leaf::Duck => {
                if self.firefight(ctx, |_| {}) && expires(&mut self.left, dt) {
                    ctx.reload();
                    self.enter_timed(Leaf::Reload, 600);
                }
            }
            Leaf::Reload => {
                if self.firefight(ctx, |_| {}) && expires(&mut self.left, dt) {
                    if ctx.is_jammed() {
                        self.enter_timed(Leaf::Clear, 300);
                    } else {
                        self.enter_timed(Leaf::Peek, 150);
                    }
                }
            }
            Leaf::Clear => {
                if self.firefight(ctx, |_| {}) {
                    ctx.clear_jam();
                    if expires(&mut self.left, dt) {
                        self.enter_timed(Leaf::Peek, 150);
                    }
                }
            }
            Leaf::Peek => {
                if self.firefight(ctx, Context::leave_cover) {
                    ctx.look();
                    if expires(&mut self.left, dt) {
                        ctx.leave_cover();
                        self.enter_timed(Leaf::Aim, 250);
                    }
                }
            }
            Leaf::MopUp => {
                if self.assault(ctx, |_| {}) && expires(&mut self.left, dt) {
                    ctx.disengage();
                    self.enter_counted(Leaf::March, ctx.leg_length());
                }
            }
            Leaf::Regroup => {
                ctx.rally();
                if self.counts_out() {
                    ctx.take_heart();
                    ctx.sit_down();
                    self.enter_timed(Leaf::Camp, 700);
                }
            }
            Leaf::Camp => {
                if expires(&mut self.left, dt) {
                    self.enter_timed(Leaf::Muster, 100);
                }
            }
        }
    }
}
