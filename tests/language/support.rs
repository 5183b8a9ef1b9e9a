//! A context that records what happens, and a state that reports to it.

use core::fmt::Display;
use core::time::Duration;
use statescript::prelude::*;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Default)]
pub struct Log(Vec<String>);

impl Log {
    pub fn note(&mut self, entry: impl Display) {
        self.0.push(entry.to_string());
    }

    /// The entries since the last call, with a space between them.
    pub fn take(&mut self) -> String {
        core::mem::take(&mut self.0).join(" ")
    }
}

/// Notes `+name` on entry and `-name:Reason` on exit.
#[derive(State)]
pub struct Noted(pub &'static str);

impl Behavior<Log> for Noted {
    fn on_enter(&mut self, log: &mut Log, _: &mut ThisNode<Self>) {
        log.note(format_args!("+{}", self.0));
    }

    fn on_exit(&mut self, log: &mut Log, reason: Reason) {
        log.note(format_args!("-{}:{reason:?}", self.0));
    }
}
