//! State machine workloads: by hand, in statescript, and in the peers that can express them.
//!
//! Every workload has the same parts: a `Context` that holds the game logic and makes seeded
//! inputs, and one module per implementation, of which `by_hand` is the baseline. `driver` runs
//! each, and returns a checksum.
//!
//! All implementations call the same `Context` methods, so only dispatch differs. Each hook folds
//! into an order-sensitive hash, so an equal checksum shows that the same hooks ran in the same
//! order.
//!
//! This is a program and not a library, and its drivers are provided methods, so that each
//! implementation is private to the codegen unit of its driver. Otherwise the peers, whose
//! generated code is not `#[inline]`, cost over half as much again on `player`.
//!
//! Keep to one call site of each implementation's `update` and `send`: a second can stop it from
//! being inlined, which costs a baseline half as much again and flatters every ratio.

#![forbid(unsafe_code)]

mod ability;
mod barrage;
mod beam;
mod catalog;
mod channel;
mod driver;
mod guards;
mod hero;
mod leech;
mod platoon;
mod player;
mod protocol;
mod squad;
mod support;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    statescript_harness::main(&catalog::workloads())
}
