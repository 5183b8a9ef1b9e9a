//! The baseline: an enum for each region, and a countdown for the two that need one. Being down is
//! a state of the legs, which saves a test.

use core::time::Duration;

use super::{Context, Event, KNOCKDOWN};
use crate::driver::Polled;
use crate::support::{MS, expires, nanos};

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    legs: Legs,
    arms: Arms,
    lungs: Lungs,
    legs_left: u64,
    arms_left: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Legs {
    #[default]
    Stand,
    Run,
    Leap,
    Down,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Arms {
    #[default]
    Lowered,
    Aim,
    Fire,
    Reload,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Lungs {
    #[default]
    Fresh,
    Winded,
    Exhausted,
}

impl Impl {
    #[inline]
    fn time_arms(&mut self, arms: Arms, millis: u64) {
        self.arms = arms;
        self.arms_left = millis * MS;
    }

    #[inline]
    fn update_arms(&mut self, ctx: &mut Context, dt: u64) {
        match self.arms {
            Arms::Lowered => {
                if self.legs != Legs::Leap && ctx.sees_target() {
                    self.time_arms(Arms::Aim, 300);
                }
            }
            Arms::Aim => {
                self.arms_left = self.arms_left.saturating_sub(dt);
                ctx.steady();
                if self.legs == Legs::Leap {
                    self.arms = Arms::Lowered;
                } else if self.arms_left == 0 && self.legs == Legs::Stand {
                    ctx.shoot();
                    self.time_arms(Arms::Fire, 100);
                }
            }
            Arms::Fire => {
                if expires(&mut self.arms_left, dt) {
                    self.time_arms(Arms::Reload, 800);
                }
            }
            Arms::Reload => {
                if expires(&mut self.arms_left, dt) {
                    ctx.chamber();
                    self.arms = Arms::Lowered;
                }
            }
        }
    }

    #[inline]
    fn update_lungs(&mut self, ctx: &mut Context) {
        match self.lungs {
            Lungs::Fresh => {
                if self.legs == Legs::Run && ctx.is_tired() {
                    self.lungs = Lungs::Winded;
                }
            }
            Lungs::Winded => {
                ctx.pant();
                if ctx.is_spent() {
                    ctx.gasp();
                    self.lungs = Lungs::Exhausted;
                } else if self.legs != Legs::Run && !ctx.is_tired() {
                    self.lungs = Lungs::Fresh;
                }
            }
            Lungs::Exhausted => {
                ctx.pant();
                if self.legs == Legs::Stand && ctx.has_recovered() {
                    self.lungs = Lungs::Winded;
                }
            }
        }
    }
}

impl Polled for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {}

    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        let dt = nanos(dt);
        match self.legs {
            Legs::Stand => {
                ctx.rest();
                if self.arms != Arms::Aim && self.lungs != Lungs::Exhausted && ctx.wants_to_move() {
                    self.legs = Legs::Run;
                }
            }
            Legs::Run => {
                ctx.stride();
                if self.lungs == Lungs::Exhausted || !ctx.wants_to_move() {
                    self.legs = Legs::Stand;
                }
            }
            Legs::Leap => {
                if expires(&mut self.legs_left, dt) {
                    ctx.land();
                    self.legs = Legs::Stand;
                }
            }
            Legs::Down => {
                if expires(&mut self.legs_left, dt) {
                    (self.legs, self.arms, self.lungs) = Default::default();
                }
                return;
            }
        }
        self.update_arms(ctx, dt);
        self.update_lungs(ctx);
    }

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        match (*event, self.legs) {
            (Event::Jump, Legs::Stand | Legs::Run) if self.lungs != Lungs::Exhausted => {
                ctx.leap();
                (self.legs, self.legs_left) = (Legs::Leap, 600 * MS);
            }
            (Event::Hit { force }, legs) if force > KNOCKDOWN && legs != Legs::Down => {
                if legs == Legs::Leap {
                    ctx.land();
                }
                if self.arms == Arms::Reload {
                    ctx.chamber();
                }
                ctx.fall();
                (self.legs, self.legs_left) = (Legs::Down, 1000 * MS);
            }
            _ => {}
        }
    }
}
