//! Asks whether a bound may hold for some instance of a generic item, though no constant can name
//! the item's parameters.
//!
//! Generated code gives a type of its own an impl of `Case<u8, _>` that has the bound. If rustc can
//! rule that out, only the impl for `i32` is left, and it infers at once that the `0` in
//! `case::<Key, _, _>(0)` is one. If not, the literal has no type until the end of the constant.
//! Calling `overflowing_abs` on it tells which: an inherent method needs a known type. Any would
//! do, and this one is unlikely to be in a trait that users import.

/// `V` carries the item's parameters.
pub trait Case<N, V: ?Sized> {}

impl<K> Case<i32, ()> for K {}

#[inline]
pub fn case<K: Case<N, V>, N, V: ?Sized>(literal: N) -> N {
    literal
}

/// Is chosen only for an integer whose type is still open.
pub trait Undecided: Sized {
    #[inline]
    fn overflowing_abs(self) {}
}

impl<N> Undecided for N {}

/// Whether the closure, which is not called, has chosen [`Undecided::overflowing_abs`].
#[inline]
pub const fn may_hold<Answer>(_: fn() -> Answer) -> bool {
    size_of::<Answer>() == 0
}
