//! A radio link for firmware: it joins a network, backs off when that fails, and watches for
//! silence. It needs no heap, no `std` and no periodic tick.

#![no_std]

mod link;
mod runner;

pub use link::{Channel, Event, Link, LinkExit, LinkState, Radio};
pub use runner::{Events, driver, run};
