//! Timers that take turns in a few rooms each end in the right frame.

use core::time::Duration;
use statescript::{Tick, Timer, prelude::*};

type Frames = (u32, Vec<u32>);

#[derive(Ports)]
enum Signal {
    #[expect(dead_code, reason = "only its name matters")]
    Done,
}

/// Its `Done` is an event, so in a graph that wires it no states share a room after all.
#[derive(State)]
#[state(events = Signal)]
struct Silent;

impl Behavior<Frames> for Silent {}

macro_rules! tests {
    ($module:ident, { $($beside:tt)* }, $first:ident $(($from:ident $to:ident))*) => {
        mod $module {
            use super::*;

            graph! {
                graph Chain(frames: &mut Frames) {
                    state pulse = Tick::millis(980);
                    state $first = Timer::millis(30);
                    $(state $to = Timer::millis(30);)*
                    start -> pulse, $first;
                    pulse.Fired -> do { frames.1.push(frames.0); };
                    $($from.Done -> $to do { frames.1.push(frames.0); };)*
                    $($beside)*
                }
            }

            #[test]
            fn each_timer_ends_in_its_third_frame_and_the_tick_keeps_time() {
                let (mut chain, frames) = (Chain::new(), &mut Frames::default());
                chain.start(frames);
                for frame in 1..100 {
                    frames.0 = frame;
                    chain.update(frames, Duration::from_millis(10));
                }
                let links = [$(stringify!($to)),*].len() as u32;
                let ends = (1..=links).map(|link| 3 * link);
                assert_eq!(frames.1, Vec::from_iter(ends.chain([98])));
            }
        }
    };
}

macro_rules! shared_and_apart {
    ($module:ident: $($chain:tt)*) => {
        mod $module {
            use super::*;

            tests!(shared, {}, $($chain)*);
            tests!(apart, {
                state silent = Silent;
                state never = Silent;
                start -> silent;
                silent.Done -> never;
            }, $($chain)*);
        }
    };
}

shared_and_apart!(tested_in_turn: a (a b) (b c) (c d) (d e) (e f) (f g));
shared_and_apart!(looked_up:
    a (a b) (b c) (c d) (d e) (e f) (f g) (g h) (h i) (i j) (j k) (k l) (l m) (m n) (n o) (o p) (p q) (q r)
);
