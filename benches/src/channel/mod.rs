//! A channelled spell: a graph of 16 nodes with polled states, a stance, a watch, inputs and aborts.
//!
//! Hooks, actions and conditions are [`Context`] methods. Wires fire in the order written.
//!
//! ```text
//! start -> cast: Timer(500 ms)
//! cast subgraph -> cancel: listens for Cancel, and aborts cast
//! cast aborted  -> action refund
//! cast finished -> channel: Timer(4 s)
//!
//! channel subgraph -> beam          enter: ignite   update: heat += focus   exit: douse
//!     each time that heat passes a multiple of 64 -> action flare
//!     finishes when heat >= 640, and aborts channel
//! channel subgraph -> stance: Siphon at first, swapped by Swap
//!     Siphon -> siphon              enter: open_siphon   update: siphon   exit: close_siphon
//!     Ward   -> ward                enter: raise_ward                     exit: lower_ward
//! channel subgraph -> in_range: watches is_in_range
//!     true  -> damage: Tick(250 ms), each tick -> action deal
//!     false -> grace: Timer(600 ms), which aborts channel when it finishes
//! channel subgraph -> hit: listens for Hit { force } if breaks_focus(force), and aborts channel
//!
//! channel aborted  -> stagger       enter: balance = stumble   update: balance += steady
//!     finishes when balance >= 100
//! channel finished -> recovery: Timer(1 s)
//! ```
//!
//! - An update visits, in the order above, the nodes that were active when it began and still
//!   are. Timers and ticks behave as in [`ability`](crate::ability), and so does the update that
//!   ends `channel`: what it owns is visited first, with the time that it had left.
//! - A visit of `beam` runs its update, then `flare`, and then tests the heat. When it finishes,
//!   `douse` runs before `channel` is aborted.
//! - `in_range` reads its condition on activation and at each visit. A change ends the node on one
//!   side and starts that on the other afresh, to be visited from the next update on.
//! - A swap runs the exit hook of the old side and then the entry hook of the new.
//! - An abort of `channel` first starts `stagger`. Then, as when it finishes, what it owns ends in
//!   the order above.
//! - The graph is complete when no node is active.
//!
//! On each frame the driver refreshes a caster's sensors, restarts its graph if that is complete,
//! updates it, and on one frame in 32 sends it an event.

pub mod by_hand;
pub mod with_statescript;

use crate::driver::{Member, SCRIPT_FRAMES};
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0xBD31_6718_3F85_A72A;

pub const HEAT_PER_FLARE: u32 = 64;
pub const OVERHEATED: u32 = 640;
pub const BALANCED: u32 = 100;

/// An input to the spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player lets go of the button.
    Cancel,
    /// The player changes stance.
    Swap,
    /// The caster is hit.
    Hit {
        /// How hard, below 100.
        force: u8,
    },
}

/// One caster's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    phase: u32,
    distance: u32,
    reach: u32,
    power: u32,
    mana: i32,
}

impl Context {
    /// Condition of `in_range`.
    #[inline]
    pub fn is_in_range(&self) -> bool {
        self.distance < self.reach
    }

    /// Guard of `hit`.
    #[inline]
    pub fn breaks_focus(&self, force: u8) -> bool {
        u32::from(force) > 85 + self.power
    }

    /// Update hook of `beam`. Returns the heat that it makes, which is less than a flare's.
    #[inline]
    pub fn focus(&mut self) -> u32 {
        self.mana -= 1;
        self.trace.record(101);
        self.power
    }

    /// Update hook of `siphon`.
    #[inline]
    pub fn siphon(&mut self) {
        self.mana += 2;
        self.trace.record(103);
    }

    /// Entry hook of `stagger`. Returns the balance that is left, which is less than half.
    #[inline]
    pub fn stumble(&mut self) -> u32 {
        self.trace.record(107);
        self.phase % 32
    }

    /// Update hook of `stagger`. Returns the balance that it regains.
    #[inline]
    pub fn steady(&mut self) -> u32 {
        self.trace.record(109);
        self.power
    }

    hooks! {
        /// Action when `cast` is aborted.
        refund = 113;
        /// Entry hook of `beam`.
        ignite = 127;
        /// Action of `beam`.
        flare = 131;
        /// Exit hook of `beam`.
        douse = 137;
        /// Entry hook of `siphon`.
        open_siphon = 139;
        /// Exit hook of `siphon`.
        close_siphon = 149;
        /// Entry hook of `ward`.
        raise_ward = 151;
        /// Exit hook of `ward`.
        lower_ward = 157;
        /// Action of `damage`.
        deal = 163;
    }
}

impl Member for Context {
    type Event = Event;
    const IS_SENT_EVENTS: bool = true;

    fn random(rng: &mut Rng) -> Self {
        Self {
            phase: rng.below(SCRIPT_FRAMES as u32),
            reach: 104 + rng.below(24),
            power: 1 + rng.below(3),
            ..Self::default()
        }
    }

    fn random_event(rng: &mut Rng) -> Option<Event> {
        match rng.below(5 * 32) {
            0 => Some(Event::Cancel),
            1 | 2 => Some(Event::Swap),
            3 | 4 => Some(Event::Hit {
                force: rng.below(100) as u8,
            }),
            _ => None,
        }
    }

    #[inline]
    fn place_in_script(&self) -> u32 {
        self.phase
    }

    /// The target approaches and leaves every 256 frames.
    #[inline]
    fn sense(&mut self, frame: u32) {
        self.distance = (frame.wrapping_add(self.phase) % 256).abs_diff(128);
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.mana as u64])
    }
}
