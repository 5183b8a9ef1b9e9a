//! Saving and loading. `tests/conformance` also saves and loads after every call of its random cases.

mod blocks;
mod damage;
mod edits;
mod formats;
mod game;
mod golden;
mod guard;
mod patches;
mod pools;
mod replicated;
mod round_trips;
mod sharing;
mod support;
mod values;
mod variants;
