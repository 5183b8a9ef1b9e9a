//! Which of two replicas is the newer.

use crate::support::{Order::*, *};
use statescript::Replica;

#[test]
fn a_repeated_or_older_replica_changes_nothing() {
    let mut server = Peer::server(&[]);
    let mut replicas = Vec::new();
    for order in [Fight, Swing, Turn, Guard, Swing, Rest, Fight, Turn] {
        replicas.extend([server.take(&[order]), server.update(10)]);
    }
    for (newest, replica) in replicas.iter().enumerate() {
        let mut client = Peer::default();
        client.apply(replica);
        client.update(3);
        client.log.take();
        let before = client.knight.clone();
        for older in &replicas[..=newest] {
            assert!(!client.apply(older));
        }
        assert_eq!(client.knight, before);
        assert!(client.log.take().is_empty());
    }
}

#[test]
fn the_sequence_counts_changes_and_not_updates() {
    let mut server = Peer::server(&[]);
    let idle = server.knight.replica();
    assert_eq!(server.update(500), idle);
    server.knight.resume();
    assert_eq!(server.take(&[Turn]), idle);

    let fighting = server.take(&[Fight]);
    assert!(fighting.sequence() > idle.sequence());
    assert_eq!(server.update(500).sequence(), fighting.sequence());
}

#[test]
fn entering_a_kept_machine_does_not_count_its_past_again() {
    let mut server = Peer::server(&[Fight, Swing]);
    let round = |server: &mut Peer| {
        let before = server.knight.replica().sequence();
        server.take(&[Rest, Fight]).sequence() - before
    };
    let first = round(&mut server);
    server.take(&[Turn; 100]);
    assert_eq!(round(&mut server), first);
}

#[test]
fn a_switch_of_a_nested_machine_counts() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    let combat = server.knight.states_mut().combat().unwrap();
    combat
        .switch_to(&mut server.log, CombatState::Swing)
        .unwrap();
    assert!(client.apply(&server.knight.replica()));
    assert_eq!(client.log.open, ["combat", "swing", "left"]);
}

#[test]
fn a_later_time_sets_the_clock_whichever_way_the_client_has_drifted() {
    let mut server = Peer::server(&[Fight]);
    let mut client = Peer::client_of(&mut server);
    assert!(client.apply(&server.update(300)));
    assert_eq!(client.combat_time(), ms(300));

    client.update(500);
    assert!(client.apply(&server.update(100)));
    assert_eq!(client.combat_time(), ms(400));

    client.update(100);
    assert!(!client.apply(&server.update(100)), "it is current");
    assert!(client.log.take().is_empty());
}

#[test]
fn a_replica_from_before_a_restart_is_older() {
    let mut server = Peer::server(&[Fight, Swing, Turn, Turn]);
    let before = server.knight.replica();
    let mut client = Peer::client_of(&mut server);
    server.knight.restart(&mut server.log);
    assert!(client.apply(&server.knight.replica()));
    assert!(!client.apply(&before));
    assert_eq!(client.log.open, ["idle"]);
}

#[test]
fn counters_survive_wrapping() {
    // A client that is restarted counts on from its last replica, so one can be made to wrap soon.
    let mut nearly_wrapped = Peer::server(&[]).knight.replica();
    for counter_at in [5, 13] {
        let bytes = edited(&nearly_wrapped, counter_at, &(u32::MAX - 9).to_le_bytes());
        nearly_wrapped = Replica::from_bytes(&bytes).unwrap();
    }
    let mut server = Peer::default();
    server.apply(&nearly_wrapped);
    server.knight.restart(&mut server.log);
    let first = server.knight.replica();
    let mut client = Peer::client_of(&mut server);

    for _ in 0..20 {
        assert!(client.apply(&server.take(&[Again])));
        assert!(!client.apply(&first));
        assert_eq!(client.log.take(), server.log.take());
    }
    assert!(server.knight.replica().sequence() < first.sequence());
}

#[test]
fn a_follower_can_relay() {
    let mut server = Peer::server(&[]);
    let mut relay = Peer::client_of(&mut server);
    let mut client = Peer::client_of(&mut relay);
    for order in [Fight, Swing, Turn, Rest, Quit] {
        relay.apply(&server.take(&[order]));
        client.apply(&relay.knight.replica());
        assert_eq!(client.log.take(), server.log.take());
    }
}
