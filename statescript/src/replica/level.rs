//! The state that one machine, or one block of it, is in, and the bytes of that.

use super::error::ReplicaError;
use crate::time::Nanos;
use crate::{Reason, Status};
use core::fmt;

// The bits of a level's first byte.
const STATUS: u8 = 0b11;
const REASON: u8 = 0b11 << REASON_SHIFT;
const REASON_SHIFT: u8 = 2;
const HAS_TIME: u8 = 1 << 4;

const NO_STATE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) status: Status,
    /// The index in the state enum, while it is running or paused.
    pub(super) state: Option<u16>,
    /// How many states it has entered.
    pub(super) activation: u32,
    /// Why it last left one.
    pub(super) last_exit: Reason,
    pub(super) time: Option<Nanos>,
    /// Whether another level follows it in the replica that it was read from.
    pub(super) has_next: bool,
}

impl Level {
    pub(super) const HAS_NEXT: u8 = 1 << 5;

    pub(super) const fn encoded_len(is_timed: bool) -> usize {
        let time = if is_timed { size_of::<u64>() } else { 0 };
        size_of::<u8>() + size_of::<u16>() + size_of::<u32>() + time
    }

    pub(super) fn write(self, mut append: impl FnMut(&[u8])) {
        let status = match self.status {
            Status::Ready => 0,
            Status::Running => 1,
            Status::Paused => 2,
            Status::Halted => 3,
        };
        let has_time = if self.time.is_some() { HAS_TIME } else { 0 };
        append(&[status | reason_code(self.last_exit) << REASON_SHIFT | has_time]);
        append(&self.state.unwrap_or(NO_STATE).to_le_bytes());
        append(&self.activation.to_le_bytes());
        if let Some(Nanos(time)) = self.time {
            append(&time.to_le_bytes());
        }
    }

    pub(super) fn read(bytes: &mut &[u8]) -> Result<Self, ReplicaError> {
        let [flags] = take(bytes)?;
        let state = Some(u16::from_le_bytes(take(bytes)?)).filter(|&state| state != NO_STATE);
        let activation = u32::from_le_bytes(take(bytes)?);
        let (status, allowed_flags) = match (flags & STATUS, state) {
            (0, None) => (Status::Ready, 0),
            (1, Some(_)) => (Status::Running, HAS_TIME),
            (2, Some(_)) => (Status::Paused, HAS_TIME),
            (3, None) => (Status::Halted, 0),
            _ => return Err(ReplicaError::Malformed),
        };
        if flags & !(STATUS | REASON | Self::HAS_NEXT | allowed_flags) != 0 {
            return Err(ReplicaError::Malformed);
        }
        let last_exit = reason_of((flags & REASON) >> REASON_SHIFT);
        let time = (flags & HAS_TIME != 0).then(|| take(bytes)).transpose()?;
        Ok(Self {
            status,
            state,
            activation,
            last_exit: last_exit.ok_or(ReplicaError::Malformed)?,
            time: time.map(|time| Nanos(u64::from_le_bytes(time))),
            has_next: flags & Self::HAS_NEXT != 0,
        })
    }
}

/// A machine aborts nothing, so that reason needs no code of its own.
pub(super) fn reason_code(reason: Reason) -> u8 {
    match reason {
        Reason::Interrupted | Reason::Aborted => 0,
        Reason::Finished => 1,
        Reason::Disabled => 2,
    }
}

pub(super) fn reason_of(code: u8) -> Option<Reason> {
    match code {
        0 => Some(Reason::Interrupted),
        1 => Some(Reason::Finished),
        2 => Some(Reason::Disabled),
        _ => None,
    }
}

/// Splits the first `N` bytes off.
pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ReplicaError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(ReplicaError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}

/// The levels of a replica, each before those inside it.
#[derive(Clone)]
pub struct Levels<'a>(pub(super) &'a [u8]);

impl Iterator for Levels<'_> {
    type Item = Level;

    fn next(&mut self) -> Option<Level> {
        Level::read(&mut self.0).ok()
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
