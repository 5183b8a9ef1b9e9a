//! Which ports of a state fire, and in what order, as it changes and ends.
//!
//! These are the worked examples and stated rules of Forge Statescript.

use crate::support::{COMPLETED, Effect, Log, ms, secs};
use statescript::{Timer, prelude::*};

#[derive(Ports)]
enum StancePort {
    Aggressive,
    Defensive,
}

#[derive(Ports)]
enum StanceEvent {
    Switched,
}

/// Drives its ports by hand, and turns defensive after a second.
#[derive(State)]
#[state(subgraphs = StancePort, events = StanceEvent, timed)]
struct ManualStance {
    switched: bool,
}

impl Behavior<Log> for ManualStance {
    fn on_enter(&mut self, _: &mut Log, node: &mut ThisNode<Self>) {
        node.open(StancePort::Aggressive);
    }

    fn on_update(&mut self, _: &mut Log, node: &mut ThisNode<Self>) {
        if !self.switched && node.time_in_state() >= secs(1) {
            self.switched = true;
            node.open(StancePort::Defensive);
            node.emit(StanceEvent::Switched);
            node.close(StancePort::Aggressive);
        }
    }
}

/// The same node as an enum, whose variants are its ports.
#[derive(State)]
#[state(timed)]
enum Stance {
    Aggressive,
    Defensive,
}

impl Behavior<Log> for Stance {
    fn on_update(&mut self, _: &mut Log, node: &mut ThisNode<Self>) {
        if node.time_in_state() >= secs(1) {
            *self = Stance::Defensive;
        }
    }
}

graph! {
    graph ManualStances(log: &mut Log) {
        state limit = Timer::secs(5);
        state stance = ManualStance { switched: false };
        state fury = Effect("fury");
        state guard = Effect("guard");
        start -> limit, stance;
        limit.Done -> stance.abort;
        stance.Aggressive -> fury;
        stance.Defensive -> guard;
        stance.Switched -> do { log.push("switched"); };
        stance.on_deactivate -> do { log.push("stance ended"); };
    }

    graph Stances(log: &mut Log) {
        state stance = Stance::Aggressive;
        state fury = Effect("fury");
        state guard = Effect("guard");
        start -> stance;
        stance.Aggressive -> fury;
        stance.Defensive -> guard;
        stance.on_deactivate -> do { log.push("stance ended"); };
    }
}

#[test]
fn a_stance_node_swaps_its_subgraphs_without_deactivating() {
    let (mut g, mut log) = (ManualStances::new(), Log::default());
    g.start(&mut log);
    assert_eq!(log.take(), ["+fury"]);
    g.update(&mut log, secs(1));
    assert_eq!(log.take(), ["-fury Disabled", "switched", "+guard"]);
    assert!(g.is_active(ManualStancesState::Stance));
}

#[test]
fn a_stance_node_that_ends_disables_whichever_subgraph_is_open() {
    let (mut g, mut log) = (ManualStances::new(), Log::default());
    g.start(&mut log);
    g.update(&mut log, secs(1));
    log.take();
    assert_eq!(g.update(&mut log, secs(4)), COMPLETED);
    assert_eq!(log.take(), ["stance ended", "-guard Disabled"]);
}

#[test]
fn an_enum_state_is_a_stance_node() {
    let (mut g, mut log) = (Stances::new(), Log::default());
    g.start(&mut log);
    g.update(&mut log, ms(999));
    assert_eq!(log.take(), ["+fury"]);
    g.update(&mut log, ms(1));
    g.update(&mut log, ms(1));
    assert_eq!(log.take(), ["-fury Disabled", "+guard"]);
    g.stop(&mut log);
    assert_eq!(log.take(), ["stance ended", "-guard Disabled"]);
}

enum Order {
    AbortSpell,
    AbortOwner,
}

graph! {
    graph Endings(log: &mut Log) {
        input Order;
        listen abort_spell = Order::AbortSpell;
        listen abort_owner = Order::AbortOwner;
        state owner;
        state spell = Timer::secs(1) with { exit(reason) { log.push(format!("{reason:?}")); } };
        state child = Effect("child");
        start -> abort_spell, abort_owner, owner;
        owner.subgraph -> spell;
        spell.subgraph -> child;
        abort_spell.Heard -> spell.abort;
        abort_owner.Heard -> owner.abort;
        spell.on_abort -> do { log.push("on_abort"); };
        spell.on_deactivate -> do { log.push("on_deactivate"); };
        spell.Done -> do { log.push("reward"); };
    }
}

fn spell_under_way() -> (Endings, Log) {
    let (mut g, mut log) = (Endings::new(), Log::default());
    g.start(&mut log);
    assert_eq!(log.take(), ["+child"]);
    (g, log)
}

#[test]
fn natural_completion_fires_on_deactivate_and_its_own_port() {
    let (mut g, mut log) = spell_under_way();
    g.update(&mut log, secs(1));
    assert_eq!(
        log.take(),
        ["on_deactivate", "-child Disabled", "Finished", "reward"]
    );
}

#[test]
fn an_abort_fires_on_abort_and_then_on_deactivate() {
    let (mut g, mut log) = spell_under_way();
    g.send(&mut log, &Order::AbortSpell);
    assert_eq!(
        log.take(),
        ["on_abort", "on_deactivate", "-child Disabled", "Aborted"]
    );
}

#[test]
fn a_cascade_fires_on_deactivate_but_not_on_abort() {
    let (mut g, mut log) = spell_under_way();
    g.send(&mut log, &Order::AbortOwner);
    assert_eq!(log.take(), ["on_deactivate", "-child Disabled", "Disabled"]);
}

#[test]
fn an_inactive_state_is_skipped_by_aborts_and_disables() {
    let (mut g, mut log) = spell_under_way();
    g.send(&mut log, &Order::AbortSpell);
    log.take();
    g.send(&mut log, &Order::AbortSpell);
    g.send(&mut log, &Order::AbortOwner);
    g.stop(&mut log);
    assert!(log.is_empty());
}

#[test]
fn a_zero_timer_fires_its_activation_ports_before_it_ends() {
    graph! {
        graph Instant(log: &mut Log) {
            state zero = Timer::millis(0);
            state child = Effect("child");
            start -> zero;
            zero.on_deactivate -> do { log.push("on_deactivate"); };
            zero.subgraph -> child;
            zero.on_activate -> do { log.push("on_activate"); };
        }
    }
    let mut log = Log::default();
    assert_eq!(Instant::new().start(&mut log), COMPLETED);
    assert_eq!(
        log.take(),
        ["on_activate", "+child", "on_deactivate", "-child Disabled"]
    );
}

#[test]
fn a_graph_of_actions_and_conditions_completes_inside_start() {
    graph! {
        graph Snap(log: &mut Log) {
            action first { log.push("first"); }
            condition logged = !log.is_empty();
            action second { log.push("second"); }
            action third { log.push("third"); }
            start -> first, third;
            first -> logged;
            logged.true -> second;
        }
    }
    let (mut g, mut log) = (Snap::new(), Log::default());
    assert_eq!(g.start(&mut log), COMPLETED);
    assert_eq!(log.take(), ["first", "second", "third"]);
    assert_eq!(g.status(), Status::Halted);
    assert_eq!(g.update(&mut log, secs(1)), Step::Ignored);
}
