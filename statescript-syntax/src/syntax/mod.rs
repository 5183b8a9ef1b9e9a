//! Tokens to a [`tree`](crate::tree). Users' Rust is delimited, but never parsed.
//!
//! A mistake whose meaning is plain is reported and read as what was meant. After any other, the
//! parser goes on at the next statement.

mod attribute;
mod boundary;
mod clauses;
mod cursor;
mod duration;
mod edge;
mod expect;
mod habits;
mod header;
mod hooks;
mod item;
mod keys;
mod node;
mod parser;
mod scan;
mod state_type;
mod statement;
#[cfg(test)]
mod tests;
mod types;

pub use cursor::Cursor;
pub use item::{Parsed, item, parse};
pub use keys::{Keys, crate_path};
