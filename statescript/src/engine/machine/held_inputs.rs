//! The inputs that `defer` rules have taken.

use super::pass::Pass;
use crate::engine::{Message, Schedule};
use crate::time::{Nanos, nanos};
use core::time::Duration;

/// For a generic input, which `require_holdable` cannot be asked about.
#[diagnostic::on_unimplemented(
    message = "`defer` cannot hold an input of the type `{Self}`",
    label = "held by a `defer` rule",
    note = "a machine holds a clone of the input, so `{Self}` must be `Clone`"
)]
pub trait Holdable: Sized {
    fn copy_to_hold(&self) -> Self;
}

impl<I: Clone> Holdable for I {
    #[inline]
    fn copy_to_hold(&self) -> Self {
        self.clone()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HeldInput<I> {
    pub input: I,
    /// What remains of its `for`.
    pub time_left: Option<Nanos>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HeldInputs<I, const N: usize> {
    /// Oldest first, with no gaps.
    queue: [Option<HeldInput<I>>; N],
    /// How many of the oldest have been offered since the last transition or update.
    offered: u32,
}

/// Fails the constant that calls it, unless an input can wait in this room.
#[track_caller]
pub const fn check_room_to_hold<const N: usize>() {
    if N == 0 {
        Message::new()
            .text("`held` needs a whole number that is 1 or more")
            .help()
            .text("this constant is 0, so no `defer` rule could hold an input")
            .fail();
    }
}

/// Fails the constant that calls it, unless a clone of an input of the type `name` can be stored.
#[track_caller]
pub const fn require_holdable(has_size: bool, is_clone: bool, name: &str) {
    if !is_clone {
        Message::new()
            .text("`defer` cannot hold an input of the type ")
            .code(name)
            .help()
            .text(if has_size {
                "a machine holds a clone of the input, so give that type `#[derive(Clone)]`"
            } else {
                "it has no fixed size, so declare a type that owns its data, such as an enum or a `String`"
            })
            .fail();
    }
}

impl<I, const N: usize> HeldInputs<I, N> {
    pub const EMPTY: Self = Self {
        queue: [const { None }; N],
        offered: 0,
    };

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &HeldInput<I>> {
        self.queue.iter().map_while(Option::as_ref)
    }

    #[inline]
    #[must_use]
    pub fn has_room(&self) -> bool {
        matches!(self.queue.last(), Some(None))
    }

    /// Adds the newest input, and returns whether there was room.
    pub fn push(&mut self, held: HeldInput<I>) -> bool {
        let length = self.iter().count();
        let Some(place) = self.queue.get_mut(length) else {
            return false;
        };
        *place = Some(held);
        self.offered += u32::from(self.offered as usize == length);
        true
    }

    /// How many of the oldest have been offered.
    #[cfg(feature = "serde")]
    pub(crate) const fn offered(&self) -> usize {
        self.offered as usize
    }

    /// Like `push`, for a saved input that may be waiting to be offered again.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(&mut self, held: HeldInput<I>, is_waiting: bool) -> bool {
        let offered = self.offered;
        let had_room = self.push(held);
        if is_waiting {
            self.offered = offered;
        }
        had_room
    }

    /// Holds the input of `pass`, if its rules ask for that.
    #[inline]
    pub fn hold(&mut self, input: &I, pass: &Pass)
    where
        I: Holdable,
    {
        if let Some(time_left) = pass.deferred() {
            let input = input.copy_to_hold();
            self.push(HeldInput { input, time_left });
        }
    }

    /// Has every input offered again.
    #[inline]
    pub fn reopen(&mut self) {
        self.offered = 0;
    }

    #[inline]
    pub fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    /// Lets `dt` pass, and drops those that have then been held for too long.
    #[inline]
    pub fn age(&mut self, dt: Duration) {
        self.reopen();
        let mut at = 0;
        while let Some(Some(held)) = self.queue.get_mut(at) {
            match held.time_left.map(|left| { left.0 }.checked_sub(nanos(dt))) {
                Some(None) => drop(self.remove(at)),
                left => {
                    held.time_left = left.flatten().map(Nanos);
                    at += 1;
                }
            }
        }
    }

    /// Takes out the oldest input that is still to be offered.
    #[inline]
    pub fn take_next(&mut self) -> Option<HeldInput<I>> {
        self.remove(self.offered as usize)
    }

    /// Returns the input from `take_next` to its place, if `pass` deferred it again. No rule has
    /// handled it then, so nothing else has changed.
    #[inline]
    pub fn put_back(&mut self, held: HeldInput<I>, pass: &Pass) {
        if pass.deferred().is_some()
            && let Some(later @ [.., None]) = self.queue.get_mut(self.offered as usize..)
        {
            later.rotate_right(1);
            later[0] = Some(held);
            self.offered += 1;
        }
    }

    #[inline]
    fn remove(&mut self, at: usize) -> Option<HeldInput<I>> {
        let later = self.queue.get_mut(at..)?;
        let held = later.first_mut()?.take()?;
        later.rotate_left(1);
        Some(held)
    }

    /// An input is dropped one nanosecond after its limit.
    #[inline]
    pub fn schedule(&self, schedule: &mut Schedule) {
        for left in self.iter().filter_map(|held| held.time_left) {
            schedule.deadline({ left.0 }.saturating_add(1));
        }
    }
}
