//! When the active states next need an update.

use crate::Wake;
use crate::time::nanos;
use core::time::Duration;

/// Collects, from every level, what `next_wake` and `advance` need to know.
pub struct Schedule {
    polled: bool,
    /// Whether the last call left work undone, which no polled state may hide.
    is_unfinished: bool,
    wake: Option<u64>,
    /// Whether a deadline has been reached already.
    pub(super) overdue: bool,
    /// The earliest deadline that lies ahead.
    pub(super) next_cut: Option<u64>,
}

impl Schedule {
    pub(super) const EMPTY: Self = Self {
        polled: false,
        is_unfinished: false,
        wake: None,
        overdue: false,
        next_cut: None,
    };

    /// Something must be looked at in every update.
    #[inline]
    pub fn poll(&mut self) {
        self.polled = true;
    }

    /// The last call reached its limit of steps.
    #[inline]
    pub fn at_once(&mut self) {
        self.is_unfinished = true;
        self.deadline(0);
    }

    /// Something happens in `left` nanoseconds.
    #[inline]
    pub fn deadline(&mut self, left: u64) {
        lower(&mut self.wake, left);
        self.cut_at(left);
    }

    /// A rule that is sure to be taken once `elapsed` reaches `delay`.
    #[inline]
    pub fn after(&mut self, delay: u64, elapsed: u64) {
        self.deadline(delay.saturating_sub(elapsed));
    }

    /// A rule whose guard is polled once `elapsed` reaches `delay`.
    #[inline]
    pub fn guarded_after(&mut self, delay: u64, elapsed: u64) {
        match delay.saturating_sub(elapsed) {
            0 => self.poll(),
            left => self.deadline(left),
        }
    }

    #[inline]
    pub(crate) fn wake(&mut self, wake: Wake) {
        match wake {
            Wake::EveryUpdate => self.poll(),
            Wake::In(time) => lower(&mut self.wake, nanos(time)),
            Wake::Never => {}
        }
    }

    /// `advance` should end a slice in `left`.
    #[inline]
    pub(crate) fn cut(&mut self, left: Duration) {
        self.cut_at(nanos(left));
    }

    #[inline]
    fn cut_at(&mut self, left: u64) {
        match left {
            0 => self.overdue = true,
            _ => lower(&mut self.next_cut, left),
        }
    }

    #[inline]
    pub(super) fn next_wake(&self) -> Wake {
        match self.wake {
            _ if self.polled && !self.is_unfinished => Wake::EveryUpdate,
            Some(left) => Wake::In(Duration::from_nanos(left)),
            None => Wake::Never,
        }
    }
}

#[inline]
fn lower(earliest: &mut Option<u64>, left: u64) {
    *earliest = Some(earliest.map_or(left, |earliest| earliest.min(left)));
}
