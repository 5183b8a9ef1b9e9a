//! The paths that a replicated machine can be in.

use super::level::Level;
use super::{HEADER_LEN, Replica, ReplicaError};
use crate::engine::Message;

pub struct Shape {
    pub(super) fingerprint: u32,
    is_timed: bool,
    /// For each state, its shape if it is a replicated machine.
    states: &'static [Option<&'static Shape>],
    /// The bytes that the levels of its longest path take.
    longest_path: usize,
}

impl Shape {
    /// `own_hash` covers the machine's own definition, to which this adds those nested in it.
    #[must_use]
    pub const fn new(
        name: &str,
        own_hash: u32,
        is_timed: bool,
        states: &'static [Option<&'static Shape>],
    ) -> Self {
        let (mut fingerprint, mut longest_below, mut index) = (own_hash, 0, 0);
        while index < states.len() {
            if let Some(nested) = states[index] {
                fingerprint = mix(mix(fingerprint, index as u32), nested.fingerprint);
                if nested.longest_path > longest_below {
                    longest_below = nested.longest_path;
                }
            }
            index += 1;
        }
        let longest_path = Level::encoded_len(is_timed) + longest_below;
        if HEADER_LEN + longest_path > Replica::MAX_LEN {
            Message::new()
                .text("the replicated machines in ")
                .code(name)
                .text(" nest too deeply for a `Replica`, which holds 12 levels, or 5 timed ones: remove `replicated` from the innermost, or `timed` from some")
                .fail();
        }
        Self {
            fingerprint,
            is_timed,
            states,
            longest_path,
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
        let mut shape = self;
        for level in replica.levels() {
            let Some(state) = level.state else { break };
            let nested = shape.nested(state);
            if usize::from(state) >= shape.states.len()
                || level.time.is_some() != shape.is_timed
                || level.has_nested != nested.is_some()
            {
                return Err(ReplicaError::Malformed);
            }
            shape = nested.unwrap_or(shape);
        }
        Ok(())
    }
}

/// One step of FNV-1a, on a whole word.
const fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193)
}
