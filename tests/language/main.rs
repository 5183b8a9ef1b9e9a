//! The corners of the language, one file per topic.

mod blocks;
mod choices;
mod contexts;
mod dropping;
mod generics;
mod history;
mod inputs;
mod large;
mod large_values;
mod lifecycle;
mod nesting;
mod opaque_states;
mod ownership;
mod panics;
mod ports;
mod required_params;
mod support;
mod switches;
mod templates;
mod timing;
mod traits;
mod vars;
