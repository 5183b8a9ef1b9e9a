//! What generated code calls. None of it is covered by semver.

mod observer;

pub use observer::{Observer, Trigger};
