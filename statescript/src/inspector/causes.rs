//! The transitions and wires that led to what is active. They are kept however much follows them.

use super::journal::{Cause, Change, Entry};
use crate::NodePath;
use crate::trace::Event;
use std::prelude::rust_2024::*;

/// A way through more choices than this keeps only its last rules.
const MAX_UNCLAIMED: usize = 8;

#[derive(Debug, Default)]
pub struct Causes {
    pub of_active: Vec<Cause>,
    /// What has happened in this call since the last state was entered, with its numbers.
    unclaimed: Vec<(u64, Entry)>,
}

impl Causes {
    pub fn begin_call(&mut self) {
        self.unclaimed.clear();
    }

    pub fn note(&mut self, number: u64, entry: Entry) {
        match entry.change {
            Change::Traced(Event::Transition(_) | Event::Wire(_)) => {
                // A wire that has started nothing by now has led to an action, or nowhere.
                let is_wire =
                    |entry: &Entry| matches!(entry.change, Change::Traced(Event::Wire(_)));
                self.unclaimed.retain(|(_, earlier)| !is_wire(earlier));
                if self.unclaimed.len() == MAX_UNCLAIMED {
                    self.unclaimed.remove(0);
                }
                self.unclaimed.reserve_exact(1);
                self.unclaimed.push((number, entry));
            }
            Change::Traced(Event::Enter(state)) => {
                self.forget(state);
                self.of_active.reserve_exact(self.unclaimed.len());
                let claimed = self.unclaimed.drain(..);
                self.of_active.extend(claimed.map(|(number, entry)| Cause {
                    state,
                    number,
                    entry,
                }));
            }
            Change::Traced(Event::Exit(state, _)) | Change::Missing(state) => self.forget(state),
            _ => {}
        }
    }

    fn forget(&mut self, state: NodePath) {
        self.of_active.retain(|cause| cause.state != state);
    }
}
