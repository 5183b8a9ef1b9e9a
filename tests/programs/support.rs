//! What several programs share.

use core::time::Duration;
use statescript::{Done, prelude::*};

pub const COMPLETED: Step<Done> = Step::Finished(Done::Done);

pub const fn ms(n: u64) -> Duration {
    Duration::from_millis(n)
}

pub const fn secs(n: u64) -> Duration {
    Duration::from_secs(n)
}

/// Effects, in the order in which they happened.
#[derive(Clone, Default)]
pub struct Log(Vec<String>);

impl Log {
    pub fn push(&mut self, entry: impl Into<String>) {
        self.0.push(entry.into());
    }

    /// The entries since the last call.
    pub fn take(&mut self) -> Vec<String> {
        core::mem::take(&mut self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Logs its own entry and exit, and never finishes.
#[derive(State)]
pub struct Effect(pub &'static str);

impl Behavior<Log> for Effect {
    fn on_enter(&mut self, log: &mut Log, _: &mut ThisNode<Self>) {
        log.push(format!("+{}", self.0));
    }

    fn on_exit(&mut self, log: &mut Log, reason: Reason) {
        log.push(format!("-{} {reason:?}", self.0));
    }
}

/// An [`Effect`] that leaves out the reason.
#[derive(State, Clone)]
pub struct Spy(pub &'static str);

impl Behavior<Log> for Spy {
    fn on_enter(&mut self, log: &mut Log, _: &mut ThisNode<Self>) {
        log.push(format!("+{}", self.0));
    }

    fn on_exit(&mut self, log: &mut Log, _: Reason) {
        log.push(format!("-{}", self.0));
    }
}
