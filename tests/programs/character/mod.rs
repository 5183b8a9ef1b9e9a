//! A character with a nested machine for its movement.
//!
//! These are the worked examples and stated rules of JP State Machine.

mod rules;
mod switching;
mod tags;

use crate::support::{Log, ms};
use statescript::prelude::*;

const ACTION: Tag = Tag::new("action");
const JUMP: Tag = Tag::new("action.jump");
const SPRINT: Tag = Tag::new("action.sprint");
const AIM: Tag = Tag::new("action.aim");

#[derive(Default)]
struct Actor {
    log: Log,
    moving: bool,
    sprinting: bool,
    crouching: bool,
    in_combat: bool,
    dead: bool,
    speed: u32,
}

/// A reusable condition.
fn is_moving(actor: &Actor) -> bool {
    actor.moving
}

#[derive(State)]
#[state(bans(JUMP), timed)]
struct Crouch {
    speed: u32,
}

impl Default for Crouch {
    fn default() -> Self {
        Crouch { speed: 150 }
    }
}

impl Behavior<Actor> for Crouch {
    fn on_enter(&mut self, actor: &mut Actor, _: &mut ThisNode<Self>) {
        actor.speed = self.speed;
    }

    fn on_update(&mut self, actor: &mut Actor, node: &mut ThisNode<Self>) {
        actor
            .log
            .push(format!("crouched for {:?}", node.time_in_state()));
    }
}

graph! {
    #[graph(timed)]
    machine Movement(actor: &mut Actor) {
        #[tag("move.idle")]
        state idle;
        #[tag("move.walk")]
        state walk {
            enter { actor.log.push("enter walk"); }
            update { actor.log.push("tick walk"); }
            exit(reason) { actor.log.push(format!("exit walk {reason:?}")); }
        }
        #[tag("move.sprint")]
        #[bans(AIM)]
        state sprint { enter { actor.log.push("enter sprint"); } }
        #[tag("move.crouch.low")]
        state crouch_low = Crouch::default();
        #[tag("move.crouch.combat")]
        #[bans(SPRINT)]
        state crouch_combat = Crouch { speed: 220 };

        start -> idle;
        idle -> crouch_combat if actor.crouching && actor.in_combat;
        idle -> crouch_low if actor.crouching;
        idle -> walk if is_moving(actor);
        walk -> idle if !is_moving(actor);
        walk -> sprint if actor.sprinting;
        sprint -> walk if !actor.sprinting;
        crouch_low | crouch_combat -> idle if !actor.crouching;
    }

    #[graph(timed)]
    machine Character(actor: &mut Actor) {
        #[tag("life.movement")]
        state movement = Movement::new();
        #[tag("life.death")]
        #[bans(ACTION)]
        state death { enter { actor.log.push("enter death"); } }
        #[allow(unreachable)]
        state cinematic(shot: u32 = 1) {
            enter { actor.log.push(format!("shot {}", cinematic.shot)); }
        }
        #[allow(unreachable)]
        state mounted(horse: u32) { enter { actor.speed = mounted.horse; } }

        start -> movement;
        movement -> death if actor.dead;
    }
}

fn spawn() -> (Character, Actor) {
    let (mut c, mut actor) = (Character::new(), Actor::default());
    c.start(&mut actor);
    (c, actor)
}

/// A character after one frame with the given controls.
fn after_a_frame(mut actor: Actor) -> (Character, Actor) {
    let mut c = Character::new();
    c.start(&mut actor);
    c.update(&mut actor, ms(10));
    actor.log.take();
    (c, actor)
}

fn walking() -> (Character, Actor) {
    after_a_frame(Actor {
        moving: true,
        ..Actor::default()
    })
}

fn crouching(in_combat: bool) -> (Character, Actor) {
    after_a_frame(Actor {
        crouching: true,
        in_combat,
        ..Actor::default()
    })
}

fn movement(c: &Character) -> Option<MovementState> {
    c.states().movement()?.state()
}
