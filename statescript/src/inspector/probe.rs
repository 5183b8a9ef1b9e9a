//! The game's side of the inspector.

use super::causes::Causes;
use super::journal::{
    Active, Change, Entry, Instance, Journal, Log, PANIC_PATIENCE, PATIENCE_STEP, Since, Time,
};
use crate::trace::{Call, Event};
use crate::{Info, NodePath, Status, Tracer};
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// The [`Tracer`] that shows one instance in an [`Inspector`](super::Inspector).
///
/// Keep it beside its instance, and pass it to `traced(..)` on every call. It waits for the
/// browser only in a panic, and is harmless once the inspector is gone.
///
/// It needs the `inspector` feature.
#[derive(Debug)]
#[must_use = "the instance is listed only until its probe is dropped"]
pub struct Probe {
    instance: Arc<Instance>,
    item: Option<&'static Info>,
    status: Status,
    clock: Time,
    call: Call,
    /// How much of this call's step the clock has yet to pass.
    time_to_pass: Duration,
    /// Whether the instance is known to run in this call, as it does after an automatic start.
    runs: bool,
    /// A state is here once for each of its instances, oldest first.
    active: Vec<Active>,
    causes: Causes,
    /// How many entries there have been.
    noted: u64,
    /// The states that this call has not yet confirmed, while it reports all that is active.
    unconfirmed: Vec<NodePath>,
    /// Whether the probe has yet to learn what is active.
    is_new: bool,
    /// Entries that the server does not have yet.
    pending: Log,
    has_news: bool,
}

impl Probe {
    pub(super) fn new(name: String) -> Self {
        Self {
            instance: Arc::new(Instance::new(name)),
            item: None,
            status: Status::Ready,
            clock: 0,
            call: Call::Start,
            time_to_pass: Duration::ZERO,
            runs: false,
            active: Vec::new(),
            causes: Causes::default(),
            noted: 0,
            unconfirmed: Vec::new(),
            is_new: true,
            pending: Log::default(),
            has_news: false,
        }
    }

    pub(super) fn instance(&self) -> &Arc<Instance> {
        &self.instance
    }

    fn pass_time(&mut self, dt: Duration) {
        self.time_to_pass = self.time_to_pass.saturating_sub(dt);
        let step = Time::try_from(dt.as_nanos()).unwrap_or(Time::MAX);
        self.clock = self.clock.saturating_add(step);
    }

    /// Makes `state` inactive, and says since when it was active.
    fn deactivate(&mut self, state: NodePath) -> Option<Since> {
        let place = self
            .active
            .iter()
            .position(|active| active.state == state)?;
        Some(self.active.remove(place).since)
    }

    /// Makes `state` active. If it seemed to be so already, and cannot be twice, says since when.
    fn activate(&mut self, state: NodePath, since: Since) -> Option<Since> {
        let is_boxed = || self.item.is_none_or(|item| !item.is(state.root()));
        let is_pooled = || state.nodes().any(|node| node.pool().is_some());
        let is_known = self.active.iter().any(|active| active.state == state);
        let before = if is_known && !is_boxed() && !is_pooled() {
            self.deactivate(state)
        } else {
            None
        };
        self.active.push(Active { state, since });
        before
    }

    fn note(&mut self, change: Change) {
        let time = self.clock;
        let before = match change {
            Change::Traced(Event::Enter(state)) => self.activate(state, Since::Entered(time)),
            Change::Found(state) => self.activate(state, Since::Found(time)),
            Change::Traced(Event::Exit(state, _)) | Change::Missing(state) => {
                self.deactivate(state)
            }
            Change::Traced(_) | Change::Panic => None,
        };
        let entry = Entry {
            time,
            call: self.call,
            change,
            before,
        };
        self.causes.note(self.noted, entry);
        self.noted += 1;
        self.pending.push(entry, self.instance.is_watched());
        self.has_news = true;
    }

    fn end_unconfirmed(&mut self) {
        while let Some(state) = self.unconfirmed.pop() {
            self.note(Change::Missing(state));
        }
    }

    /// Hands the news to the server. If that is reading just now, they wait for the next call.
    fn publish(&mut self) {
        if let Some(mut journal) = Arc::clone(&self.instance).try_write() {
            self.write(&mut journal);
        }
    }

    /// Hands over the news when there may be no next call. In a panic the process may be about to
    /// end, so a page that shows the instance is given time to fetch them.
    fn publish_last(&mut self) {
        if self.has_news {
            self.write(&mut Arc::clone(&self.instance).read());
        }
        if thread::panicking() {
            let began = Instant::now();
            while self.instance.is_awaited(PANIC_PATIENCE) && began.elapsed() < PANIC_PATIENCE {
                thread::sleep(PATIENCE_STEP);
            }
        }
    }

    fn write(&mut self, journal: &mut Journal) {
        let watched = self.instance.is_watched();
        let same_item = journal.item.zip(self.item).is_some_and(|(a, b)| a.is(b));
        if !same_item {
            journal.log.keep_latest(0);
        }
        journal.item = self.item;
        journal.status = self.status;
        journal.active.clone_from(&self.active);
        journal.causes.clear();
        journal.causes.reserve_exact(self.causes.of_active.len());
        journal.causes.extend(&self.causes.of_active);
        journal
            .log
            .append(std::mem::take(&mut self.pending), watched);
        self.has_news = false;
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.publish_last();
        self.instance.set_gone();
    }
}

impl Tracer for Probe {
    fn on_call(&mut self, item: &'static Info, call: Call) {
        if !self.item.replace(item).is_some_and(|last| last.is(item)) {
            self.active.clear();
            self.causes.of_active.clear();
            self.pending.keep_latest(0);
            self.is_new = true;
            self.has_news = true;
        }
        self.unconfirmed.clear();
        self.causes.begin_call();
        self.call = call;
        self.time_to_pass = call.dt();
        self.runs = self.status == Status::Running;
        if self.runs && !matches!(call, Call::Advance(_)) {
            self.pass_time(call.dt());
        }
    }

    fn __on_slice(&mut self, dt: Duration) {
        if self.runs {
            self.pass_time(dt.min(self.time_to_pass));
        }
    }

    fn __on_unwind(&mut self) {
        self.end_unconfirmed();
        self.note(Change::Panic);
        self.instance.set_clock(self.clock);
        self.publish_last();
    }

    fn wants_active(&mut self) -> bool {
        let wants = std::mem::take(&mut self.is_new) || self.instance.is_watched();
        if wants {
            let states = self.active.iter().map(|active| active.state);
            self.unconfirmed.extend(states);
        }
        wants
    }

    fn on_active(&mut self, state: NodePath) {
        match self.unconfirmed.iter().position(|&known| known == state) {
            Some(place) => _ = self.unconfirmed.remove(place),
            None => self.note(Change::Found(state)),
        }
    }

    fn on_event(&mut self, event: Event) {
        self.end_unconfirmed();
        self.runs = true;
        self.note(Change::Traced(event));
    }

    fn on_return(&mut self, status: Status) {
        self.end_unconfirmed();
        // An automatic start comes before its update's step.
        if status == Status::Running && !self.time_to_pass.is_zero() {
            self.pass_time(self.time_to_pass);
        }
        if status != self.status {
            self.status = status;
            self.has_news = true;
        }
        self.instance.set_clock(self.clock);
        if self.has_news {
            self.publish();
        }
    }
}
