//! Loops, long frames and calls after the end do bounded work. Each module guards against a public
//! bug report of another library.

use crate::support::{Log, Spy, ms};
use core::time::Duration;
use statescript::prelude::*;

/// Immediate transitions loop for ever: <https://github.com/derkork/godot-statecharts/issues/116>
///
/// In a graph such a cycle does not compile, which is for the compile-fail tests to show.
mod immediate_transitions {
    use super::*;
    use statescript::Timer;

    graph! {
        graph Instant(log: &mut Log) {
            action act { log.push("act"); }
            start -> act;
        }

        machine Restless(log: &mut Log) {
            state guarded;
            state zero = Timer::millis(0);
            state instant = Instant::new();
            start -> guarded;
            guarded -> zero if true;
            zero.Done -> instant;
            instant.Done -> guarded;
        }

        #[graph(auto_start, auto_restart)]
        graph Again(log: &mut Log) {
            action act { log.push("act"); }
            start -> act;
        }
    }

    #[test]
    fn a_machine_whose_states_all_leave_at_once_moves_once_per_update() {
        let (mut m, mut log) = (Restless::new(), Log::default());
        m.start(&mut log);
        for expected in RestlessState::ALL.into_iter().cycle().take(9) {
            assert_eq!(m.state(), Some(expected));
            assert_eq!(m.update(&mut log, ms(16)), Step::Ran);
        }
        assert_eq!(log.take(), ["act"; 3]);
    }

    #[test]
    fn a_graph_that_finishes_at_once_restarts_once_per_update() {
        let (mut g, mut log) = (Again::new(), Log::default());
        for _ in 0..3 {
            assert!(matches!(g.update(&mut log, ms(16)), Step::Finished(_)));
            assert_eq!(log.take(), ["act"]);
        }
    }
}

/// A long frame loses periods or panics: <https://github.com/bevyengine/bevy/pull/1112>
mod long_frames {
    use super::*;
    use statescript::{Tick, Timer};

    graph! {
        graph Buff(heals: &mut u32) {
            param period: Duration = ms(1000);
            state life = Timer::secs(5.5);
            state pulse = Tick::new(self.period);
            start -> life;
            life.subgraph -> pulse;
            pulse.Fired -> do { *heals += 1; };
        }

        graph Aura(heals: &mut u32) {
            state pulse = Tick::millis(1).max_catch_up(8);
            start -> pulse;
            pulse.Fired -> do { *heals += 1; };
        }
    }

    fn heals(period: Duration, step: Duration, steps: u32) -> u32 {
        let (mut buff, mut heals) = (Buff::new().with_period(period), 0);
        buff.start(&mut heals);
        for _ in 0..steps {
            buff.update(&mut heals, step);
        }
        assert_eq!(buff.status(), Status::Halted);
        heals
    }

    #[test]
    fn five_heals_in_one_long_step_or_in_many_short_ones() {
        assert_eq!(heals(ms(1000), ms(20_000), 1), 5);
        assert_eq!(heals(ms(1000), ms(100), 200), 5);
        assert_eq!(
            heals(ms(1000), Duration::from_secs_f32(1.0 / 60.0), 1200),
            5
        );
    }

    #[test]
    fn a_zero_period_fires_once_per_update() {
        assert_eq!(heals(Duration::ZERO, ms(500), 40), 11);
        assert_eq!(heals(Duration::ZERO, Duration::MAX, 2), 1);
    }

    #[test]
    fn the_largest_step_and_the_largest_period_are_harmless() {
        assert_eq!(heals(ms(1000), Duration::MAX, 2), 5);
        assert_eq!(heals(Duration::MAX, Duration::MAX, 2), 0);
    }

    #[test]
    fn a_tick_with_no_owner_can_cap_its_catching_up() {
        let (mut aura, mut heals) = (Aura::new(), 0);
        aura.start(&mut heals);
        aura.update(&mut heals, Duration::MAX);
        aura.update(&mut heals, Duration::MAX);
        assert_eq!(heals, 16);
    }

    #[test]
    fn odd_floats_make_sensible_timers() {
        assert_eq!(Timer::secs(0.1_f32).remaining(), ms(100));
        assert_eq!(Timer::secs(-1.0).remaining(), Duration::ZERO);
        assert_eq!(Timer::secs(f64::NAN).remaining(), Duration::ZERO);
        assert!(Timer::secs(f64::INFINITY).remaining() > Duration::from_secs(100 * 365 * 86_400));
        assert!(!Timer::millis(0).progress().is_nan());
    }
}

/// Ticking a finished graph reports it as running: <https://github.com/Sollimann/bonsai/pull/44>
mod finished_stays_finished {
    use super::*;
    use statescript::{Done, Timer};

    graph! {
        graph Fuse(log: &mut Log) {
            input ();
            state burn = Timer::secs(1);
            state spark = Spy("spark");
            listen poke = () do { log.push("poked"); };
            start -> burn;
            burn.subgraph -> spark, poke;
        }

        machine Match(log: &mut Log) {
            input ();
            state spark = Spy("spark");
            start -> spark;
            spark -> halt after 1s;
            _ on () do { log.push("poked"); };
        }
    }

    macro_rules! assert_final_until_restart {
        ($subject:expr) => {
            let (mut subject, mut log) = ($subject, Log::default());
            for _ in 0..2 {
                assert_eq!(subject.restart(&mut log), Step::Ran);
                assert_eq!(
                    subject.update(&mut log, ms(1000)),
                    Step::Finished(Done::Done)
                );
                assert_eq!(log.take(), ["+spark", "-spark"]);
                subject.pause();
                subject.resume();
                assert_eq!(subject.update(&mut log, ms(1000)), Step::Ignored);
                assert_eq!(subject.send(&mut log, &()), Step::Ignored);
                assert_eq!(subject.start(&mut log), Step::Ignored);
                assert_eq!(
                    (subject.status(), subject.active().count()),
                    (Status::Halted, 0)
                );
                assert!(log.is_empty());
            }
        };
    }

    #[test]
    fn a_completed_graph_reports_its_end_once() {
        assert_final_until_restart!(Fuse::new());
    }

    #[test]
    fn a_halted_machine_reports_its_end_once() {
        assert_final_until_restart!(Match::new());
    }
}
