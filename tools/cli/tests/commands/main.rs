//! The tool as its users run it, on packages that each test makes.

mod check;
mod diagram;
mod discovery;
mod fmt;
mod project;
