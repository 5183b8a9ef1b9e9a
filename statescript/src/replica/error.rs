//! Why a replica is refused.

use core::{error::Error, fmt};

/// The one version of the byte format.
pub(super) const VERSION: u8 = 1;

/// Why [`Replica::from_bytes`](crate::Replica::from_bytes) gave no replica, or `apply` refused one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReplicaError {
    /// The bytes end before the replica does.
    Truncated,
    /// The bytes go on after the replica.
    TrailingBytes,
    /// The first byte names a format that this release cannot read.
    UnknownVersion(u8),
    /// It describes a state or status that the machine cannot have.
    Malformed,
    /// It comes from a machine with another definition.
    DifferentFingerprint {
        /// The fingerprint of the machine that it was applied to.
        expected: u32,
        /// The replica's.
        found: u32,
    },
}

impl fmt::Display for ReplicaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str("the bytes end before the replica does"),
            Self::TrailingBytes => f.write_str("the bytes go on after the replica"),
            Self::UnknownVersion(version) => write!(
                f,
                "the replica has format version {version}, and this release reads version {VERSION}"
            ),
            Self::Malformed => {
                f.write_str("the replica describes a state or status that the machine cannot have")
            }
            Self::DifferentFingerprint { expected, found } => write!(
                f,
                "the replica comes from another definition: its fingerprint is {found:#010x}, and this machine's is {expected:#010x}"
            ),
        }
    }
}

impl Error for ReplicaError {}
