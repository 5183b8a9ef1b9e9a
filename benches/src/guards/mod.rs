//! Polled, hierarchical machines: a crowd of guards.
//!
//! Hooks and conditions are [`Context`] methods. `*` marks an initial state, and
//! rules are tried in the order written.
//!
//! ```text
//! any state but Flee: when is_hurt -> Flee          (tried first)
//!
//! *Patrol     enter: enter_patrol   update: look_around   exit: exit_patrol
//!             when is_close -> Combat
//!     *Walk   enter: pick_waypoint  update: walk          exit: halt
//!             when has_arrived -> Wait
//!      Wait   enter: enter_wait     update: idle
//!             after 1500 ms -> Walk
//!
//!  Combat     enter: draw_weapon    update: face_target   exit: sheathe_weapon
//!             when is_far -> Patrol
//!     *Chase    enter: enter_chase  update: chase
//!               when is_near -> WindUp
//!      WindUp   enter: raise_weapon update: aim
//!               after 300 ms -> Strike
//!      Strike   enter: strike                             exit: lower_weapon
//!               after 100 ms -> Recover
//!      Recover                      update: breathe
//!               after 500 ms -> Chase
//!
//!  Flee       enter: enter_flee     update: run_away      exit: heal
//!             after 2000 ms -> Patrol
//! ```
//!
//! One update, starting at the outer machine:
//!
//! 1. `dt` is added to the active state's time in state.
//! 2. Its update hook runs.
//! 3. Its rules are tried. The first that holds is taken and ends the update.
//! 4. If none held and the state is nested, its machine does the same.
//!
//! `after d` holds when time in state `>= d`. Time in state is zero on entry,
//! with no carry-over. Entering runs the outer entry hook and then that of the
//! nested initial state; leaving runs the leaf's exit hook and then the outer
//! one. Starting enters `Patrol`, and so `Walk`.
//!
//! The driver refreshes a guard's sensors just before each of its updates.

pub mod by_hand;
pub mod with_blocks;
pub mod with_statescript;
pub mod with_statig;

use crate::driver::Member;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x147A_7457_0F2C_645A;

const FULL_HEALTH: i32 = 1000;
const LOW_HEALTH: i32 = 100;

/// One guard's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    phase: u32,
    distance: u32,
    health: i32,
    steps_left: i32,
}

impl Context {
    /// Condition: health is low.
    #[inline]
    pub fn is_hurt(&self) -> bool {
        self.health < LOW_HEALTH
    }

    /// Condition: the target is close enough to fight.
    #[inline]
    pub fn is_close(&self) -> bool {
        self.distance < 100
    }

    /// Condition: the target got away.
    #[inline]
    pub fn is_far(&self) -> bool {
        self.distance > 120
    }

    /// Condition: the target is within reach.
    #[inline]
    pub fn is_near(&self) -> bool {
        self.distance < 70
    }

    /// Condition: the guard is at its waypoint.
    #[inline]
    pub fn has_arrived(&self) -> bool {
        self.steps_left <= 0
    }

    /// Entry hook of `Walk`.
    #[inline]
    pub fn pick_waypoint(&mut self) {
        self.steps_left = 40 + (self.phase % 64) as i32;
        self.trace.record(101);
    }

    /// Update hook of `Walk`.
    #[inline]
    pub fn walk(&mut self) {
        self.steps_left -= 1;
        self.trace.record(103);
    }

    /// Exit hook of `Flee`.
    #[inline]
    pub fn heal(&mut self) {
        self.health = FULL_HEALTH;
        self.trace.record(107);
    }

    hooks! {
        /// Entry hook of `Patrol`.
        enter_patrol = 109;
        /// Update hook of `Patrol`.
        look_around = 113;
        /// Exit hook of `Patrol`.
        exit_patrol = 127;
        /// Exit hook of `Walk`.
        halt = 131;
        /// Entry hook of `Wait`.
        enter_wait = 137;
        /// Update hook of `Wait`.
        idle = 139;
        /// Entry hook of `Combat`.
        draw_weapon = 149;
        /// Update hook of `Combat`.
        face_target = 151;
        /// Exit hook of `Combat`.
        sheathe_weapon = 157;
        /// Entry hook of `Chase`.
        enter_chase = 163;
        /// Update hook of `Chase`.
        chase = 167;
        /// Entry hook of `WindUp`.
        raise_weapon = 173;
        /// Update hook of `WindUp`.
        aim = 179;
        /// Entry hook of `Strike`.
        strike = 181;
        /// Exit hook of `Strike`.
        lower_weapon = 191;
        /// Update hook of `Recover`.
        breathe = 193;
        /// Entry hook of `Flee`.
        enter_flee = 197;
        /// Update hook of `Flee`.
        run_away = 199;
    }
}

impl Member for Context {
    type Event = ();

    fn random(rng: &mut Rng) -> Self {
        Self {
            phase: rng.below(512),
            health: LOW_HEALTH + rng.below((FULL_HEALTH - LOW_HEALTH) as u32) as i32,
            ..Self::default()
        }
    }

    /// The target approaches and leaves every 512 frames, and health drains.
    #[inline]
    fn sense(&mut self, frame: u32) {
        self.distance = (frame.wrapping_add(self.phase) % 512).abs_diff(256);
        self.health -= 1;
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.health as u64, self.steps_left as u64])
    }
}
