//! Which states of a machine are inside which, as saves and replicas need it.
//!
//! States go by their index in the state enum, in which a block's contents follow it.

use crate::engine::Branch;
use core::iter;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub state: u16,
    /// The index after the last state inside it.
    pub end: u16,
    pub is_parallel: bool,
}

/// A machine with no blocks has no branches.
#[derive(Clone, Copy)]
pub struct Hierarchy(pub &'static [Branch]);

impl Hierarchy {
    pub const FLAT: Self = Self(&[]);

    pub(crate) const fn is_flat(self) -> bool {
        self.0.is_empty()
    }

    /// The state, if it is a block.
    #[inline]
    pub(crate) const fn block(self, state: u16) -> Option<Block> {
        if state as usize >= self.0.len() || self.0[state as usize].last == state {
            return None;
        }
        let branch = &self.0[state as usize];
        Some(Block {
            state,
            end: branch.last + 1,
            is_parallel: branch.is_parallel,
        })
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = Block> {
        (0..self.0.len() as u16).filter_map(move |state| self.block(state))
    }

    /// The state's index among the blocks, if it is one.
    pub(crate) fn position(self, state: u16) -> Option<usize> {
        self.block(state)?;
        self.blocks().position(|block| block.state == state)
    }

    /// The index after the state and all that is inside it.
    pub(crate) const fn after(self, state: u16) -> u16 {
        match self.block(state) {
            Some(block) => block.end,
            None => state + 1,
        }
    }

    /// The states directly inside `block`.
    pub(crate) fn children(self, block: Block) -> impl Iterator<Item = u16> {
        let next = move |&child: &u16| Some(self.after(child)).filter(|&next| next < block.end);
        iter::successors(Some(block.state + 1), next)
    }

    #[inline]
    pub(crate) fn parent(self, state: u16) -> Option<u16> {
        self.0.get(usize::from(state))?.parent
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_parallel(self, state: u16) -> bool {
        self.block(state).is_some_and(|block| block.is_parallel)
    }
}
