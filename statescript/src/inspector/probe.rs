//! The game's side of the inspector.

use super::journal::{Active, Change, Entry, Instance, Log, Since, Time};
use crate::trace::{Call, Event};
use crate::{Info, NodePath, Status, Tracer};
use std::prelude::rust_2024::*;
use std::sync::Arc;

/// The [`Tracer`] that shows one instance in an [`Inspector`](super::Inspector).
///
/// Keep it beside its instance, and pass it to `traced(..)` on every call. It never waits for the
/// server or the browser, and is harmless once the inspector is gone.
#[derive(Debug)]
#[must_use = "the instance is listed only until its probe is dropped"]
pub struct Probe {
    instance: Arc<Instance>,
    item: Option<&'static Info>,
    status: Status,
    clock: Time,
    call: Call,
    active: Vec<Active>,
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
            active: Vec::new(),
            unconfirmed: Vec::new(),
            is_new: true,
            pending: Log::default(),
            has_news: false,
        }
    }

    pub(super) fn instance(&self) -> &Arc<Instance> {
        &self.instance
    }

    fn pass_time(&mut self) {
        let step = Time::try_from(self.call.dt().as_nanos()).unwrap_or(Time::MAX);
        self.clock = self.clock.saturating_add(step);
    }

    /// Makes `state` active or inactive, and says since when it was active before.
    fn set_active(&mut self, state: NodePath, since: Option<Since>) -> Option<Since> {
        let place = self.active.iter().position(|active| active.state == state);
        let before = place.map(|place| self.active.remove(place).since);
        self.active
            .extend(since.map(|since| Active { state, since }));
        before
    }

    fn note(&mut self, change: Change) {
        let time = self.clock;
        let before = match change {
            Change::Traced(Event::Enter(state)) => {
                self.set_active(state, Some(Since::Entered(time)))
            }
            Change::Found(state) => self.set_active(state, Some(Since::Found(time))),
            Change::Traced(Event::Exit(state, _)) | Change::Missing(state) => {
                self.set_active(state, None)
            }
            Change::Traced(_) => None,
        };
        let entry = Entry {
            time,
            call: self.call,
            change,
            before,
        };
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
        let Some(mut journal) = self.instance.try_write() else {
            return;
        };
        let watched = self.instance.is_watched();
        let same_item = journal.item.zip(self.item).is_some_and(|(a, b)| a.is(b));
        if !same_item {
            journal.log.keep_latest(0);
        }
        journal.item = self.item;
        journal.status = self.status;
        journal.active.clone_from(&self.active);
        journal
            .log
            .append(std::mem::take(&mut self.pending), watched);
        self.has_news = false;
    }
}

impl Tracer for Probe {
    fn on_call(&mut self, item: &'static Info, call: Call) {
        if !self.item.replace(item).is_some_and(|last| last.is(item)) {
            self.active.clear();
            self.pending.keep_latest(0);
            self.is_new = true;
            self.has_news = true;
        }
        self.unconfirmed.clear();
        self.call = call;
        if self.status == Status::Running {
            self.pass_time();
        }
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
        self.note(Change::Traced(event));
    }

    fn on_return(&mut self, status: Status) {
        self.end_unconfirmed();
        if status != self.status {
            // An automatic start comes before its update's step.
            if status == Status::Running {
                self.pass_time();
            }
            self.status = status;
            self.has_news = true;
        }
        self.instance.set_clock(self.clock);
        if self.has_news {
            self.publish();
        }
    }
}
