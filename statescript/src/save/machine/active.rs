//! Works out which blocks are active from the leaves in a save, and refuses an impossible set.
//!
//! Only the leaves decide, so a patch may move them into or out of blocks.

use crate::hierarchy::Hierarchy;
use crate::replica::private::Ledger;
use serde::de::Error;

/// What a load has found out about a state.
#[derive(Clone, Copy, Default)]
pub struct Note {
    pub(super) is_active: bool,
    pub(super) is_kept: bool,
}

/// What it has found out about a block besides.
#[derive(Clone, Copy, Default)]
pub struct BlockNote {
    choice: Option<Choice>,
    pub(super) is_saved: bool,
    pub(super) elapsed: Option<u64>,
    pub(super) ledger: Option<Ledger>,
}

/// Room for the notes on a machine with this many states and blocks.
pub struct Notes<const STATES: usize, const BLOCKS: usize>([Note; STATES], [BlockNote; BLOCKS]);

pub trait AnyNotes {
    fn blank() -> Self;

    fn split(&mut self) -> (&mut [Note], &mut [BlockNote]);
}

impl<const STATES: usize, const BLOCKS: usize> AnyNotes for Notes<STATES, BLOCKS> {
    fn blank() -> Self {
        Self([Note::default(); STATES], [BlockNote::default(); BLOCKS])
    }

    fn split(&mut self) -> (&mut [Note], &mut [BlockNote]) {
        (&mut self.0, &mut self.1)
    }
}

/// The child that a block or the machine has to be in, because of a state in the save.
#[derive(Clone, Copy)]
struct Choice {
    child: u16,
    because_of: u16,
}

pub(super) struct ActiveSet<'a> {
    pub names: &'static [&'static str],
    pub hierarchy: Hierarchy,
    pub states: &'a mut [Note],
    pub blocks: &'a mut [BlockNote],
    top: Option<Choice>,
}

impl<'a> ActiveSet<'a> {
    pub const fn new(
        names: &'static [&'static str],
        hierarchy: Hierarchy,
        (states, blocks): (&'a mut [Note], &'a mut [BlockNote]),
    ) -> Self {
        Self {
            names,
            hierarchy,
            states,
            blocks,
            top: None,
        }
    }

    pub fn name(&self, state: u16) -> &'static str {
        self.names[usize::from(state)]
    }

    pub fn has(&self, state: u16) -> bool {
        self.states[usize::from(state)].is_active
    }

    /// Adds a state and the blocks around it.
    pub fn insert<E: Error>(&mut self, state: u16) -> Result<(), E> {
        if self.has(state) && self.hierarchy.block(state).is_none() {
            return Err(E::duplicate_field(self.name(state)));
        }
        let mut child = state;
        loop {
            self.states[usize::from(child)].is_active = true;
            let parent = self.hierarchy.parent(child);
            let choice = match parent.and_then(|block| self.hierarchy.position(block)) {
                _ if parent.is_some_and(|block| self.hierarchy.is_parallel(block)) => None,
                Some(index) => Some(&mut self.blocks[index].choice),
                None => Some(&mut self.top),
            };
            let because_of = state;
            if let Some(choice) = choice
                && let earlier = *choice.get_or_insert(Choice { child, because_of })
                && earlier.child != child
            {
                return Err(self.conflict(earlier.because_of, state));
            }
            match parent {
                Some(block) => child = block,
                None => return Ok(()),
            }
        }
    }

    fn conflict<E: Error>(&self, first: u16, second: u16) -> E {
        let (first, second) = (self.name(first), self.name(second));
        if self.hierarchy.is_flat() {
            E::custom(format_args!(
                "a machine has one current state, and the save has both `{first}` and `{second}`"
            ))
        } else {
            E::custom(format_args!(
                "`{first}` and `{second}` cannot be active together"
            ))
        }
    }

    /// Checks what can only be known once all of the save has been read.
    pub fn check<E: Error>(&self) -> Result<(), E> {
        let is_both = |note: &Note| note.is_active && note.is_kept;
        if let Some(state) = self.states.iter().position(is_both) {
            return Err(E::custom(format_args!(
                "`{}` is saved both as current and as kept",
                self.names[state]
            )));
        }
        for (block, note) in self.hierarchy.blocks().zip(&*self.blocks) {
            let empty = if block.is_parallel {
                (self.hierarchy.children(block)).find(|&region| !self.has(region))
            } else {
                note.choice.is_none().then_some(block.state)
            };
            if let Some(empty) = empty.filter(|_| self.has(block.state)) {
                return Err(E::custom(format_args!(
                    "`{}` has to be active, but the save has no active state for it",
                    self.name(empty)
                )));
            }
        }
        Ok(())
    }
}
