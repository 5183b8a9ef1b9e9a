//! A graph as steps: what each wire does when it fires or is disabled, and who is visited when.
//!
//! What happens within one state's visit is the same in every graph, so it is in the runtime.

mod program;
mod steps;
#[cfg(test)]
mod tests;

pub use program::{Output, Pace, Program};
pub use steps::Step;
