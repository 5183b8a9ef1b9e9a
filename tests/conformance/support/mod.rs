//! All that the generated cases use.

mod run;
mod states;
mod subject;
mod timing;
mod twins;
mod world;

pub use std::collections::VecDeque;

pub use statescript::{Repeat, Tick, Timer, prelude::*};

pub use run::{play, play_and_save};
pub use states::{Fuse, Probe, Stance, Stopwatch};
pub(crate) use subject::subject;
pub use subject::{Subject, change_timers, hooks, parse, shown_switch};
pub use timing::{
    assert_advances_alike_at_any_frame_rate, assert_sleeping_misses_nothing,
    assert_sleeping_with_update_equals_polling,
};
pub use twins::assert_behave_alike;
pub use world::{EXTENSION, Input, Outcome, World, found_if, just_under, millis, span};
