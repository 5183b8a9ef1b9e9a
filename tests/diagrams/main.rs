//! `INFO`, and the diagrams that are drawn from it. `tests/browser` has the real tools render them.

mod docs;
mod drawing;
pub mod forms;
mod hierarchy;
mod info;
pub mod items;
