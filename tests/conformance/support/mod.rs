//! All that the generated cases use.

mod run;
mod states;
mod subject;
mod timing;
mod world;

pub use statescript::{Repeat, Tick, Timer, prelude::*};

pub use run::{play, play_and_save};
pub use states::{Fuse, Probe, Stance, Stopwatch};
pub(crate) use subject::subject;
pub use subject::{Subject, change_timer, hooks, parse, shown_switch};
pub use timing::{assert_advances_alike_at_any_frame_rate, assert_sleeping_misses_nothing};
pub use world::{EXTENSION, Input, Outcome, World, millis, span};
