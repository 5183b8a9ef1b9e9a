//! Random numbers, hashing and time conversion.

use core::time::Duration;

/// The seed of the standard inputs.
pub const SEED: u64 = 0x9E37_79B9_7F4A_7C15;

/// The number of instances in the standard inputs.
pub const CROWD: usize = 10_000;

/// The length of the standard stream of events.
pub const EVENTS: usize = 1_000_000;

/// The number of frames in the standard inputs.
pub const FRAMES: u32 = 600;

/// One frame at 60 Hz.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// One millisecond, in nanoseconds.
pub const MS: u64 = 1_000_000;

/// A 64-bit xorshift generator.
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        // Zero is a fixed point of xorshift.
        Self(seed.max(1))
    }

    /// Returns a number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as u32 % bound
    }
}

/// An order-sensitive record of hook calls, at two integer operations a call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trace(pub u64);

impl Trace {
    /// Adds rather than xors: with xor, 128 repeats of one key cancel out.
    #[inline]
    pub fn record(&mut self, key: u32) {
        self.0 = self.0.rotate_left(5).wrapping_add(u64::from(key));
    }
}

/// Folds final values into one checksum.
pub fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |hash, value| {
        (hash.rotate_left(23) ^ value).wrapping_mul(0x2545_F491_4F6C_DD1D)
    })
}

/// Converts a time step to nanoseconds. It must be shorter than 584 years.
#[inline]
pub fn nanos(dt: Duration) -> u64 {
    dt.as_nanos() as u64
}

/// Takes `dt` off a countdown and tells whether it has run out, after which
/// its value is meaningless.
#[inline]
pub fn expires(left: &mut u64, dt: u64) -> bool {
    let before = *left;
    *left = before.wrapping_sub(dt);
    before <= dt
}

/// Defines context methods that do nothing but record their key in `self.trace`.
macro_rules! hooks {
    ($($(#[$doc:meta])* $name:ident = $key:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&mut self) {
            self.trace.record($key);
        }
    )*};
}
pub(crate) use hooks;
