//! When the active states next need an update.

use crate::Wake;
use crate::time::nanos;
use core::time::Duration;

/// What the active tasks need, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Futures {
    None,
    /// Each has been polled, and will use its waker.
    Waiting,
    Unpolled,
}

/// A schedule as a driver needs it, with tasks apart from what is polled.
pub(crate) struct Outlook {
    pub is_due: bool,
    pub is_polled: bool,
    pub futures: Futures,
    /// The earliest that lies ahead.
    pub deadline: Option<Duration>,
}

/// Collects, from every level, what `next_wake` and `advance` need to know.
pub struct Schedule {
    polled: bool,
    futures: Futures,
    /// Whether the last call left work undone, which no polled state may hide.
    is_unfinished: bool,
    wake: Option<u64>,
    /// Whether a deadline has been reached already.
    pub(super) overdue: bool,
    /// How many users' states say that they have no time left, which may stay so for ever.
    pub(super) ran_out: u32,
    /// The earliest deadline that lies ahead.
    pub(super) next_cut: Option<u64>,
}

impl Schedule {
    pub(crate) const EMPTY: Self = Self {
        polled: false,
        futures: Futures::None,
        is_unfinished: false,
        wake: None,
        overdue: false,
        ran_out: 0,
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

    /// A `_` rule, which an earlier one may hide.
    #[inline]
    pub fn after_unless(&mut self, may_be_hidden: bool, delay: u64, elapsed: u64) {
        if may_be_hidden {
            self.guarded_after(delay, elapsed);
        } else {
            self.after(delay, elapsed);
        }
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

    /// A task is active. Only a driver can sleep through that.
    #[inline]
    pub(crate) fn future(&mut self, need: Futures) {
        self.futures = self.futures.max(need);
    }

    /// `advance` should end a slice in `left`.
    #[inline]
    pub(crate) fn cut(&mut self, left: Duration) {
        match nanos(left) {
            0 => self.ran_out += 1,
            left => self.cut_at(left),
        }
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
        let polled = self.polled || self.futures != Futures::None;
        match self.wake {
            _ if polled && !self.is_unfinished => Wake::EveryUpdate,
            Some(left) => Wake::In(Duration::from_nanos(left)),
            None => Wake::Never,
        }
    }

    pub(crate) fn outlook(&self) -> Outlook {
        let ahead = self.wake.filter(|left| *left > 0).into_iter();
        Outlook {
            is_due: self.overdue || self.ran_out > 0 || self.wake == Some(0),
            is_polled: self.polled,
            futures: self.futures,
            deadline: ahead.chain(self.next_cut).min().map(Duration::from_nanos),
        }
    }
}

#[inline]
fn lower(earliest: &mut Option<u64>, left: u64) {
    *earliest = Some(earliest.map_or(left, |earliest| earliest.min(left)));
}
