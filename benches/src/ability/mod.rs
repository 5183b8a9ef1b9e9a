//! Concurrent ability graphs, made of timers, ticks, actions and a condition.
//!
//! Actions and the condition are [`Context`] methods. Wires fire in the order
//! written.
//!
//! ```text
//! start -> wind_up: Timer(1 s)
//! wind_up finished -> active: Timer(3 s)
//!
//! active subgraph -> action apply_buff
//! active subgraph -> condition is_healthy                  (health > 50)
//!     true  -> strong_tick: Tick(250 ms), each tick -> action strong
//!     false -> weak_tick:   Tick(500 ms), each tick -> action weak
//! active subgraph -> aura: Timer(10 s)
//!     aura deactivated -> action drop_aura
//! active deactivated -> action remove_buff
//! active finished -> recovery: Timer(2 s)
//! ```
//!
//! - An update visits, in declaration order (`wind_up`, `active`, `strong_tick`,
//!   `weak_tick`, `aura`, `recovery`), the nodes that were active when it began
//!   and still are. A visit adds `dt` to the node's elapsed time, which is zero
//!   on activation.
//! - A timer finishes when elapsed `>=` its duration, with no carry-over to the
//!   next node.
//! - A tick fires once per whole period elapsed and keeps the remainder. It
//!   stays active until it is disabled.
//! - The condition is tested once, when `active` activates its subgraph.
//! - When a node finishes, its deactivation action runs, then its subgraph is
//!   disabled in wire order, then its finished wire fires. So the end of
//!   `active` runs `remove_buff` and then `drop_aura`.
//! - In the update that ends `active`, its ticks are first visited with the time
//!   that it had left, so a tick that is due just as it ends still fires.
//! - The graph is complete when no node is active.
//!
//! The driver restarts a complete graph just before its next update. To stagger
//! the graphs, it gives each a random head start of up to one cycle before the
//! first frame, in updates of at most one second.

pub mod by_hand;
pub mod with_statescript;

use core::time::Duration;

use crate::driver::Member;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x7FB8_2349_B2B4_3EFA;

/// One caster's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    health: i32,
    buffs: i32,
}

impl Context {
    /// Condition: health is above 50.
    #[inline]
    pub fn is_healthy(&self) -> bool {
        self.health > 50
    }

    /// Action at the start of `active`.
    #[inline]
    pub fn apply_buff(&mut self) {
        self.buffs += 1;
        self.trace.record(101);
    }

    /// Action when `active` deactivates.
    #[inline]
    pub fn remove_buff(&mut self) {
        self.buffs -= 1;
        self.trace.record(103);
    }

    /// Action of `strong_tick`, which costs health.
    #[inline]
    pub fn strong(&mut self) {
        self.health -= 4;
        self.trace.record(107);
    }

    /// Action of `weak_tick`, which restores health.
    #[inline]
    pub fn weak(&mut self) {
        self.health += 9;
        self.trace.record(109);
    }

    hooks! {
        /// Action when `aura` deactivates.
        drop_aura = 113;
    }
}

impl Member for Context {
    type Event = ();

    fn random(rng: &mut Rng) -> Self {
        Self {
            health: 1 + rng.below(100) as i32,
            ..Self::default()
        }
    }

    fn random_head_start(rng: &mut Rng) -> Duration {
        Duration::from_millis(rng.below(6000).into())
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.health as u64, self.buffs as u64])
    }
}
