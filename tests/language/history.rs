//! `#[keep]`: values and states that outlive an interruption.

use crate::support::{Log, Noted, ms};
use statescript::{Timer, prelude::*};

graph! {
    #[graph(timed)]
    machine Spin(log: &mut Log) {
        input char;
        var turns: u32 = 0;
        state slow = Noted("slow");
        state fast = Noted("fast");
        state custom(rpm: u32);
        state gentle(rpm: u32 = 100) { enter { log.note(gentle.rpm); } }
        start -> slow;
        slow -> fast on 'f' do { self.turns += 1; };
        slow -> custom(900) on 'c';
        slow -> gentle(300) on 'g';
    }

    machine Deep(log: &mut Log) {
        input char;
        state wash;
        #[keep]
        state spin = Spin::new();
        start -> wash;
        wash -> spin on 's';
    }

    machine Shallow(log: &mut Log) {
        input char;
        state wash;
        state spin = Spin::new();
        start -> wash;
        wash -> spin on 's';
    }
}

/// Sends `keys`, opens and shuts the door, and gives what the shutting logged.
macro_rules! interrupted {
    ($program:ty, $keys:literal $(, $exit:ident)?) => {{
        graph! {
            machine Washer(log: &mut Log) {
                input char;
                #[keep]
                state program: $program = <$program>::new();
                state door_open;
                start -> program;
                program -> door_open on 'o';
                door_open -> program on 'o';
                $(program.$exit -> halt;)?
            }
        }
        let (mut washer, mut log) = (Washer::new(), Log::default());
        washer.start(&mut log);
        for key in $keys.chars() {
            washer.send(&mut log, &key);
        }
        washer.update(&mut log, ms(5));
        washer.send(&mut log, &'o');
        log.take();
        washer.send(&mut log, &'o');
        (washer, log.take())
    }};
}

#[test]
fn history_is_deep_where_each_level_is_kept() {
    let (washer, log) = interrupted!(Deep, "sf");
    assert_eq!(log, "+fast");
    let spin = washer.states().program().unwrap().states().spin().unwrap();
    assert_eq!((spin.vars().turns, spin.time_in_state()), (1, ms(0)));
}

#[test]
fn history_stops_at_a_level_that_is_not_kept() {
    let (washer, log) = interrupted!(Shallow, "sf");
    assert_eq!(log, "+slow");
    let spin = washer.states().program().unwrap().states().spin().unwrap();
    assert_eq!(spin.vars().turns, 0);
}

#[test]
fn a_state_that_needs_arguments_is_not_returned_to() {
    assert_eq!(interrupted!(Spin, "c").1, "+slow");
}

#[test]
fn a_state_is_returned_to_with_its_default_arguments() {
    assert_eq!(interrupted!(Spin, "g").1, "100");
}

#[test]
fn reset_forgets_the_history() {
    let (mut washer, _) = interrupted!(Spin, "f");
    let mut log = Log::default();
    washer.restart(&mut log);
    assert_eq!(log.take(), "-fast:Disabled +slow");
}

graph! {
    machine Reload(log: &mut Log) {
        input char;
        #[keep]
        state reload = Timer::millis(100);
        state away;
        start -> reload;
        reload -> away on 'a';
        reload -> away on 'h' do { reload.extend(ms(50)); };
        reload.Done -> away;
        away -> reload on 'r';
    }
}

fn left_after(elapsed: u64, keys: &str) -> core::time::Duration {
    let (mut reload, mut log) = (Reload::new(), Log::default());
    reload.start(&mut log);
    reload.update(&mut log, ms(elapsed));
    for key in keys.chars() {
        reload.send(&mut log, &key);
        reload.update(&mut log, ms(0));
    }
    reload.states().reload().unwrap().remaining()
}

#[test]
fn a_kept_timer_goes_on_where_it_was() {
    assert_eq!(left_after(30, "ar"), ms(70));
}

#[test]
fn the_interrupting_rule_may_change_the_kept_value() {
    assert_eq!(left_after(30, "hr"), ms(120));
}

#[test]
fn a_kept_value_is_built_afresh_once_it_has_finished() {
    assert_eq!(left_after(100, "r"), ms(100));
}

#[test]
fn a_kept_value_is_not_shown_while_its_state_is_inactive() {
    let (mut reload, mut log) = (Reload::new(), Log::default());
    reload.start(&mut log);
    reload.send(&mut log, &'a');
    assert_eq!(reload.states().reload(), None);
}

#[test]
fn a_kept_graph_starts_again_with_its_vars() {
    graph! {
        graph Tally(log: &mut Log) {
            var starts: u32 = 0;
            state idle { enter { self.starts += 1; log.note(self.starts); } }
            start -> idle;
        }
    }
    assert_eq!(interrupted!(Tally, "", Done).1, "2");
}
