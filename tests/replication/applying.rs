//! The hooks that `apply` runs, and the status that it leaves.

use crate::support::{Order::*, *};
use statescript::trace::Call;
use statescript::{Recorder, prelude::*};

#[test]
fn a_ready_client_enters_the_path_without_its_default_children() {
    let server = Peer::server(&[Fight, Swing, Turn]);
    let mut client = Peer::default();
    assert!(client.apply(&server.knight.replica()));
    assert_eq!(client.log.take(), ["+combat", "+swing", "+right"]);
    assert_eq!(client.knight.status(), Status::Running);
    assert_eq!(client.knight.replica(), server.knight.replica());
}

#[test]
fn only_the_levels_that_differ_are_left_innermost_first() {
    let mut server = Peer::server(&[Fight, Swing]);
    let mut client = Peer::client_of(&mut server);
    assert!(client.apply(&server.take(&[Turn])));
    assert_eq!(client.log.take(), ["-left Interrupted", "+right"]);
    assert!(client.apply(&server.take(&[Rest])));
    assert_eq!(
        client.log.take(),
        [
            "-right Disabled",
            "-swing Disabled",
            "-combat Interrupted",
            "+idle"
        ]
    );
}

#[test]
fn a_state_that_was_left_and_entered_again_is_entered_once() {
    for rounds in [1, 2, 256, 65_536] {
        let mut server = Peer::server(&[]);
        let mut client = Peer::client_of(&mut server);
        assert!(client.apply(&server.take(&vec![Again; rounds])));
        assert_eq!(client.log.take(), ["-idle Interrupted", "+idle"]);
    }
}

#[test]
fn a_new_activation_of_the_outer_state_enters_the_inner_ones_anew() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    client.apply(&server.take(&[Yield, Fight]));
    assert_eq!(
        client.log.take(),
        [
            "-block Disabled",
            "-combat Interrupted",
            "+combat",
            "+block"
        ]
    );
}

#[test]
fn hooks_see_the_servers_reason_unless_a_state_was_missed() {
    let mut server = Peer::server(&[Wait]);
    let mut prompt = Peer::client_of(&mut server);
    let mut slow = Peer::client_of(&mut server);
    prompt.apply(&server.update(1000));
    assert_eq!(prompt.log.take(), ["-wait Finished", "+idle"]);

    server.take(&[Wait]);
    slow.apply(&server.update(1000));
    assert_eq!(slow.log.take(), ["-wait Interrupted", "+idle"]);
}

#[test]
fn a_client_takes_each_status_of_the_server() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    let mut step = |change: fn(&mut Knight, &mut Log), status, hooks: &[&str]| {
        change(&mut server.knight, &mut server.log);
        assert_eq!(server.knight.replica().status(), status);
        assert!(client.apply(&server.knight.replica()));
        assert_eq!(client.knight.status(), status);
        assert_eq!(client.log.take(), hooks);
    };
    step(|knight, _| knight.pause(), Status::Paused, &[]);
    step(|knight, _| knight.resume(), Status::Running, &[]);
    step(|knight, _| knight.pause(), Status::Paused, &[]);
    step(
        Knight::stop,
        Status::Halted,
        &["-block Disabled", "-combat Disabled"],
    );
    step(Knight::reset, Status::Ready, &[]);
    step(
        |knight, log| _ = knight.start(log),
        Status::Running,
        &["+idle"],
    );
    step(
        |knight, log| _ = knight.send(log, &Quit),
        Status::Halted,
        &["-idle Interrupted"],
    );
}

#[test]
fn a_late_client_of_a_paused_or_halted_server_is_so_too() {
    let mut server = Peer::server(&[Fight]);
    server.knight.pause();
    let client = Peer::client_of(&mut server);
    assert_eq!(client.knight.status(), Status::Paused);
    assert_eq!(client.log.open, ["combat", "block"]);

    server.knight.stop(&mut server.log);
    let mut client = Peer::default();
    assert!(client.apply(&server.knight.replica()));
    assert_eq!(client.knight.status(), Status::Halted);
    assert!(client.log.take().is_empty());
}

#[test]
fn a_restart_of_the_server_restores_the_clients_vars() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    assert_eq!(client.knight.vars().fights, 1);
    server.knight.restart(&mut server.log);
    client.apply(&server.knight.replica());
    assert_eq!(client.log.take(), server.log.take());
    assert_eq!(client.knight.vars().fights, 0);
}

#[test]
fn the_first_replica_keeps_what_the_client_has_set_up() {
    let mut server = Peer::server(&[]);
    let mut client = Peer::server(&[]);
    client.log.take();
    assert!(!client.apply(&server.knight.replica()));
    assert!(client.log.take().is_empty());
    assert!(client.knight.is_following());

    server.knight.restart(&mut server.log);
    let mut client = Peer::default();
    client.knight.vars_mut().fights = 7;
    client.apply(&server.knight.replica());
    assert_eq!(client.knight.vars().fights, 7);
}

#[test]
fn a_kept_machine_goes_where_the_server_is_and_not_to_its_own_history() {
    let mut server = Peer::server(&[Fight, Swing]);
    let mut client = Peer::client_of(&mut server);
    client.apply(&server.take(&[Turn, Rest]));
    client.log.take();
    client.apply(&server.take(&[Fight]));
    assert_eq!(
        client.log.take(),
        ["-idle Interrupted", "+combat", "+swing", "+right"]
    );
}

graph! {
    #[graph(replicated)]
    machine Wing(log: &mut Log) {
        input Order;
        state up;
        state down;
        start -> up;
        up -> down on Turn;
        on_change(from, to) { log.note(format!("wing {from:?} {to:?}")); }
    }

    #[graph(replicated)]
    machine Bird(log: &mut Log) {
        input Order;
        state perch(height: u32 = 3) { enter { log.note(format!("perch {}", perch.height)); } }
        state fly = Wing::new();
        start -> perch(9);
        perch -> fly on Fight do { log.note("do"); };
        on_change(from, to) { log.note(format!("bird {from:?} {to:?}")); }
    }
}

#[test]
fn on_change_runs_at_each_level_that_moves_and_no_do_block_does() {
    let (mut server, mut client, mut log) = (Bird::new(), Bird::new(), Log::default());
    let mut step = |change: fn(&mut Bird, &mut Log)| {
        change(&mut server, &mut Log::default());
        client.apply(&mut log, &server.replica()).unwrap();
        log.take()
    };
    assert_eq!(
        step(|bird, log| _ = bird.start(log)),
        ["perch 3", "bird None Some(Perch)"]
    );
    assert_eq!(
        step(|bird, log| _ = bird.send(log, &Fight)),
        ["wing None Some(Up)", "bird Some(Perch) Some(Fly)"]
    );
    assert_eq!(
        step(|bird, log| _ = bird.send(log, &Turn)),
        ["wing Some(Up) Some(Down)"]
    );
    assert_eq!(
        step(|bird, log| _ = bird.restart(log)),
        [
            "wing Some(Down) None",
            "bird Some(Fly) None",
            "perch 3",
            "bird None Some(Perch)"
        ]
    );
}

#[test]
fn a_tracer_sees_each_level_move() {
    let mut server = Peer::server(&[]);
    let mut client = Peer::client_of(&mut server);
    let (replica, mut recorder) = (server.take(&[Fight]), Recorder::<16>::new());
    let applied = client
        .knight
        .traced(&mut recorder)
        .apply(&mut client.log, &replica);
    assert_eq!(applied, Ok(true));
    assert!(recorder.records().all(|record| record.call == Call::Apply));
    let events: Vec<_> = recorder
        .records()
        .map(|record| record.event.to_string())
        .collect();
    assert_eq!(
        events,
        [
            "exit idle (Interrupted)",
            "transition idle -> combat (replica)",
            "enter combat",
            "transition in combat: start -> block (replica)",
            "enter combat.block"
        ]
    );
}
