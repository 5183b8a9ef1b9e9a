//! What a client does between replicas.

use crate::support::{Order::*, *};
use statescript::{SwitchError, Timer, Wake, prelude::*};
use std::time::Duration;

#[derive(State)]
#[state(timed, input = Order, exits = statescript::Done)]
struct Eager;

impl Behavior<Log> for Eager {
    fn on_update(&mut self, log: &mut Log, node: &mut ThisNode<Self>) {
        log.note(format!("eager {:?}", node.time_in_state()));
    }

    fn on_input(&mut self, _: &mut Log, order: &Order, _: &mut ThisNode<Self>) -> bool {
        matches!(order, Turn)
    }

    fn on_check(&mut self, log: &mut Log, _: &ThisNode<Self>) -> Option<statescript::Done> {
        log.note("check");
        None
    }
}

graph! {
    graph Sparks(log: &mut Log) {
        state glow = Timer::millis(100);
        action fade { log.note("fade"); }
        start -> glow;
        glow.Done -> fade;
    }

    machine Flicker(log: &mut Log) {
        state dim;
        state bright { enter { log.note("bright"); } }
        start -> dim;
        dim -> bright after 100ms;
    }

    #[graph(replicated, timed)]
    machine Show(log: &mut Log) {
        input Order;
        update(dt) { log.note(format!("show {dt:?}")); }

        state eager = Eager with { update { log.note("inline"); } };
        state sparks = Sparks::new();
        state flicker = Flicker::new();

        start -> eager;
        eager -> sparks after 1s;
        eager -> flicker on Fight;
        eager on Again do { log.note("stay"); };
        eager.Done -> sparks;
        sparks.Done -> eager;
    }

    #[graph(replicated, auto_start, auto_restart)]
    machine Blink(_: &mut ()) {
        state lit;
        state dark = Timer::secs(1);
        start -> lit;
        lit -> dark after 1s;
        dark.Done -> halt;
    }

    #[graph(replicated, check_first, update_on_transition)]
    machine Stage(log: &mut Log) {
        state act = Flicker::new() with { update { log.note("act"); } };
        start -> act;
    }
}

/// A client of a show that has been in `state` for `millis`.
fn watch(state: ShowState, millis: u64) -> (Show, Log) {
    let (mut server, mut client, mut log) = (Show::new(), Show::new(), Log::default());
    server.start(&mut log);
    server.switch_to(&mut log, state).unwrap();
    server.update(&mut log, ms(millis));
    client.apply(&mut log, &server.replica()).unwrap();
    (client, Log::default())
}

#[test]
fn an_update_runs_hooks_and_time_but_no_rule_or_check() {
    let (mut client, mut log) = watch(ShowState::Eager, 500);
    assert_eq!(client.update(&mut log, ms(2000)), Step::Ran);
    assert_eq!(log.take(), ["show 2s", "eager 2.5s", "inline"]);
    assert_eq!(client.state(), Some(ShowState::Eager));
    assert_eq!(client.time_in_state(), ms(2500));
}

#[test]
fn a_nested_replicated_machine_takes_no_rule_either() {
    let mut client = Peer::client_of(&mut Peer::server(&[Fight, Swing]));
    client.knight.advance(&mut client.log, ms(5000));
    client.take(&[Turn, Guard, Rest, Quit]);
    assert!(client.log.take().is_empty());
    assert_eq!(client.combat_time(), ms(5000));
}

#[test]
fn an_input_reaches_the_state_but_no_rule() {
    let (mut client, mut log) = watch(ShowState::Eager, 0);
    assert_eq!(client.send(&mut log, &Turn), Step::Ran);
    assert_eq!(client.send(&mut log, &Fight), Step::Unhandled);
    assert_eq!(client.send(&mut log, &Again), Step::Unhandled);
    assert!(log.take().is_empty());
    assert_eq!(client.state(), Some(ShowState::Eager));
}

#[test]
fn a_nested_graph_runs_on_the_client_and_its_end_leads_nowhere() {
    let (mut client, mut log) = watch(ShowState::Sparks, 0);
    client.advance(&mut log, ms(250));
    assert_eq!(log.take(), ["show 100ms", "fade", "show 150ms"]);
    assert_eq!(client.state(), Some(ShowState::Sparks));
}

#[test]
fn a_nested_machine_that_is_not_replicated_takes_its_own_rules() {
    let (mut client, mut log) = watch(ShowState::Flicker, 500);
    assert_eq!(client.leaf_tag().unwrap(), "dim");
    client.update(&mut log, ms(100));
    assert_eq!(log.take(), ["show 100ms", "bright"]);
}

#[test]
fn check_first_keeps_its_order_of_hooks() {
    let (mut server, mut client, mut log) = (Stage::new(), Stage::new(), Log::default());
    server.start(&mut log);
    client.apply(&mut log, &server.replica()).unwrap();
    for stage in [&mut server, &mut client] {
        stage.update(&mut log, ms(100));
        assert_eq!(log.take(), ["bright", "act"]);
    }
}

#[test]
fn a_follower_cannot_be_steered_or_paused() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    let Peer { knight, log } = &mut client;
    assert_eq!(knight.jump_to(log, KnightJump::Home), Step::Ignored);
    assert_eq!(
        knight.switch_to(log, KnightState::Idle),
        Err(SwitchError::Following)
    );
    knight.pause();
    assert_eq!(knight.replica(), server.knight.replica());

    server.knight.pause();
    knight.apply(log, &server.knight.replica()).unwrap();
    knight.resume();
    assert_eq!(knight.start(log), Step::Ignored);
    assert_eq!(knight.update(log, ms(10)), Step::Ignored);
    assert_eq!(knight.send(log, &Turn), Step::Ignored);
    assert_eq!(knight.replica(), server.knight.replica());
}

#[test]
fn a_follower_neither_starts_by_itself_nor_wakes_for_a_rule() {
    let (mut server, mut client) = (Blink::new(), Blink::new());
    let seen = [(); 6].map(|()| {
        client.apply(&mut (), &server.replica()).unwrap();
        client.advance(&mut (), ms(5000));
        assert_eq!(client.next_wake(), Wake::Never);
        assert_eq!(client.replica(), server.replica());
        server.update(&mut (), ms(600));
        (client.status(), client.state().map(BlinkState::name))
    });
    let (lit, dark) = (
        (Status::Running, Some("lit")),
        (Status::Running, Some("dark")),
    );
    assert_eq!(
        seen,
        [
            (Status::Ready, None),
            lit,
            dark,
            dark,
            (Status::Halted, None),
            lit
        ]
    );
}

#[test]
fn a_follower_wakes_for_its_hooks() {
    assert_eq!(watch(ShowState::Eager, 0).0.next_wake(), Wake::EveryUpdate);
}

/// Burns down, and asks to be woken when it has. With `says_so`, it has a `time_left` too.
#[derive(State)]
#[state(exits = statescript::Done)]
struct Fuse {
    left: Duration,
    says_so: bool,
}

impl Behavior<bool> for Fuse {
    fn on_enter(&mut self, says_so: &mut bool, _: &mut ThisNode<Self>) {
        self.says_so = *says_so;
    }

    fn on_update(&mut self, _: &mut bool, node: &mut ThisNode<Self>) {
        self.left = self.left.saturating_sub(node.dt());
    }

    fn on_check(&mut self, _: &mut bool, _: &ThisNode<Self>) -> Option<statescript::Done> {
        self.left.is_zero().then_some(statescript::Done::Done)
    }

    fn time_left(&self) -> Option<Duration> {
        self.says_so.then_some(self.left)
    }

    fn next_wake(&self) -> Wake {
        Wake::In(self.left)
    }
}

graph! {
    #[graph(replicated)]
    machine Bomb(_: &mut bool) {
        state lit = Fuse { left: ms(100), says_so: false };
        start -> lit;
        lit.Done -> halt;
    }
}

#[test]
fn a_follower_does_not_spin_on_a_state_that_has_run_out() {
    for (mut says_so, wake) in [(true, Wake::Never), (false, Wake::EveryUpdate)] {
        let (mut server, mut client) = (Bomb::new(), Bomb::new());
        server.start(&mut says_so);
        client.apply(&mut says_so, &server.replica()).unwrap();
        assert_eq!(client.next_wake(), Wake::In(ms(100)));
        client.advance(&mut says_so, ms(200));
        assert_eq!(client.next_wake(), wake);
    }
}

#[test]
fn stop_and_reset_end_the_following() {
    for end in [Knight::stop, Knight::reset] {
        let mut server = Peer::server(&[]);
        let older = server.knight.replica();
        server.take(&[Fight]);
        let mut client = Peer::client_of(&mut server);
        end(&mut client.knight, &mut client.log);
        assert_eq!(client.log.take(), ["-block Disabled", "-combat Disabled"]);
        assert!(!client.knight.is_following());

        assert!(client.apply(&older), "it may now follow any server");
        assert_eq!(client.log.open, ["idle"]);
    }
}

#[test]
fn a_restarted_client_takes_its_own_rules_at_every_level() {
    let mut client = Peer::client_of(&mut Peer::server(&[Fight, Swing]));
    client.knight.restart(&mut client.log);
    client.take(&[Fight, Swing, Turn]);
    assert_eq!(client.log.open, ["combat", "swing", "right"]);
}
