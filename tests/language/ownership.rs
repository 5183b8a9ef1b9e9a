//! What ends with what, in the cases that the manual warns of.

use crate::support::{Log, Noted, ms};
use statescript::{Timer, prelude::*};

#[test]
fn a_state_with_two_owners_ends_with_the_one_that_started_it() {
    graph! {
        graph Shared(log: &mut Log) {
            param first_lasts: u64 = 0;
            state first = Timer::millis(self.first_lasts);
            state second = Timer::millis(20);
            state child = Noted("child");
            start -> first, second;
            first.subgraph -> child;
            second.subgraph -> child;
        }
    }
    for (first_lasts, expected) in [(10, "+child -child:Disabled"), (30, "+child")] {
        let (mut shared, mut log) = (Shared::new().with_first_lasts(first_lasts), Log::default());
        shared.start(&mut log);
        shared.update(&mut log, ms(20));
        assert_eq!(log.take(), expected);
    }
}

#[test]
fn only_what_on_abort_starts_outlives_an_abort_from_inside() {
    graph! {
        graph Channel(log: &mut Log) {
            input ();
            state channel;
            state flinch = Noted("flinch");
            state stun = Noted("stun");
            listen interrupt = ();
            start -> channel;
            channel.subgraph -> interrupt;
            interrupt.Heard -> channel.abort, flinch;
            channel.on_abort -> stun;
        }
    }
    let (mut channel, mut log) = (Channel::new(), Log::default());
    channel.start(&mut log);
    channel.send(&mut log, &());
    assert_eq!(log.take(), "+flinch +stun -flinch:Disabled");
    assert!(channel.active().eq([ChannelState::Stun]));
}

#[test]
fn the_wires_after_a_halt_still_fire_and_the_first_halt_wins() {
    #[derive(ExitEvents, Debug, PartialEq)]
    enum Ended {
        With(u8),
    }

    graph! {
        graph Hasty(log: &mut Log) -> Ended {
            state late = Noted("late");
            start -> halt(Ended::With(1)), late;
            late.on_activate -> halt(Ended::With(2));
            complete Ended::With(0);
        }
    }
    let mut log = Log::default();
    assert_eq!(Hasty::new().start(&mut log), Step::Finished(Ended::With(1)));
    assert_eq!(log.take(), "+late -late:Disabled");
}
