//! The guards in statig.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;
use std::time::Duration;

use super::Context;
use crate::driver::Polled;
use crate::support::{MS, nanos};

pub struct Tick(u64);
pub struct Npc;

// statig asks the leaf first, and the workload asks the outer state first, so each
// leaf calls its outer rules. Superstates still run the entry and exit actions.
#[inline]
fn patrol_rules(c: &mut Context) -> Option<State> {
    c.look_around();
    if c.is_hurt() {
        Some(State::flee(0))
    } else if c.is_close() {
        Some(State::chase())
    } else {
        None
    }
}
#[inline]
fn combat_rules(c: &mut Context) -> Option<State> {
    c.face_target();
    if c.is_hurt() {
        Some(State::flee(0))
    } else if c.is_far() {
        Some(State::walk())
    } else {
        None
    }
}
#[inline]
fn after(time: &mut u64, tick: &Tick, millis: u64, next: State) -> Outcome<State> {
    *time += tick.0;
    if *time >= millis * MS {
        Transition(next)
    } else {
        Handled
    }
}

#[state_machine(initial = "State::walk()")]
impl Npc {
    #[superstate(entry_action = "enter_patrol", exit_action = "exit_patrol")]
    fn patrol() -> Outcome<State> {
        Handled
    }
    #[superstate(entry_action = "draw_weapon", exit_action = "sheathe_weapon")]
    fn combat() -> Outcome<State> {
        Handled
    }

    #[state(
        superstate = "patrol",
        entry_action = "pick_waypoint",
        exit_action = "halt"
    )]
    fn walk(context: &mut Context) -> Outcome<State> {
        if let Some(next) = patrol_rules(context) {
            return Transition(next);
        }
        context.walk();
        if context.has_arrived() {
            Transition(State::wait(0))
        } else {
            Handled
        }
    }
    #[state(superstate = "patrol", entry_action = "enter_wait")]
    fn wait(time: &mut u64, context: &mut Context, event: &Tick) -> Outcome<State> {
        if let Some(next) = patrol_rules(context) {
            return Transition(next);
        }
        context.idle();
        after(time, event, 1500, State::walk())
    }
    #[state(superstate = "combat", entry_action = "enter_chase")]
    fn chase(context: &mut Context) -> Outcome<State> {
        if let Some(next) = combat_rules(context) {
            return Transition(next);
        }
        context.chase();
        if context.is_near() {
            Transition(State::wind_up(0))
        } else {
            Handled
        }
    }
    #[state(superstate = "combat", entry_action = "raise_weapon")]
    fn wind_up(time: &mut u64, context: &mut Context, event: &Tick) -> Outcome<State> {
        if let Some(next) = combat_rules(context) {
            return Transition(next);
        }
        context.aim();
        after(time, event, 300, State::strike(0))
    }
    #[state(
        superstate = "combat",
        entry_action = "enter_strike",
        exit_action = "lower_weapon"
    )]
    fn strike(time: &mut u64, context: &mut Context, event: &Tick) -> Outcome<State> {
        if let Some(next) = combat_rules(context) {
            return Transition(next);
        }
        after(time, event, 100, State::recover(0))
    }
    #[state(superstate = "combat")]
    fn recover(time: &mut u64, context: &mut Context, event: &Tick) -> Outcome<State> {
        if let Some(next) = combat_rules(context) {
            return Transition(next);
        }
        context.breathe();
        after(time, event, 500, State::chase())
    }
    #[state(entry_action = "enter_flee", exit_action = "heal")]
    fn flee(time: &mut u64, context: &mut Context, event: &Tick) -> Outcome<State> {
        context.run_away();
        after(time, event, 2000, State::walk())
    }

    #[action]
    fn enter_patrol(context: &mut Context) {
        context.enter_patrol()
    }
    #[action]
    fn exit_patrol(context: &mut Context) {
        context.exit_patrol()
    }
    #[action]
    fn draw_weapon(context: &mut Context) {
        context.draw_weapon()
    }
    #[action]
    fn sheathe_weapon(context: &mut Context) {
        context.sheathe_weapon()
    }
    #[action]
    fn pick_waypoint(context: &mut Context) {
        context.pick_waypoint()
    }
    #[action]
    fn halt(context: &mut Context) {
        context.halt()
    }
    #[action]
    fn enter_wait(context: &mut Context) {
        context.enter_wait()
    }
    #[action]
    fn enter_chase(context: &mut Context) {
        context.enter_chase()
    }
    #[action]
    fn raise_weapon(context: &mut Context) {
        context.raise_weapon()
    }
    #[action]
    fn enter_strike(context: &mut Context) {
        context.strike()
    }
    #[action]
    fn lower_weapon(context: &mut Context) {
        context.lower_weapon()
    }
    #[action]
    fn enter_flee(context: &mut Context) {
        context.enter_flee()
    }
    #[action]
    fn heal(context: &mut Context) {
        context.heal()
    }
}

pub struct Impl(InitializedStateMachine<Npc>);
impl Default for Impl {
    fn default() -> Self {
        Self(
            Npc.uninitialized_state_machine()
                .init_with_context(&mut Context::default()),
        )
    }
}
impl Polled for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, ctx: &mut Context) {
        self.0 = Npc.uninitialized_state_machine().init_with_context(ctx)
    }
    #[inline]
    fn update(&mut self, ctx: &mut Context, dt: Duration) {
        self.0.handle_with_context(&Tick(nanos(dt)), ctx)
    }
}
