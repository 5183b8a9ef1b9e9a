//! One room for built-in states of different types.
//!
//! A `Repeat` holds a `Tick`, which holds a `Timer`. So the room of the widest of them can be lent
//! to any of the others, with no tag.

use core::any::Any;

/// The room of a built-in state.
pub trait Host: Copy + Any {
    const EMPTY: Self;

    /// Itself or the room inside it, whichever has the type `R`.
    fn part<R: Any>(&self) -> Option<&R>;

    fn part_mut<R: Any>(&mut self) -> Option<&mut R>;

    /// Whichever state is in it, its time is that of the innermost room.
    fn catch_up_all(&mut self, lag: u64);
}

/// The width of the room for types with these widths. It is zero unless two of them are built in.
#[must_use]
pub const fn shared_width(mut widths: &[usize]) -> usize {
    let (mut widest, mut built_ins) = (0, 0);
    while let [width, rest @ ..] = widths {
        built_ins += (*width > 0) as usize;
        widest = if *width > widest { *width } else { widest };
        widths = rest;
    }
    if built_ins > 1 { widest } else { 0 }
}
