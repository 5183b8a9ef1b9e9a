//! The tool as its users run it, on packages that each test makes.

mod check;
mod client;
mod diagram;
mod discovery;
mod editor;
mod fmt;
mod project;
