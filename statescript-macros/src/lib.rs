//! The procedural macros of statescript. Use them through the `statescript` crate.

mod describe;
mod ir;
