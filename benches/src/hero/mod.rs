//! A hero whose legs, arms and lungs are three regions that ask about each other.
//!
//! `with_statescript.rs` is its definition. One frame in 64 has an event.

pub mod by_hand;
pub mod with_statescript;

use crate::driver::{Member, SCRIPT_FRAMES};
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x12D8_EBB7_62E2_B6D1;

const FULL_STAMINA: i32 = 200;
const KNOCKDOWN: u8 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Jump,
    /// The force is below 100.
    Hit {
        force: u8,
    },
}

/// One hero's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    phase: u32,
    clock: u32,
    stamina: i32,
}

impl Context {
    #[inline]
    pub fn wants_to_move(&self) -> bool {
        self.clock % 128 < 80
    }

    #[inline]
    pub fn sees_target(&self) -> bool {
        self.clock % 256 < 64
    }

    #[inline]
    pub fn is_tired(&self) -> bool {
        self.stamina < FULL_STAMINA / 2
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.stamina <= 0
    }

    #[inline]
    pub fn has_recovered(&self) -> bool {
        self.stamina > FULL_STAMINA / 4
    }

    #[inline]
    pub fn rest(&mut self) {
        self.stamina += 1;
        self.trace.record(101);
    }

    #[inline]
    pub fn stride(&mut self) {
        self.stamina -= 2;
        self.trace.record(103);
    }

    hooks! {
        leap = 107;
        land = 109;
        steady = 113;
        shoot = 127;
        chamber = 131;
        pant = 137;
        gasp = 139;
        fall = 149;
    }
}

impl Member for Context {
    type Event = Event;
    const IS_SENT_EVENTS: bool = true;

    fn random(rng: &mut Rng) -> Self {
        Self {
            phase: rng.below(SCRIPT_FRAMES as u32),
            stamina: 1 + rng.below(FULL_STAMINA as u32) as i32,
            ..Self::default()
        }
    }

    fn random_event(rng: &mut Rng) -> Option<Event> {
        match rng.below(128) {
            0 => Some(Event::Jump),
            1 => Some(Event::Hit {
                force: rng.below(100) as u8,
            }),
            _ => None,
        }
    }

    #[inline]
    fn sense(&mut self, frame: u32) {
        self.clock = frame.wrapping_add(self.phase);
    }

    #[inline]
    fn place_in_script(&self) -> u32 {
        self.phase
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.stamina as u64])
    }
}
