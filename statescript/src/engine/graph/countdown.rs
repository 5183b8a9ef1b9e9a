//! One countdown in place of all the timers of a graph.

use super::phase::StoredPhase;

/// The time until a lazy state is next due. Until then an update need not touch any of them.
///
/// It is zero unless the graph is running, so it answers that question too. It has one span, or
/// none in a graph with no lazy state, where it takes no room. It reaches 4.29 s ahead and is then
/// set again, which keeps it small and cheap on 32-bit targets.
#[derive(Clone, Copy)]
pub struct Countdown<S: ?Sized = [Span]>(S);

#[derive(Clone, Copy)]
pub struct Span {
    left: u32,
    /// What `left` was when the lazy states were last up to date.
    from: u32,
}

impl<const SPANS: usize> Countdown<[Span; SPANS]> {
    pub const STOPPED: Self = Self([Span { left: 0, from: 0 }; SPANS]);

    /// Takes a step off, and returns whether the graph is running with nothing due. If not, the
    /// caller must give the step back: writing it either way makes this two instructions.
    #[inline(always)]
    pub fn passes(&mut self, nanos: u64, phase: &impl StoredPhase) -> bool {
        if SPANS == 0 {
            return phase.is_running();
        }
        let (span, step) = (&mut self.0[0], capped(nanos));
        let left = span.left;
        span.left = left.wrapping_sub(step);
        left > step
    }
}

impl Countdown {
    /// For the states that are never behind.
    pub const NONE: &'static Self = &Countdown::<[Span; 0]>::STOPPED;

    #[inline(always)]
    pub(super) const fn is_used(&self) -> bool {
        !self.0.is_empty()
    }

    /// Undoes a step that did not pass.
    #[inline]
    pub(super) fn give_back(&mut self, nanos: u64) {
        if let [span] = &mut self.0 {
            span.left = span.left.wrapping_add(capped(nanos));
        }
    }

    /// The nanoseconds that the lazy states are behind.
    #[inline]
    #[must_use]
    pub fn lag(&self) -> u64 {
        match &self.0 {
            [span] => u64::from(span.from - span.left),
            _ => 0,
        }
    }

    /// Stops, and returns the lag, which the caller must make up.
    #[inline]
    pub(super) fn stop(&mut self) -> u64 {
        let lag = self.lag();
        self.set(0);
        lag
    }

    #[inline(always)]
    pub(super) const fn is_counting(&self) -> bool {
        matches!(&self.0, [span] if span.from != 0)
    }

    #[inline]
    pub(super) fn set(&mut self, due: u64) {
        if let [span] = &mut self.0 {
            let left = capped(due);
            *span = Span { left, from: left };
        }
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
