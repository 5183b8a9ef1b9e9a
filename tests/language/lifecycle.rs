//! Every call in every status, and dropping.

use crate::support::{Log, Noted, ms};
use statescript::{Timer, Wake, prelude::*};
use std::rc::Rc;

graph! {
    graph Glow(log: &mut Log) {
        input ();
        state life = Timer::millis(10);
        state light = Noted("light");
        listen poke = ();
        start -> life;
        life.subgraph -> light, poke;
    }

    machine Lamp(log: &mut Log) {
        input ();
        state light = Noted("light");
        start -> light;
        light -> halt after 10ms;
        light on ();
    }
}

macro_rules! lifecycle_tests {
    ($module:ident, $item:ident) => {
        mod $module {
            use super::*;

            fn in_status(status: Status) -> ($item, Log) {
                let (mut item, mut log) = ($item::new(), Log::default());
                if status != Status::Ready {
                    item.start(&mut log);
                }
                match status {
                    Status::Paused => item.pause(),
                    Status::Halted => item.stop(&mut log),
                    Status::Ready | Status::Running => {}
                }
                log.take();
                (item, log)
            }

            #[test]
            fn steps_are_ignored_unless_running() {
                for status in [Status::Ready, Status::Paused, Status::Halted] {
                    let (mut item, mut log) = in_status(status);
                    assert_eq!(item.update(&mut log, ms(99)), Step::Ignored);
                    assert_eq!(item.advance(&mut log, ms(99)), Step::Ignored);
                    assert_eq!(item.send(&mut log, &()), Step::Ignored);
                    assert_eq!(item.next_wake(), Wake::Never);
                    assert_eq!((item.status(), log.take().as_str()), (status, ""));
                }
            }

            #[test]
            fn pause_resume_and_stop_do_nothing_unless_started() {
                for status in [Status::Ready, Status::Halted] {
                    let (mut item, mut log) = in_status(status);
                    item.pause();
                    assert_eq!(item.status(), status);
                    item.resume();
                    item.stop(&mut log);
                    assert_eq!((item.status(), log.take().as_str()), (status, ""));
                }
            }

            #[test]
            fn start_is_ignored_when_running_or_halted() {
                for status in [Status::Running, Status::Halted] {
                    let (mut item, mut log) = in_status(status);
                    assert_eq!(item.start(&mut log), Step::Ignored);
                    assert_eq!(item.status(), status);
                }
            }

            #[test]
            fn stop_ends_the_states_of_a_paused_item() {
                let (mut item, mut log) = in_status(Status::Paused);
                item.stop(&mut log);
                assert_eq!(log.take(), "-light:Disabled");
                assert_eq!(item.status(), Status::Halted);
            }

            #[test]
            fn time_stands_still_during_a_pause() {
                let (mut item, mut log) = in_status(Status::Running);
                item.update(&mut log, ms(4));
                item.pause();
                item.update(&mut log, ms(99));
                item.resume();
                assert_eq!(item.update(&mut log, ms(5)), Step::Ran);
                assert!(item.update(&mut log, ms(1)).finished().is_some());
            }

            #[test]
            fn restart_runs_it_from_any_status() {
                for status in [
                    Status::Ready,
                    Status::Running,
                    Status::Paused,
                    Status::Halted,
                ] {
                    let (mut item, mut log) = in_status(status);
                    assert_eq!(item.restart(&mut log), Step::Ran);
                    assert!(log.take().ends_with("+light"));
                    assert_eq!(item.status(), Status::Running);
                }
            }
        }
    };
}

lifecycle_tests!(of_a_graph, Glow);
lifecycle_tests!(of_a_machine, Lamp);

graph! {
    graph Hold(token: &mut Rc<()>) {
        state holding(held: Rc<()>) { exit { *token = Rc::new(()); } }
        start -> holding(token.clone());
    }

    machine Keeper(token: &mut Rc<()>) {
        state hold = Hold::new();
        start -> hold;
        hold.Done -> halt;
    }
}

#[test]
fn dropping_a_running_item_drops_its_states_without_hooks() {
    let (mut keeper, mut token) = (Keeper::new(), Rc::new(()));
    let first = Rc::downgrade(&token);
    keeper.start(&mut token);
    assert_eq!(first.strong_count(), 2);
    drop(keeper);
    assert_eq!(first.strong_count(), 1);
}

#[test]
fn a_states_value_is_dropped_as_it_ends() {
    let (mut hold, mut token) = (Hold::new(), Rc::new(()));
    let first = Rc::downgrade(&token);
    hold.start(&mut token);
    hold.stop(&mut token);
    assert_eq!(first.strong_count(), 0);
}
