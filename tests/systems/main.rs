//! What whole programs need: failure, futures, the driver and items behind one trait.

mod boxes;
mod driver;
mod exits;
mod forms;
mod lateness;
mod scripts;
mod spawning;
mod support;
mod tasks;
