//! A replica, and its header.

use super::error::{ReplicaError, VERSION};
use super::level::{Level, Levels, take};
use crate::Status;
use core::fmt;

// Where the header's fields lie, after the version.
const FINGERPRINT: usize = 1;
const SEQUENCE: usize = 5;
const RESETS: usize = 9;
pub(super) const HEADER_LEN: usize = 10;

/// Which states a `#[graph(replicated)]` machine is in, as its `replica` method gives it and its
/// `apply` method takes it.
///
/// Each replica stands alone, so they may be lost, repeated or reordered on the way.
///
/// ```
/// use statescript::{Replica, prelude::*};
///
/// graph! {
///     #[graph(replicated)]
///     machine Lamp(power: &mut bool) {
///         state off;
///         state lit;
///         start -> lit if *power;
///         start -> off;
///     }
/// }
///
/// let mut server = Lamp::new();
/// server.start(&mut true);
/// let packet = server.replica().as_bytes().to_vec();
///
/// let mut client = Lamp::new();
/// client.apply(&mut false, &Replica::from_bytes(&packet)?)?;
/// assert_eq!(client.state(), Some(LampState::Lit));
/// # Ok::<(), statescript::ReplicaError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Replica {
    /// Well formed up to `len`, and zero after it.
    bytes: [u8; Self::MAX_LEN],
    len: u8,
}

impl Replica {
    /// The most bytes that any replica takes.
    pub const MAX_LEN: usize = 95;

    const EMPTY: Self = Self {
        bytes: [0; Self::MAX_LEN],
        len: 0,
    };

    /// Reads what [`as_bytes`](Self::as_bytes) gave.
    ///
    /// # Errors
    ///
    /// Unless `bytes` are exactly one replica. Whether it fits a machine is for `apply` to say.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplicaError> {
        if let Some(&version) = bytes.first().filter(|&&version| version != VERSION) {
            return Err(ReplicaError::UnknownVersion(version));
        }
        let mut rest = bytes;
        take::<HEADER_LEN>(&mut rest)?;
        while Level::read(&mut rest)?.has_next {}
        if !rest.is_empty() {
            return Err(ReplicaError::TrailingBytes);
        }
        if bytes.len() > Self::MAX_LEN {
            return Err(ReplicaError::Malformed);
        }
        let mut replica = Self::EMPTY;
        replica.append(bytes);
        Ok(replica)
    }

    /// Its encoding, which is the same on every platform.
    #[inline]
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// A hash of the definitions of the machine and of the replicated machines nested in it.
    #[must_use]
    pub fn fingerprint(&self) -> u32 {
        self.word(FINGERPRINT)
    }

    /// A number that grows, and wraps, with each change of state or status at any level.
    ///
    /// The mere passing of time leaves it as it is.
    #[must_use]
    pub fn sequence(&self) -> u32 {
        self.word(SEQUENCE)
    }

    /// The status of the outermost machine.
    #[must_use]
    pub fn status(&self) -> Status {
        self.levels()
            .next()
            .map_or(Status::Ready, |level| level.status)
    }

    /// A header, to which the levels are yet to be appended.
    pub(super) fn header(fingerprint: u32, sequence: u32, resets: u8) -> Self {
        let mut replica = Self::EMPTY;
        replica.append(&[VERSION]);
        replica.append(&fingerprint.to_le_bytes());
        replica.append(&sequence.to_le_bytes());
        replica.append(&[resets]);
        replica
    }

    /// Appends a level. `last` is where the one before it begins, if there is one.
    pub(super) fn push(&mut self, level: Level, last: &mut Option<u8>) {
        if let Some(flags) = last.replace(self.len) {
            self.bytes[usize::from(flags)] |= Level::HAS_NEXT;
        }
        level.write(|bytes| self.append(bytes));
    }

    fn append(&mut self, bytes: &[u8]) {
        self.bytes[self.len.into()..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len() as u8;
    }

    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(core::array::from_fn(|byte| self.bytes[at + byte]))
    }

    pub(super) fn resets(&self) -> u8 {
        self.bytes[RESETS]
    }

    pub(super) fn levels(&self) -> Levels<'_> {
        Levels(&self.as_bytes()[HEADER_LEN..])
    }
}

impl fmt::Debug for Replica {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replica")
            .field("fingerprint", &format_args!("{:#010x}", self.fingerprint()))
            .field("sequence", &self.sequence())
            .field("resets", &self.resets())
            .field("levels", &self.levels())
            .finish()
    }
}
