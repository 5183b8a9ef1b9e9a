//! The inspector's server, through real sockets on loopback. `tests/browser` tests its page.

#![cfg(feature = "inspector")]

mod client;
mod history;
#[path = "../diagrams/items.rs"]
pub mod items;
mod scenes;
mod serving;
mod watching;
