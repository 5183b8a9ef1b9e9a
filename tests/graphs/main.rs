//! The nodes and statements that only graphs have, or have in their own way.

mod choices;
mod deadlines;
mod halted_items;
mod joins;
mod lingering;
mod pools;
mod pulling;
mod room;
#[path = "../language/support.rs"]
mod support;
mod until;
