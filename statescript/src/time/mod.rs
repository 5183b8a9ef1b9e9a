//! Time: `Duration` at the surface, and saturating `u64` nanoseconds inside.

mod fixed_step;
mod nanos;
mod wake;

pub use fixed_step::{FixedStep, FixedSteps};
pub use nanos::{Dt, Nanos, nanos};
pub use wake::Wake;
