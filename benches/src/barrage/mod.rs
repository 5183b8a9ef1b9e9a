//! A graph with a pool: a volley of six missiles, each of which flies until it hits.
//!
//! `with_statescript.rs` is its definition. The driver gives each graph a head start of up to three
//! seconds.

pub mod by_hand;
pub mod with_statescript;

use core::time::Duration;

use crate::driver::Member;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x88B8_817D_4BC4_5F41;

const MISSILES: u8 = 6;

/// One archer's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    aim: u32,
    speed: u32,
}

impl Context {
    /// How far the next missile has to fly, which is never zero. A later one may land first.
    #[inline]
    pub fn range(&mut self) -> u32 {
        self.aim = self.aim.wrapping_add(77);
        64 + self.aim % 128
    }

    /// Moves a missile, and returns how far it still has to fly.
    #[inline]
    pub fn fly(&mut self, distance: u32) -> u32 {
        self.trace.record(distance);
        distance.saturating_sub(self.speed)
    }

    hooks! {
        launch = 101;
        impact = 103;
    }
}

impl Member for Context {
    type Event = ();

    fn random(rng: &mut Rng) -> Self {
        Self {
            aim: rng.below(128),
            speed: 2 + rng.below(3),
            ..Self::default()
        }
    }

    fn random_head_start(rng: &mut Rng) -> Duration {
        Duration::from_millis(rng.below(3000).into())
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.aim.into()])
    }
}
