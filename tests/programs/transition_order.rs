//! The order of effects in and around a transition. Each module guards against a public bug report
//! of another library.

use crate::support::{Log, Spy, ms};
use core::time::Duration;
use statescript::prelude::*;

/// Exit, action and entry run in the wrong order: <https://github.com/korken89/smlang-rs/issues/82>
mod order_of_a_transition {
    use super::*;

    graph! {
        machine Parent(log: &mut Log) {
            param leaf: &'static str = "";
            state leaf = Spy(self.leaf);
            start -> leaf;
        }

        machine Ancestor(log: &mut Log) {
            input ();
            state west = Parent::new().with_leaf("west leaf") with {
                enter { log.push("+west"); }
                exit { log.push("-west"); }
            };
            state east = Parent::new().with_leaf("east leaf") with {
                enter { log.push("+east"); }
                exit { log.push("-east"); }
            };
            start -> west;
            west -> east on () do { log.push("action"); };
            on_change(from, to) { log.push("changed"); }
        }

        machine Root(log: &mut Log) {
            input ();
            state ancestor = Ancestor::new() with {
                enter { log.push("+ancestor"); }
                exit { log.push("-ancestor"); }
            };
            start -> ancestor;
        }
    }

    #[test]
    fn exits_go_outwards_then_the_action_then_entries_go_inwards() {
        let (mut root, mut log) = (Root::new(), Log::default());
        root.start(&mut log);
        assert_eq!(log.take(), ["+ancestor", "+west", "+west leaf", "changed"]);
        root.send(&mut log, &());
        assert_eq!(
            log.take(),
            [
                "-west leaf",
                "-west",
                "action",
                "+east",
                "+east leaf",
                "changed"
            ]
        );
    }
}

/// A transition starts in the middle of an entry: <https://github.com/derkork/godot-statecharts/issues/82>
mod transition_during_entry {
    use super::*;

    #[derive(Ports)]
    enum AimEvent {
        Locked,
    }

    #[derive(State)]
    #[state(events = AimEvent)]
    struct Aim;

    impl Behavior<Log> for Aim {
        fn on_enter(&mut self, log: &mut Log, node: &mut ThisNode<Self>) {
            node.emit(AimEvent::Locked);
            log.push("aim entered");
        }

        fn on_exit(&mut self, log: &mut Log, _: Reason) {
            log.push("-aim");
        }
    }

    graph! {
        machine ByFlag(log: &mut Log) {
            var locked: bool = false;
            state aim {
                enter { self.locked = true; log.push("aim entered"); }
                exit { log.push("-aim"); }
            }
            state fire = Spy("fire");
            start -> aim;
            aim -> fire if self.locked;
        }

        graph ByEvent(log: &mut Log) {
            state aim = Aim;
            state fire = Spy("fire");
            start -> aim;
            aim.on_activate -> do { log.push("aim activated"); };
            aim.Locked -> aim.abort;
            aim.on_abort -> fire;
        }
    }

    #[test]
    fn a_flag_set_on_entry_is_seen_by_the_next_update() {
        let (mut m, mut log) = (ByFlag::new(), Log::default());
        m.start(&mut log);
        assert_eq!(m.state(), Some(ByFlagState::Aim));
        m.update(&mut log, Duration::ZERO);
        assert_eq!(log.take(), ["aim entered", "-aim", "+fire"]);
        assert_eq!(m.state(), Some(ByFlagState::Fire));
    }

    #[test]
    fn an_event_raised_on_entry_is_delivered_after_the_entry() {
        let (mut g, mut log) = (ByEvent::new(), Log::default());
        g.start(&mut log);
        assert_eq!(
            log.take(),
            ["aim entered", "aim activated", "+fire", "-aim"]
        );
        assert!(g.active().eq([ByEventState::Fire]));
    }
}

/// Finishing during entry is lost: <https://github.com/Seldom-SE/seldom_state/issues/24>
mod finishing_during_entry {
    use super::*;
    use statescript::Timer;

    #[derive(ExitEvents)]
    enum Verdict {
        Success,
    }

    #[derive(State, Default)]
    #[state(exits = Verdict)]
    struct Quick {
        verdict: Option<Verdict>,
    }

    impl Behavior<Log> for Quick {
        fn on_enter(&mut self, log: &mut Log, _: &mut ThisNode<Self>) {
            self.verdict = Some(Verdict::Success);
            log.push("+quick");
        }

        fn on_check(&mut self, _: &mut Log, _: &ThisNode<Self>) -> Option<Verdict> {
            self.verdict.take()
        }
    }

    graph! {
        machine Machine(log: &mut Log) {
            state quick = Quick::default();
            state rest;
            start -> quick;
            quick.Success -> rest do { log.push("success"); };
            rest -> quick after 30ms;
        }

        graph Graph(log: &mut Log) {
            state quick = Quick::default();
            state later = Timer::millis(30);
            start -> quick, later;
            later.Done -> quick;
            quick.on_activate -> do { log.push("activated"); };
            quick.Success -> do { log.push("success"); };
        }
    }

    #[test]
    fn a_machine_takes_the_exit_once_at_the_next_update() {
        let (mut m, mut log) = (Machine::new(), Log::default());
        m.start(&mut log);
        for _ in 0..2 {
            assert_eq!(log.take(), ["+quick"]);
            m.update(&mut log, ms(10));
            assert_eq!(log.take(), ["success"]);
            for _ in 0..3 {
                m.update(&mut log, ms(10));
            }
        }
    }

    #[test]
    fn a_graph_takes_the_exit_once_at_the_end_of_the_activation() {
        let (mut g, mut log) = (Graph::new(), Log::default());
        g.start(&mut log);
        assert_eq!(log.take(), ["+quick", "activated", "success"]);
        g.update(&mut log, ms(29));
        assert!(log.is_empty());
        assert!(matches!(g.update(&mut log, ms(1)), Step::Finished(_)));
        assert_eq!(log.take(), ["+quick", "activated", "success"]);
    }
}
