//! Saving and loading. `tests/conformance` also saves and loads after every call of its random cases.

mod damage;
mod edits;
mod formats;
mod game;
mod golden;
mod patches;
mod replicated;
mod round_trips;
mod support;
mod values;
mod variants;
