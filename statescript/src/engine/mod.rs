//! What generated code calls. None of it is covered by semver.

mod advance;
mod bits;
mod clock;
mod completion;
mod fit;
mod graph;
pub(crate) mod hooks;
mod inline;
mod input;
mod lifecycle;
mod machine;
mod nesting;
mod observer;
mod port;
mod relay;
mod schedule;
mod templates;
mod verify;
mod walk;

pub use advance::*;
pub use bits::*;
pub use clock::*;
pub use completion::*;
pub use fit::*;
pub use graph::*;
pub use inline::*;
pub use input::*;
pub use lifecycle::*;
pub use machine::*;
pub use nesting::*;
pub use observer::*;
pub use port::*;
pub use relay::*;
pub use schedule::*;
pub use templates::*;
pub use verify::*;
pub use walk::*;

/// Runs a user's block, so that a `return` in it leaves only the block.
#[inline(always)]
pub fn run<T>(block: impl FnOnce() -> T) -> T {
    block()
}

/// Runs a user's guard, which may change nothing that it captures.
#[inline(always)]
pub fn ask<T>(guard: impl Fn() -> T) -> T {
    guard()
}

/// Stands where generated code knows that a value is there, and rustc cannot.
#[cold]
pub fn absent() -> ! {
    unreachable!("a state or a binding that must be there is not")
}

/// Lends a name to a guard. If the guard tries to change it, rustc suggests an edit to this
/// statement, which it shows only when the statement is in the user's own file.
#[doc(hidden)]
#[macro_export]
macro_rules! __read_only {
    ($name:ident = $value:expr) => {
        let $name = &*$value;
    };
}

/// Costs no instruction, and makes the optimiser read a region's tag again where a later region
/// tests it. It would otherwise work out the answer to every such test in each of the region's arms.
#[inline(always)]
pub fn forget_tags() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::Acquire);
}

/// Tells the optimiser that the path which calls it is seldom taken.
#[cold]
#[inline]
pub const fn seldom() {}
