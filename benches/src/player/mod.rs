//! A flat, event-driven machine: the classic CD player.
//!
//! The initial state is `Empty`. Guards and actions are [`Context`] methods.
//!
//! | Source    | Event                   | Guard                | Action                  | Target    |
//! |-----------|-------------------------|----------------------|-------------------------|-----------|
//! | `Empty`   | `OpenClose`             |                      | `open_drawer`           | `Open`    |
//! | `Empty`   | `CdDetected { tracks }` | `is_playable(tracks)`| `store_cd_info(tracks)` | `Stopped` |
//! | `Open`    | `OpenClose`             |                      | `close_drawer`          | `Empty`   |
//! | `Stopped` | `Play`                  |                      | `start_playback`        | `Playing` |
//! | `Stopped` | `OpenClose`             |                      | `open_drawer`           | `Open`    |
//! | `Stopped` | `Stop`                  |                      | `stopped_again`         | `Stopped` |
//! | `Playing` | `Stop`                  |                      | `stop_playback`         | `Stopped` |
//! | `Playing` | `Pause`                 |                      | `pause_playback`        | `Paused`  |
//! | `Playing` | `OpenClose`             |                      | `stop_and_open`         | `Open`    |
//! | `Paused`  | `EndPause`              |                      | `resume_playback`       | `Playing` |
//! | `Paused`  | `Stop`                  |                      | `stop_playback`         | `Stopped` |
//! | `Paused`  | `OpenClose`             |                      | `stop_and_open`         | `Open`    |
//!
//! `Playing` has the entry hook `enter_playing` and the exit hook
//! `exit_playing`; no other state has hooks. A transition runs the source's
//! exit hook, then its action, then the target's entry hook. An event with no
//! matching row, or whose guard fails, is ignored.

pub mod by_hand;
pub mod with_rust_fsm;
pub mod with_smlang;
pub mod with_statescript;
pub mod with_statig;

use crate::driver::Listener;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard events.
pub const CHECKSUM: u64 = 0xFA05_17D4_9C68_339F;

/// An input to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The play button.
    Play,
    /// The pause button, released.
    EndPause,
    /// The stop button.
    Stop,
    /// The pause button, pressed.
    Pause,
    /// The drawer button.
    OpenClose,
    /// The drive found a disc.
    CdDetected {
        /// The number of tracks; zero for a blank disc.
        tracks: u8,
    },
}

/// The player's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    tracks_seen: u32,
    plays: u32,
}

impl Context {
    /// Guard: the disc has at least one track.
    #[inline]
    pub fn is_playable(&self, tracks: u8) -> bool {
        tracks > 0
    }

    /// Action on accepting a disc.
    #[inline]
    pub fn store_cd_info(&mut self, tracks: u8) {
        self.tracks_seen = self.tracks_seen.wrapping_add(u32::from(tracks));
        self.trace.record(101);
    }

    /// Entry hook of `Playing`.
    #[inline]
    pub fn enter_playing(&mut self) {
        self.plays = self.plays.wrapping_add(1);
        self.trace.record(103);
    }

    hooks! {
        /// Exit hook of `Playing`.
        exit_playing = 107;
        /// Action on opening an idle player.
        open_drawer = 109;
        /// Action on closing the drawer.
        close_drawer = 113;
        /// Action on starting a disc.
        start_playback = 127;
        /// Action on stopping a stopped player.
        stopped_again = 131;
        /// Action on stopping a disc.
        stop_playback = 137;
        /// Action on pausing.
        pause_playback = 139;
        /// Action on resuming.
        resume_playback = 149;
        /// Action on opening a busy player.
        stop_and_open = 151;
    }
}

impl Listener for Context {
    type Event = Event;

    /// About 80% of them cause a transition.
    fn random_events(rng: &mut Rng, count: usize) -> Vec<Event> {
        let mut state = State::Empty;
        let mut events = Vec::with_capacity(count);
        let mut want_valid = true;
        while events.len() < count {
            let event = random_event(rng);
            let next = state.after(event);
            if next.is_some() == want_valid {
                events.push(event);
                state = next.unwrap_or(state);
                want_valid = rng.below(5) != 0;
            }
        }
        events
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.tracks_seen.into(), self.plays.into()])
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Empty,
    Open,
    Stopped,
    Playing,
    Paused,
}

impl State {
    /// The table without its effects. Asking the baseline instead would give its `send` a second
    /// call site, which can stop it from being inlined into the driver.
    fn after(self, event: Event) -> Option<Self> {
        Some(match (self, event) {
            (Self::Open, Event::OpenClose) => Self::Empty,
            (_, Event::OpenClose) => Self::Open,
            (Self::Empty, Event::CdDetected { tracks: 1.. })
            | (Self::Stopped | Self::Playing | Self::Paused, Event::Stop) => Self::Stopped,
            (Self::Stopped, Event::Play) | (Self::Paused, Event::EndPause) => Self::Playing,
            (Self::Playing, Event::Pause) => Self::Paused,
            _ => return None,
        })
    }
}

fn random_event(rng: &mut Rng) -> Event {
    match rng.below(6) {
        0 => Event::Play,
        1 => Event::EndPause,
        2 => Event::Stop,
        3 => Event::Pause,
        4 => Event::OpenClose,
        _ => Event::CdDetected {
            tracks: rng.below(12) as u8,
        },
    }
}
