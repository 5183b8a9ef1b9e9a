//! What a subgraph port starts ends with its owner, and what another port starts outlives it.
//!
//! These are the worked examples and stated rules of Forge Statescript.

use crate::support::{COMPLETED, Effect, Log, ms, secs};
use core::time::Duration;
use statescript::{Tick, Timer, prelude::*};

graph! {
    graph Family(log: &mut Log) {
        param parent_time: Duration = secs(3);
        param child_time: Duration = secs(10);
        state parent = Timer::new(self.parent_time);
        state owned = Timer::new(self.child_time) with {
            enter { log.push("+owned"); }
            exit(reason) { log.push(format!("-owned {reason:?}")); }
        };
        state independent = Timer::new(self.child_time) with {
            enter { log.push("+independent"); }
            exit(reason) { log.push(format!("-independent {reason:?}")); }
        };
        start -> parent;
        parent.subgraph -> owned;
        parent.on_activate -> independent;
    }
}

#[test]
fn on_activate_and_subgraph_both_fire_on_activation() {
    let (mut g, mut log) = (Family::new(), Log::default());
    assert_eq!(g.start(&mut log), Step::Ran);
    assert_eq!(log.take(), ["+independent", "+owned"]);
    assert_eq!(g.active().count(), 3);
}

#[test]
fn an_owned_timer_ends_with_its_parent_and_an_independent_one_runs_on() {
    let (mut g, mut log) = (Family::new(), Log::default());
    g.start(&mut log);
    log.take();
    assert_eq!(g.update(&mut log, secs(3)), Step::Ran);
    assert_eq!(log.take(), ["-owned Disabled"]);
    assert!(g.active().eq([FamilyState::Independent]));
    assert_eq!(g.update(&mut log, ms(6999)), Step::Ran);
    assert_eq!(g.update(&mut log, ms(1)), COMPLETED);
    assert_eq!(log.take(), ["-independent Finished"]);
}

#[test]
fn a_child_that_has_already_ended_is_not_cleaned_up_again() {
    let (mut g, mut log) = (Family::new().with_child_time(secs(1)), Log::default());
    g.start(&mut log);
    log.take();
    g.update(&mut log, secs(1));
    assert_eq!(log.take(), ["-owned Finished", "-independent Finished"]);
    assert_eq!(g.update(&mut log, secs(2)), COMPLETED);
    assert!(log.is_empty());
}

#[test]
fn stopping_the_graph_disables_every_active_state() {
    let (mut g, mut log) = (Family::new(), Log::default());
    g.start(&mut log);
    log.take();
    g.stop(&mut log);
    assert_eq!(log.take(), ["-independent Disabled", "-owned Disabled"]);
    assert_eq!((g.status(), g.active().count()), (Status::Halted, 0));
}

#[test]
fn stopping_reaches_a_state_that_has_outlived_its_parent() {
    let (mut g, mut log) = (Family::new(), Log::default());
    g.start(&mut log);
    g.update(&mut log, secs(3));
    log.take();
    g.stop(&mut log);
    assert_eq!(log.take(), ["-independent Disabled"]);
}

#[test]
fn a_child_on_the_wrong_port_keeps_the_ability_alive() {
    graph! {
        graph Leaky(log: &mut Log) {
            state parent = Timer::secs(1);
            state glow = Effect("glow");
            start -> parent;
            parent.on_activate -> glow;
        }
    }
    let (mut g, mut log) = (Leaky::new(), Log::default());
    g.start(&mut log);
    assert_eq!(g.update(&mut log, secs(3600)), Step::Ran);
    assert_eq!(log.take(), ["+glow"]);
}

#[test]
fn an_independent_child_still_ends_with_an_owner_further_up() {
    graph! {
        graph Generations(log: &mut Log) {
            state owner = Timer::secs(2);
            state parent = Timer::secs(1);
            state child = Effect("child");
            start -> owner;
            owner.subgraph -> parent;
            parent.on_activate -> child;
        }
    }
    let (mut g, mut log) = (Generations::new(), Log::default());
    g.start(&mut log);
    g.update(&mut log, secs(1));
    assert_eq!(log.take(), ["+child"]);
    assert_eq!(g.update(&mut log, secs(1)), COMPLETED);
    assert_eq!(log.take(), ["-child Disabled"]);
}

#[test]
fn ports_have_forges_indices() {
    graph! {
        graph Indexed(log: &mut Log) {
            state fuse = Timer::secs(1);
            state victim;
            start -> fuse[0], victim;
            fuse[4] -> victim[1];
            victim[0] -> do { log.push("on_activate"); };
            victim[1] -> do { log.push("on_deactivate"); };
            victim[2] -> do { log.push("on_abort"); };
            victim[3] -> do { log.push("subgraph"); };
        }
    }
    let (mut g, mut log) = (Indexed::new(), Log::default());
    g.start(&mut log);
    assert_eq!(g.update(&mut log, secs(1)), COMPLETED);
    assert_eq!(
        log.take(),
        ["on_activate", "subgraph", "on_abort", "on_deactivate"]
    );
}

#[test]
fn a_buff_applies_at_once_heals_five_times_and_is_removed() {
    graph! {
        graph Buff(log: &mut Log) {
            state duration = Timer::secs(5);
            state pulse = Tick::secs(1);
            action apply { log.push("apply"); }
            action heal { log.push("heal"); }
            action remove { log.push("remove"); }
            action animate { log.push("animate"); }
            start -> duration;
            duration.subgraph -> apply;
            apply -> pulse;
            pulse.Fired -> heal;
            duration.on_deactivate -> remove, animate;
        }
    }
    let (mut g, mut log) = (Buff::new(), Log::default());
    g.start(&mut log);
    assert_eq!(log.take(), ["apply"]);
    for _ in 0..4 {
        assert_eq!(g.update(&mut log, secs(1)), Step::Ran);
        assert_eq!(log.take(), ["heal"]);
    }
    assert_eq!(g.update(&mut log, secs(1)), COMPLETED);
    assert_eq!(log.take(), ["heal", "remove", "animate"]);
}

graph! {
    graph Branching(log: &mut Log) {
        param health: u32 = 100;
        state duration = Timer::secs(3);
        condition healthy = self.health > 50;
        state slow = Tick::secs(2);
        state fast = Tick::secs(1);
        action strong { log.push("strong"); }
        action weak { log.push("weak"); }
        start -> duration;
        duration.subgraph -> healthy;
        healthy.true -> slow;
        healthy.false -> fast;
        slow.Fired -> strong;
        fast.Fired -> weak;
    }
}

#[test]
fn either_branch_of_a_condition_belongs_to_the_parent() {
    for (health, effects) in [(51, &["strong"][..]), (50, &["weak"; 3])] {
        let (mut g, mut log) = (Branching::new().with_health(health), Log::default());
        g.start(&mut log);
        g.update(&mut log, secs(1));
        g.update(&mut log, secs(1));
        assert_eq!(g.update(&mut log, secs(1)), COMPLETED);
        assert_eq!(log.take(), effects);
    }
}

#[test]
fn a_disable_passes_a_condition_without_asking_it_again() {
    let (mut g, mut log) = (Branching::new(), Log::default());
    g.start(&mut log);
    g.vars_mut().health = 0;
    assert_eq!(g.update(&mut log, secs(3)), COMPLETED);
    assert_eq!(log.take(), ["strong"]);
}

graph! {
    graph Phases(log: &mut Log) {
        state wind_up = Timer::secs(1);
        state active = Timer::secs(3);
        state damage = Effect("damage");
        state recovery = Timer::secs(2) with { enter { log.push("+recovery"); } };
        start -> wind_up;
        wind_up.on_deactivate -> active;
        active.subgraph -> damage;
        active.on_deactivate -> recovery;
    }
}

#[test]
fn phases_chained_by_on_deactivate_each_own_their_subgraph() {
    use PhasesState::{Active, Damage, Recovery, WindUp};
    let (mut g, mut log) = (Phases::new(), Log::default());
    g.start(&mut log);
    assert!(g.active().eq([WindUp]));
    g.update(&mut log, secs(1));
    assert!(g.active().eq([Active, Damage]));
    g.update(&mut log, secs(3));
    assert!(g.active().eq([Recovery]));
    assert_eq!(g.update(&mut log, secs(2)), COMPLETED);
    assert_eq!(log.take(), ["+damage", "+recovery", "-damage Disabled"]);
}

#[test]
fn phases_chained_by_on_deactivate_start_and_end_when_the_graph_is_stopped() {
    let (mut g, mut log) = (Phases::new(), Log::default());
    g.start(&mut log);
    g.stop(&mut log);
    assert_eq!(log.take(), ["+damage", "+recovery", "-damage Disabled"]);
    assert_eq!(g.active().count(), 0);
}

graph! {
    graph Nesting(log: &mut Log) {
        param a_time: Duration = secs(10);
        param b_time: Duration = secs(5);
        state a = Timer::new(self.a_time);
        state b = Timer::new(self.b_time);
        state c = Timer::secs(2);
        state repeating = Tick::secs(1);
        start -> a;
        a.subgraph -> b;
        b.subgraph -> c;
        c.subgraph -> repeating;
        repeating.Fired -> do { log.push("act"); };
    }
}

#[test]
fn nested_timers_end_from_the_inside_out() {
    use NestingState::{A, B};
    let (mut g, mut log) = (Nesting::new(), Log::default());
    g.start(&mut log);
    assert!(g.active().eq(NestingState::ALL));
    g.update(&mut log, secs(2));
    assert!(g.active().eq([A, B]));
    g.update(&mut log, secs(3));
    assert!(g.active().eq([A]));
    assert_eq!(g.update(&mut log, secs(5)), COMPLETED);
    assert_eq!(log.take(), ["act", "act"]);
}

#[test]
fn the_outermost_timer_takes_every_level_with_it() {
    let (mut g, mut log) = (Nesting::new().with_a_time(ms(1500)), Log::default());
    g.start(&mut log);
    assert_eq!(g.update(&mut log, secs(2)), COMPLETED);
    assert_eq!(log.take(), ["act"]);
}

#[test]
fn the_middle_timer_takes_only_the_levels_below_it() {
    let (mut g, mut log) = (Nesting::new().with_b_time(ms(1500)), Log::default());
    g.start(&mut log);
    g.update(&mut log, secs(2));
    assert!(g.active().eq([NestingState::A]));
    assert_eq!(log.take(), ["act"]);
}
