//! The sets of states that a replicated machine can be in.

use super::error::ReplicaError;
use super::level::{Level, Levels};
use super::packet::{HEADER_LEN, Replica};
use crate::Status;
use crate::engine::Message;
use crate::hierarchy::Hierarchy;

pub struct Shape {
    pub(super) fingerprint: u32,
    is_timed: bool,
    /// For each state, its shape if it is a replicated machine.
    states: &'static [Option<&'static Shape>],
    pub(super) blocks: Hierarchy,
    /// The most bytes that its levels take.
    most_bytes: usize,
}

impl Shape {
    /// `own_hash` covers the machine's own definition, to which this adds those nested in it.
    #[must_use]
    pub const fn new(
        name: &str,
        own_hash: u32,
        is_timed: bool,
        states: &'static [Option<&'static Shape>],
        blocks: Hierarchy,
    ) -> Self {
        let mut shape = Self {
            fingerprint: own_hash,
            is_timed,
            states,
            blocks,
            most_bytes: 0,
        };
        let mut index = 0;
        while index < states.len() {
            if let Some(nested) = states[index] {
                shape.fingerprint = mix(mix(shape.fingerprint, index as u32), nested.fingerprint);
            }
            index += 1;
        }
        shape.most_bytes = shape.most_bytes_among(0, states.len() as u16, false);
        if HEADER_LEN + shape.most_bytes > Replica::MAX_LEN {
            let (what, problem) = if blocks.is_flat() {
                (
                    "the replicated machines in ",
                    " nest too deeply for a `Replica`, which holds 12 levels, or 5 timed ones: remove `replicated` from the innermost, or `timed` from some",
                )
            } else {
                (
                    "the blocks and replicated machines in ",
                    " can have more levels active than a `Replica` holds, which is 12, or 5 timed ones: remove `timed`, or move some blocks into a machine that is replicated by itself",
                )
            };
            Message::new().text(what).code(name).text(problem).fail();
        }
        shape
    }

    /// The most bytes for the siblings from `state` to `end`, and the level that chooses among them.
    const fn most_bytes_among(&self, mut state: u16, end: u16, are_regions: bool) -> usize {
        let mut below = 0;
        while state < end {
            let own = match (self.blocks.block(state), self.states[state as usize]) {
                (Some(block), _) => self.most_bytes_among(state + 1, block.end, block.is_parallel),
                (None, Some(nested)) => nested.most_bytes,
                (None, None) => 0,
            };
            if are_regions {
                below += own;
            } else if own > below {
                below = own;
            }
            state = self.blocks.after(state);
        }
        if are_regions {
            below
        } else {
            below + Level::encoded_len(self.is_timed)
        }
    }

    /// The shape of the state with this index, if it is a replicated machine.
    #[inline]
    pub(super) fn nested(&self, state: u16) -> Option<&'static Self> {
        *self.states.get(usize::from(state))?
    }

    /// Whether a machine of this shape could have given `replica`.
    pub(super) fn check(&self, replica: &Replica) -> Result<(), ReplicaError> {
        let (expected, found) = (self.fingerprint, replica.fingerprint());
        if expected != found {
            return Err(ReplicaError::DifferentFingerprint { expected, found });
        }
        let mut levels = replica.levels();
        if self.take(&mut levels) && levels.next().is_none() {
            Ok(())
        } else {
            Err(ReplicaError::Malformed)
        }
    }

    /// Takes the levels of one such machine, and returns whether they fit it.
    pub(super) fn take(&self, levels: &mut Levels) -> bool {
        (levels.next())
            .is_some_and(|level| level.state.is_none() || self.take_below(level, None, levels))
    }

    /// Likewise for what follows the `level` of `block`, or of the machine.
    fn take_below(&self, level: Level, block: Option<u16>, levels: &mut Levels) -> bool {
        level.state.is_some_and(|state| {
            usize::from(state) < self.states.len()
                && self.blocks.parent(state) == block
                && level.time.is_some() == self.is_timed
                && self.take_inside(state, level.status, levels)
        })
    }

    fn take_inside(&self, state: u16, status: Status, levels: &mut Levels) -> bool {
        match self.blocks.block(state) {
            None => self.nested(state).is_none_or(|nested| nested.take(levels)),
            Some(block) if block.is_parallel => {
                (self.blocks.children(block)).all(|region| self.take_inside(region, status, levels))
            }
            Some(_) => levels.next().is_some_and(|level| {
                level.status == status && self.take_below(level, Some(state), levels)
            }),
        }
    }
}

/// One step of FNV-1a, on a whole word.
const fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193)
}
