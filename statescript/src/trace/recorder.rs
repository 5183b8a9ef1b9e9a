//! A ring of the latest events.

use super::{Call, Event, Tracer};
use crate::Info;
use core::fmt;
use core::time::Duration;

/// An event, and when it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The sum of the steps that the recorder has seen, this call's included.
    pub time: Duration,
    /// The call that it happened in.
    pub call: Call,
    /// What happened.
    pub event: Event,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, millis) = (self.time.as_secs(), self.time.subsec_millis());
        write!(
            f,
            "{seconds:>4}.{millis:03}s {:<7} {}",
            self.call, self.event
        )
    }
}

/// A [`Tracer`] that keeps the last `N` events, with no heap. It displays as a timeline.
#[derive(Clone, Debug)]
pub struct Recorder<const N: usize> {
    ring: [Option<Record>; N],
    /// The slot to write next, which is the oldest once the ring is full.
    next: usize,
    dropped: u64,
    time: Duration,
    call: Call,
}

impl<const N: usize> Recorder<N> {
    /// An empty recorder, at time zero.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            ring: [None; N],
            next: 0,
            dropped: 0,
            time: Duration::ZERO,
            call: Call::Start,
        }
    }

    /// What it holds, oldest first.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &Record> + Clone {
        let (newer, older) = self.ring.split_at(self.next);
        older.iter().chain(newer).flatten()
    }

    /// How many events have made way for newer ones.
    #[must_use]
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Forgets its events, and that any were dropped. Its clock runs on.
    pub fn clear(&mut self) {
        self.ring.fill(None);
        self.dropped = 0;
    }
}

impl<const N: usize> Default for Recorder<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Tracer for Recorder<N> {
    fn on_call(&mut self, _: &'static Info, call: Call) {
        self.time = self.time.saturating_add(call.dt());
        self.call = call;
    }

    fn on_event(&mut self, event: Event) {
        let record = Record {
            time: self.time,
            call: self.call,
            event,
        };
        let slot = self.ring.get_mut(self.next);
        if slot.is_none_or(|slot| slot.replace(record).is_some()) {
            self.dropped += 1;
        }
        self.next = if self.next + 1 < N { self.next + 1 } else { 0 };
    }
}

impl<const N: usize> fmt::Display for Recorder<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.dropped > 0 {
            writeln!(f, "({} earlier dropped)", self.dropped)?;
        }
        self.records()
            .try_for_each(|record| writeln!(f, "{record}"))
    }
}
