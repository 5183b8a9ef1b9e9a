//! Generated code raises no warning, wherever it is written.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic, clippy::nursery)]
#![deny(rust_2018_idioms, trivial_casts, trivial_numeric_casts)]
#![deny(unused_lifetimes, unused_qualifications)]

pub mod deprecated;
pub mod every_form;
pub mod extension_traits;
#[cfg(test)]
mod in_macro;
#[cfg(test)]
mod names;
pub mod nodes;
pub mod privacy;
pub mod saved;
#[cfg(test)]
mod signatures;
pub mod statechart;
