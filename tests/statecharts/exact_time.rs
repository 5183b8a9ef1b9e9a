//! Under `advance`, the time up to a deadline belongs to the states that were active during it.

use crate::support::ms;
use core::time::Duration;
use statescript::{Timer, Wake, prelude::*};

graph! {
    #[graph(check_first)]
    machine Interrupted(_: &mut ()) {
        #[keep]
        state spin = Timer::secs(25);
        state cool;
        start -> spin;
        spin -> cool after 10s;
        cool -> spin after 1s;
        spin.Done -> halt;
    }

    #[graph(check_first)]
    machine InterruptedBlock(_: &mut ()) {
        state work { #[keep] state spin = Timer::secs(25); start -> spin; spin.Done -> halt; }
        state cool;
        start -> work;
        work -> cool after 10s;
        cool -> work after 1s;
    }

    machine LaterRegion(_: &mut ()) {
        #[parallel]
        state work {
            state heat = Timer::secs(10);
            #[keep]
            state spin = Timer::secs(25);
        }
        state cool;
        start -> work;
        heat.Done -> cool;
        cool -> work after 1s;
        spin.Done -> halt;
    }

    machine LeftTwice(_: &mut ()) {
        state shift {
            #[parallel]
            state work {
                state heat;
                #[keep]
                state spin = Timer::secs(25);
            }
            start -> work;
            heat -> heat after 5s;
        }
        state cool;
        start -> shift;
        shift -> cool after 10s;
        cool -> shift after 1s;
        spin.Done -> halt;
    }

    #[graph(check_first, update_on_transition)]
    machine Eager(_: &mut ()) {
        state wait;
        state open = Timer::secs(20);
        start -> wait;
        wait -> open after 30s;
        open.Done -> halt;
    }

    #[graph(check_first, update_on_transition)]
    machine EagerAfterNested(_: &mut ()) {
        state wait = LaterRegion::new();
        state open = Timer::secs(20);
        start -> wait;
        wait.Done -> open;
        open.Done -> halt;
    }
}

/// Gives the seconds that it takes when it sleeps, and checks that short frames agree.
macro_rules! seconds_until_halted {
    ($item:ident) => {{
        let (mut item, mut now) = ($item::new(), Duration::ZERO);
        item.start(&mut ());
        while let (Wake::In(time), true) = (item.next_wake(), now < ms(600_000)) {
            item.advance(&mut (), time);
            now += time;
        }
        item.restart(&mut ());
        let frames = (1..6000).find(|_| item.advance(&mut (), ms(250)) != Step::Ran);
        assert_eq!(frames.map(|frames| ms(250) * frames), Some(now));
        now.as_secs_f64()
    }};
}

#[test]
fn a_kept_timer_gets_the_slice_in_which_it_is_interrupted() {
    assert_eq!(seconds_until_halted!(Interrupted), 27.0);
    assert_eq!(seconds_until_halted!(InterruptedBlock), 27.0);
    assert_eq!(seconds_until_halted!(LaterRegion), 27.0);
}

#[test]
fn a_kept_timer_that_is_left_twice_at_one_deadline_gets_the_slice_once() {
    let mut machine = LeftTwice::new();
    machine.start(&mut ());
    machine.advance(&mut (), ms(11_000));
    assert_eq!(machine.states().spin().unwrap().remaining(), ms(15_000));
}

#[test]
fn a_new_state_does_not_get_the_time_before_it() {
    assert_eq!(seconds_until_halted!(Eager), 50.0);
    assert_eq!(seconds_until_halted!(EagerAfterNested), 47.0);
}

#[test]
fn update_still_gives_the_new_state_the_whole_step() {
    let mut eager = Eager::new();
    eager.start(&mut ());
    eager.update(&mut (), ms(29_000));
    eager.update(&mut (), ms(2_000));
    assert_eq!(eager.states().open().unwrap().remaining(), ms(18_000));
}

graph! {
    machine Deadline(escapes: &mut bool) {
        state inside {
            state early;
            state late;
            start -> early;
            early -> escaped after 1s if *escapes;
            early -> late after 1s;
        }
        state escaped;
        state caught(was_late: bool);
        start -> inside;
        inside -> caught(true) after 1s;
    }
}

#[test]
fn a_blocks_rule_waits_for_its_children_and_is_dropped_if_they_leave() {
    for (mut escapes, state) in [
        (true, DeadlineState::Escaped),
        (false, DeadlineState::Caught),
    ] {
        let mut deadline = Deadline::new();
        deadline.start(&mut escapes);
        deadline.advance(&mut escapes, ms(1000));
        assert_eq!(deadline.state(), Some(state));
    }
    let mut deadline = Deadline::new();
    deadline.start(&mut true);
    deadline.update(&mut true, ms(1000));
    assert!(deadline.states().caught().unwrap().was_late);
}

#[derive(Debug, Default, PartialEq)]
struct Worked {
    block: Duration,
    nested: Duration,
}

graph! {
    machine Errand(_: &mut Worked) {
        state away;
        start -> away;
        away -> halt after 1s;
    }

    #[graph(check_first)]
    machine Shift(worked: &mut Worked) {
        state on_duty {
            update(dt) { worked.block += dt; }
            state errand = Errand::new() with { update(dt) { worked.nested += dt; } };
            start -> errand;
            errand.Done -> paid if worked.nested > Duration::ZERO;
            errand.Done -> unpaid;
        }
        state paid;
        state unpaid;
        start -> on_duty;
    }
}

#[test]
fn the_rule_for_a_nested_exit_is_chosen_first_and_then_all_that_it_leaves_get_the_slice() {
    let (mut shift, mut worked) = (Shift::new(), Worked::default());
    shift.start(&mut worked);
    shift.advance(&mut worked, ms(1000));
    assert_eq!(shift.state(), Some(ShiftState::Unpaid));
    assert_eq!((worked.block, worked.nested), (ms(1000), ms(1000)));
}
