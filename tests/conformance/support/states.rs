//! The typed states that cases are built from. `oracle/model/states.py` has the same in Python.

use core::time::Duration;

use serde::{Deserialize, Serialize};
use statescript::{Done, Wake, prelude::*};

use super::{Input, Outcome, World, millis};

#[derive(Ports)]
pub enum Signal {
    Ping,
    Pong,
}

#[derive(Ports)]
pub enum Side {
    Left,
    Right,
}

/// Uses every kind of port, as the dice say.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, State)]
#[state(exits = Outcome, events = Signal, subgraphs = Side, input = Input)]
pub struct Probe {
    id: u32,
}

impl Probe {
    pub fn new(id: u32) -> Self {
        Self { id }
    }

    fn act(&self, w: &World, node: &mut ThisNode<Self>) {
        for k in 1..=3 {
            match w.roll(self.id + 1000 * k, 10) {
                0 => node.emit(Signal::Ping),
                1 => node.emit(Signal::Pong),
                2 => node.open(Side::Left),
                3 => node.open(Side::Right),
                4 => node.close(Side::Left),
                5 => node.close(Side::Right),
                _ => {}
            }
        }
    }
}

impl Behavior<World> for Probe {
    fn on_enter(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
        w.note('+', self.id);
        self.act(w, node);
    }

    fn on_update(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
        w.updated(self.id, node.dt());
        self.act(w, node);
    }

    fn on_input(&mut self, w: &mut World, input: &Input, node: &mut ThisNode<Self>) -> bool {
        let poked = matches!(input, Input::Poke);
        if poked {
            w.note('i', self.id);
            self.act(w, node);
        }
        poked
    }

    fn on_check(&mut self, w: &mut World, _: &ThisNode<Self>) -> Option<Outcome> {
        w.verdict(self.id)
    }

    fn on_exit(&mut self, w: &mut World, reason: Reason) {
        w.left(self.id, reason);
    }
}

/// Has one subgraph port per variant.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, State)]
pub enum Stance {
    Calm(u32),
    Fierce(u32),
}

impl Stance {
    pub fn new(id: u32) -> Self {
        Self::Calm(id)
    }

    fn id(&self) -> u32 {
        let (Self::Calm(id) | Self::Fierce(id)) = self;
        *id
    }
}

impl Behavior<World> for Stance {
    fn on_enter(&mut self, w: &mut World, _: &mut ThisNode<Self>) {
        w.note('+', self.id());
    }

    fn on_update(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
        w.updated(self.id(), node.dt());
        if w.roll(self.id(), 3) == 0 {
            *self = match *self {
                Self::Calm(id) => Self::Fierce(id),
                Self::Fierce(id) => Self::Calm(id),
            };
        }
    }

    fn on_exit(&mut self, w: &mut World, reason: Reason) {
        w.left(self.id(), reason);
    }
}

/// Logs its time in state.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, State)]
#[state(timed)]
pub struct Stopwatch {
    id: u32,
}

impl Stopwatch {
    pub fn new(id: u32) -> Self {
        Self { id }
    }
}

impl Behavior<World> for Stopwatch {
    fn on_enter(&mut self, w: &mut World, _: &mut ThisNode<Self>) {
        w.note('+', self.id);
    }

    fn on_update(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
        w.note('t', millis(node.time_in_state()));
    }

    fn on_exit(&mut self, w: &mut World, reason: Reason) {
        w.left(self.id, reason);
    }
}

/// A timer as a user would write one, which says when it ends and when it needs an update.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize, State)]
#[state(exits = Done)]
pub struct Fuse {
    id: u32,
    left: Duration,
}

impl Fuse {
    pub fn new(id: u32) -> Self {
        Self {
            id,
            left: Duration::from_millis(350),
        }
    }
}

impl Behavior<World> for Fuse {
    fn on_update(&mut self, _: &mut World, node: &mut ThisNode<Self>) {
        self.left = self.left.saturating_sub(node.dt());
    }

    fn on_check(&mut self, _: &mut World, _: &ThisNode<Self>) -> Option<Done> {
        self.left.is_zero().then_some(Done::Done)
    }

    fn on_exit(&mut self, w: &mut World, reason: Reason) {
        w.left(self.id, reason);
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.left)
    }

    fn next_wake(&self) -> Wake {
        Wake::In(self.left)
    }
}
