//! One countdown in place of all the timers of a graph.

use crate::time::Dt;

/// The time until a lazy state is next due. Until then an update need not touch any of them.
///
/// It is zero unless the graph is running, so it answers that question too. `ON` is 1, or 0 in a
/// graph with no lazy state, where it takes no room. It reaches 4.29 s ahead and is then set again,
/// which keeps it small and cheap on 32-bit targets.
#[derive(Clone, Copy)]
pub struct Countdown<const ON: usize>([Span; ON]);

#[derive(Clone, Copy)]
struct Span {
    left: u32,
    /// What `left` was when the lazy states were last up to date.
    from: u32,
}

impl<const ON: usize> Countdown<ON> {
    pub const STOPPED: Self = Self([Span { left: 0, from: 0 }; ON]);
    pub const IS_USED: bool = ON != 0;

    /// Takes `dt` off, unless something would then be due. Returns whether it did.
    #[inline]
    pub fn passes(&mut self, dt: Dt) -> bool {
        let dt = capped(dt.nanos);
        match &mut self.0 as &mut [Span] {
            [span] if span.left > dt => {
                span.left -= dt;
                true
            }
            _ => false,
        }
    }

    /// The nanoseconds that the lazy states are behind.
    #[inline]
    #[must_use]
    pub fn lag(&self) -> u64 {
        self.0
            .first()
            .map_or(0, |span| u64::from(span.from - span.left))
    }

    /// Stops, and returns the lag, which the caller must make up.
    #[inline]
    pub fn stop(&mut self) -> u64 {
        core::mem::replace(self, Self::STOPPED).lag()
    }

    #[inline]
    #[must_use]
    pub fn is_stopped(&self) -> bool {
        self.0.first().is_some_and(|span| span.from == 0)
    }

    #[inline]
    pub fn set(&mut self, due: u64) {
        let left = capped(due);
        self.0 = [Span { left, from: left }; ON];
    }
}

#[inline(always)]
const fn capped(nanos: u64) -> u32 {
    if nanos < u32::MAX as u64 {
        nanos as u32
    } else {
        u32::MAX
    }
}
