//! A machine of three levels with data in its states: squads that march, scout and fight.
//!
//! Hooks and conditions are [`Context`] methods, and a state's data is in brackets. `*` marks an
//! initial state, and rules are tried in the order written.
//!
//! ```text
//! *Advance                 update: scan
//!                          when sees_enemy -> Assault(nearest_enemy)
//!     *March(steps)        starts with leg_length    update: march, steps -= 1
//!                          when steps == 0 -> Scout
//!      Scout               enter: take_cover         exit: leave_cover
//!                          finished -> March(leg_length)
//!         *Look(sector)    starts with 0             enter: turn_to(sector)   update: look
//!                          after 200 ms, if sector < 2 -> Look(sector + 1)
//!                          after 200 ms -> Report
//!          Report          enter: report
//!                          after 300 ms -> finished
//!
//!  Assault(enemy)          enter: engage(enemy)      exit: disengage
//!                          when is_shaken -> Regroup(40)
//!                          finished -> Advance
//!     *Flank(steps)        starts with 20            update: flank(enemy), steps -= 1
//!                          when steps == 0 -> Firefight
//!      Firefight           update: suppress(enemy)
//!                          finished -> claim(enemy), finished
//!         *Aim             update: aim
//!                          after 250 ms -> Fire(12)
//!          Fire(rounds)    update: shoot, rounds -= 1          exit: cease_fire
//!                          when is_enemy_down -> finished
//!                          when rounds == 0 -> Reload
//!          Reload          enter: reload
//!                          after 600 ms -> Aim
//!
//!  Regroup(calls)          update: rally, calls -= 1           exit: take_heart
//!                          when calls == 0 -> Advance
//! ```
//!
//! Updates, time, entering and leaving are as in [`guards`](crate::guards). When a machine
//! finishes, the level above takes its `finished` rule in the same update.
//!
//! The driver refreshes a squad's sensors just before each of its updates.

pub mod by_hand;
pub mod with_blocks;
pub mod with_statescript;

use crate::driver::Member;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard crowd.
pub const CHECKSUM: u64 = 0x186A_6542_C78B_7E53;

const FULL_MORALE: i32 = 200;
pub const LAST_SECTOR: u8 = 2;
pub const FLANK_STEPS: u16 = 20;
pub const MAGAZINE: u8 = 12;
pub const RALLY_CALLS: u16 = 40;

/// One squad's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    phase: u32,
    clock: u32,
    morale: i32,
    enemy_health: i32,
}

impl Context {
    /// Condition: an enemy is in sight.
    #[inline]
    pub fn sees_enemy(&self) -> bool {
        self.clock % 256 < 16
    }

    /// Condition: morale has run out.
    #[inline]
    pub fn is_shaken(&self) -> bool {
        self.morale <= 0
    }

    /// Condition: the enemy is beaten.
    #[inline]
    pub fn is_enemy_down(&self) -> bool {
        self.enemy_health <= 0
    }

    /// Condition, for the platoon: the gun has jammed.
    #[inline]
    pub fn is_jammed(&self) -> bool {
        self.phase.is_multiple_of(2)
    }

    /// The data of `Assault`.
    #[inline]
    pub fn nearest_enemy(&self) -> u16 {
        (self.clock / 256) as u16
    }

    /// The data of `March`, which is never zero.
    #[inline]
    pub fn leg_length(&self) -> u16 {
        20 + (self.phase % 32) as u16
    }

    /// Entry hook of `Look`.
    #[inline]
    pub fn turn_to(&mut self, sector: u8) {
        self.trace.record(1000 + u32::from(sector));
    }

    /// Entry hook of `Assault`.
    #[inline]
    pub fn engage(&mut self, enemy: u16) {
        self.enemy_health = 5 + i32::from(enemy % 32);
        self.trace.record(101);
    }

    /// Update hook of `Flank`.
    #[inline]
    pub fn flank(&mut self, enemy: u16) {
        self.trace.record(2000 + u32::from(enemy));
    }

    /// Update hook of `Firefight`.
    #[inline]
    pub fn suppress(&mut self, enemy: u16) {
        self.morale -= 1;
        self.trace.record(enemy.into());
    }

    /// Action when `Firefight` finishes.
    #[inline]
    pub fn claim(&mut self, enemy: u16) {
        self.trace.record(3000 + u32::from(enemy));
    }

    /// Update hook of `Fire`.
    #[inline]
    pub fn shoot(&mut self) {
        self.enemy_health -= 1;
        self.trace.record(103);
    }

    /// Exit hook of `Regroup`.
    #[inline]
    pub fn take_heart(&mut self) {
        self.morale = FULL_MORALE;
        self.trace.record(107);
    }

    hooks! {
        /// Update hook of `Advance`.
        scan = 109;
        /// Update hook of `March`.
        march = 113;
        /// Entry hook of `Scout`.
        take_cover = 127;
        /// Exit hook of `Scout`.
        leave_cover = 131;
        /// Update hook of `Look`.
        look = 137;
        /// Entry hook of `Report`.
        report = 139;
        /// Exit hook of `Assault`.
        disengage = 149;
        /// Update hook of `Aim`.
        aim = 151;
        /// Exit hook of `Fire`.
        cease_fire = 157;
        /// Entry hook of `Reload`.
        reload = 163;
        /// Update hook of `Regroup`.
        rally = 167;
        // Only the platoon has these.
        wade = 173;
        sit_down = 179;
        clear_jam = 181;
    }
}

impl Member for Context {
    type Event = ();

    fn random(rng: &mut Rng) -> Self {
        Self {
            phase: rng.below(8192),
            morale: 1 + rng.below(FULL_MORALE as u32) as i32,
            ..Self::default()
        }
    }

    /// An enemy shows itself for 16 frames in every 256.
    #[inline]
    fn sense(&mut self, frame: u32) {
        self.clock = frame.wrapping_add(self.phase);
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.morale as u64, self.enemy_health as u64])
    }
}
