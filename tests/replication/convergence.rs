//! Random servers, behind links that lose, repeat and reorder.

use crate::support::{Order::*, *};
use fastrand::Rng;
use statescript::Hooks;

/// Makes one random call on the server.
pub fn act(server: &mut Peer, rng: &mut Rng) {
    const ORDERS: [Order; 11] = [
        Fight, Rest, Again, Swing, Swing, Guard, Turn, Turn, Turn, Wait, Yield,
    ];
    let Peer { knight, log } = server;
    match rng.u8(..50) {
        0 => knight.pause(),
        1 => knight.stop(log),
        2 => knight.reset(log),
        3 => _ = knight.send(log, &Quit),
        4 => _ = knight.jump_with(log, KnightJump::Home, Hooks::ALL),
        5 => _ = knight.switch_to(log, KnightState::Combat),
        6..=8 => _ = knight.restart(log),
        9..=13 => _ = knight.start(log),
        14..=19 => _ = knight.update(log, ms(rng.u64(..1500))),
        20..=22 => _ = knight.advance(log, ms(rng.u64(..1500))),
        _ => _ = knight.send(log, &ORDERS[rng.usize(..ORDERS.len())]),
    }
}

#[test]
fn a_client_is_always_where_the_newest_replica_that_it_got_says() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (mut server, mut client) = (Peer::default(), Peer::default());
        let (mut sent, mut newest) = (Vec::new(), None);
        for _ in 0..150 {
            act(&mut server, &mut rng);
            sent.push((server.knight.replica(), server.log.open.clone()));
            for _ in 0..rng.u8(..3) {
                let arrived = rng.usize(sent.len().saturating_sub(8)..sent.len());
                let changed = client.apply(&sent[arrived].0);
                let ran_hooks = !client.log.take().is_empty();
                assert!(changed || !ran_hooks, "seed {seed}");
                assert!(!changed || Some(arrived) > newest, "seed {seed}");

                newest = newest.max(Some(arrived));
                let (replica, open) = &sent[newest.unwrap()];
                assert_eq!(client.knight.replica(), *replica, "seed {seed}");
                assert_eq!(client.log.open, *open, "seed {seed}");
            }
        }
        client.knight.reset(&mut client.log);
        assert!(client.log.open.is_empty(), "seed {seed}");
    }
}

#[test]
fn a_client_that_misses_nothing_enters_and_leaves_as_the_server_does() {
    // A nested machine that finishes is gone from the replica, so its last state sees `Disabled`.
    let comparable = |lines: Vec<String>| -> Vec<String> {
        let strip = |line: String| {
            if line.starts_with("-block") {
                "-block".into()
            } else {
                line
            }
        };
        lines.into_iter().map(strip).collect()
    };
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut server = Peer::default();
        let mut client = Peer::client_of(&mut server);
        for _ in 0..150 {
            act(&mut server, &mut rng);
            client.update(rng.u64(..3000));
            client.apply(&server.knight.replica());
            let (seen, expected) = (client.log.take(), server.log.take());
            assert_eq!(comparable(seen), comparable(expected), "seed {seed}");
            assert_eq!(client.knight.vars(), server.knight.vars(), "seed {seed}");
        }
    }
}

#[test]
fn the_examples_clients_converge_over_udp() {
    for seed in 0..10 {
        crate::example::run(seed).unwrap();
    }
}
