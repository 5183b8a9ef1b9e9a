//! A server and a client go on replicating across a save of either.

use serde::{Deserialize, Serialize};
use statescript::{Timer, prelude::*};

use crate::support::{World, copy, json, ms, reload};

#[derive(Debug, PartialEq, Serialize, Deserialize, State)]
#[state(timed)]
pub struct Creak;

impl Behavior<World> for Creak {}

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    pub graph Swing(w: &mut World) {
        state moving = Timer::secs(1.0);
        start -> moving;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde, replicated, timed)]
    pub machine Door(w: &mut World) {
        state opening = Swing::new() with { enter { w.note("+opening"); } };
        state open { enter { w.note("+open"); } }
        start -> opening;
        opening.Done -> open;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde, replicated)]
    pub machine Hinge(w: &mut World) {
        state creaking = Creak;
        start -> creaking;
        creaking -> halt after 1s;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde, timed)]
    machine LocalDoor(w: &mut World) {
        state opening = Swing::new();
        state open;
        start -> opening;
        opening.Done -> open;
    }
}

/// A server, and a client whose own swing has ended while it waits for the server's.
pub fn waiting_pair() -> (Door, Door) {
    let (mut w, mut server, mut client) = (World::default(), Door::new(), Door::new());
    server.start(&mut w);
    server.update(&mut w, ms(300));
    client.apply(&mut w, &server.replica()).unwrap();
    client.update(&mut w, ms(1500));
    (server, client)
}

/// A client's `after` rules stand still, while the clock of its `timed` state runs.
pub fn creaking_client() -> Hinge {
    let (mut w, mut server, mut client) = (World::default(), Hinge::new(), Hinge::new());
    server.start(&mut w);
    client.apply(&mut w, &server.replica()).unwrap();
    client.update(&mut w, ms(1500));
    client
}

#[test]
fn a_clients_two_clocks_both_survive() {
    let save = json(&copy(&creaking_client()));
    assert_eq!(save["states"]["creaking"]["own_elapsed_ns"], 1_500_000_000);
}

#[test]
fn a_loaded_server_and_client_still_agree() {
    let (old_server, client) = waiting_pair();
    let (mut w, mut server, mut client) = (World::default(), copy(&old_server), copy(&client));
    assert_eq!(server.replica(), old_server.replica());
    assert!(client.is_following());
    assert_eq!(client.apply(&mut w, &server.replica()), Ok(false));

    server.update(&mut World::default(), ms(700));
    assert_eq!(client.apply(&mut w, &server.replica()), Ok(true));
    assert_eq!(w.take(), "+open");
}

#[test]
fn a_patch_may_add_or_remove_replication() {
    let local: LocalDoor = reload(&waiting_pair().0);
    let mut server: Door = reload(&local);
    assert_eq!(server.time_in_state(), ms(300));
    server.update(&mut World::default(), ms(700));
    assert_eq!(server.state(), Some(DoorState::Open));
}
