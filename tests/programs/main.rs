//! Whole programs, written against the public API as a user would write them.

mod channel;
mod character;
pub mod generated_code;
mod graph_ownership;
mod graph_ports;
mod link;
mod machine_lifecycle;
mod platformer;
mod runaways;
mod support;
mod tcp;
mod time;
mod transition_order;
