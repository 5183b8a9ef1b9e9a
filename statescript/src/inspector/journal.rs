//! What a probe hands over to the server: an instance's active states and its latest changes.

use crate::trace::{Call, Event};
use crate::{Info, NodePath, Status};
use std::collections::VecDeque;
use std::prelude::rust_2024::*;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How many entries an instance keeps while a page shows it, and while none does.
const WATCHED_ENTRIES: usize = 1024;
const UNWATCHED_ENTRIES: usize = 16;

/// How long an instance counts as watched after a page last asked about it.
const WATCH_LEASE: Duration = Duration::from_secs(10);

/// How long a game that panics waits for a page to fetch its last entries. A tab in the
/// background asks once a second, and it takes a second request to know that they arrived.
pub const PANIC_PATIENCE: Duration = Duration::from_millis(2500);
pub const PATIENCE_STEP: Duration = Duration::from_millis(10);

/// Nanoseconds of the instance's own time, which is the sum of its steps.
pub type Time = u64;

#[derive(Clone, Copy, Debug)]
pub struct Active {
    pub state: NodePath,
    pub since: Since,
}

#[derive(Clone, Copy, Debug)]
pub enum Since {
    Entered(Time),
    /// It was entered out of the probe's sight, and first seen at this time.
    Found(Time),
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Traced(Event),
    /// The state is active, though the probe did not see it enter.
    Found(NodePath),
    /// The state is not active, though the probe did not see it exit.
    Missing(NodePath),
    /// The call panicked.
    Panic,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub time: Time,
    pub call: Call,
    pub change: Change,
    /// Since when the state was active before the change. With it the page can step backwards.
    pub before: Option<Since>,
}

/// A transition or a wire that led to a state which is still active.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub state: NodePath,
    /// The entry's number in the log.
    pub number: u64,
    pub entry: Entry,
}

/// The latest entries, numbered from the first that there ever was.
#[derive(Debug, Default)]
pub struct Log {
    entries: VecDeque<Entry>,
    /// How many have made way, which is the number of the oldest.
    dropped: u64,
}

impl Log {
    pub fn push(&mut self, entry: Entry, watched: bool) {
        let room = if watched {
            WATCHED_ENTRIES
        } else {
            UNWATCHED_ENTRIES
        };
        self.keep_latest(room - 1);
        self.entries.push_back(entry);
    }

    pub fn append(&mut self, newer: Self, watched: bool) {
        if newer.dropped > 0 {
            self.keep_latest(0);
            self.dropped += newer.dropped;
        }
        for entry in newer.entries {
            self.push(entry, watched);
        }
    }

    pub fn keep_latest(&mut self, count: usize) {
        let excess = self.entries.len().saturating_sub(count);
        self.entries.drain(..excess);
        self.dropped += excess as u64;
    }

    /// Gives back the room that only a watched instance needs.
    fn shrink(&mut self) {
        self.keep_latest(UNWATCHED_ENTRIES);
        self.entries.shrink_to(UNWATCHED_ENTRIES);
    }

    /// The entries numbered `first` and up, and how many of those are no longer kept.
    pub fn starting_at(&self, first: u64) -> (Vec<Entry>, u64) {
        let skipped = usize::try_from(first.saturating_sub(self.dropped)).unwrap_or(usize::MAX);
        let kept = self.entries.iter().skip(skipped).copied().collect();
        (kept, self.dropped.saturating_sub(first))
    }

    /// The number that the next entry will have.
    pub fn next_number(&self) -> u64 {
        self.dropped + self.entries.len() as u64
    }
}

#[derive(Debug, Default)]
pub struct Journal {
    /// `None` until the first traced call.
    pub item: Option<&'static Info>,
    pub status: Status,
    pub active: Vec<Active>,
    pub causes: Vec<Cause>,
    pub log: Log,
    last_asked: Option<Instant>,
    /// The number of the first entry that the page which asked last did not have.
    received: u64,
}

/// The part of a probe that the server reads.
#[derive(Debug, Default)]
pub struct Instance {
    pub name: String,
    clock: AtomicU64,
    watched: AtomicBool,
    gone: AtomicBool,
    journal: Mutex<Journal>,
}

impl Instance {
    pub fn new(name: String) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    pub fn now(&self) -> Time {
        self.clock.load(Ordering::Relaxed)
    }

    pub fn set_clock(&self, time: Time) {
        self.clock.store(time, Ordering::Relaxed);
    }

    pub fn is_watched(&self) -> bool {
        self.watched.load(Ordering::Relaxed)
    }

    /// Whether its probe was dropped.
    pub fn is_gone(&self) -> bool {
        self.gone.load(Ordering::Acquire)
    }

    pub fn set_gone(&self) {
        self.gone.store(true, Ordering::Release);
    }

    /// Whether a page that has asked within `patience` has yet to get the latest entries.
    pub fn is_awaited(&self, patience: Duration) -> bool {
        self.is_watched() && {
            let journal = self.read();
            journal.received < journal.log.next_number()
                && journal
                    .last_asked
                    .is_some_and(|then| then.elapsed() < patience)
        }
    }

    /// For the game, which never waits.
    pub fn try_write(&self) -> Option<MutexGuard<'_, Journal>> {
        self.journal.try_lock().ok()
    }

    /// For the server, which should let go soon.
    pub fn read(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads for a page that shows this instance, and has the entries before number `received`.
    pub fn watch(&self, now: Instant, received: u64) -> MutexGuard<'_, Journal> {
        let mut journal = self.read();
        journal.last_asked = Some(now);
        journal.received = received;
        self.watched.store(true, Ordering::Relaxed);
        journal
    }

    /// Goes back to costing little if no page has asked for a while.
    pub fn expire_watch(&self, now: Instant) {
        if !self.is_watched() {
            return;
        }
        let mut journal = self.read();
        if journal
            .last_asked
            .is_none_or(|then| now - then > WATCH_LEASE)
        {
            self.watched.store(false, Ordering::Relaxed);
            journal.log.shrink();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watch_ends_when_its_page_stops_asking() {
        let (instance, asked) = (Instance::default(), Instant::now());
        drop(instance.watch(asked, 0));
        instance.expire_watch(asked + WATCH_LEASE);
        assert!(instance.is_watched());
        instance.expire_watch(asked + 2 * WATCH_LEASE);
        assert!(!instance.is_watched());
    }
}
