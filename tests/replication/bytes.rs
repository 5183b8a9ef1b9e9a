//! The encoding, and bytes that are not a replica.

use crate::support::{Order::*, *};
use statescript::{Replica, ReplicaError, prelude::*};

static_assertions::assert_impl_all!(Replica: Copy, Eq, std::hash::Hash, Send, Sync);
static_assertions::assert_impl_all!(ReplicaError: std::error::Error, Copy);

// Offsets in a replica whose first level is not timed.
const FLAGS: usize = 10;
const STATE: usize = 11;
const SECOND_FLAGS: usize = 17;

fn deep_replica() -> Replica {
    let mut server = Peer::server(&[Fight, Swing, Turn]);
    server.update(1500)
}

/// Why a new client refuses the bytes, having done nothing with them.
fn refusal(bytes: &[u8]) -> ReplicaError {
    let Peer {
        mut knight,
        mut log,
    } = Peer::default();
    let applied = Replica::from_bytes(bytes).and_then(|replica| knight.apply(&mut log, &replica));
    assert_eq!(knight, Knight::new());
    assert!(log.take().is_empty());
    applied.unwrap_err()
}

#[test]
fn version_1_has_these_bytes() {
    let header: &[u8] = &[1, 0x69, 0x3c, 0x23, 0x15, 9, 0, 0, 0, 0];
    let knight = &[0x21, 1, 0, 2, 0, 0, 0];
    let combat = &[0x31, 1, 0, 2, 0, 0, 0];
    let time = &1_500_000_000_u64.to_le_bytes();
    let blade = &[0x01, 1, 0, 2, 0, 0, 0];
    let bytes = [header, knight, combat, time, blade].concat();
    assert_eq!(deep_replica().as_bytes(), bytes);
    assert_eq!(Replica::from_bytes(&bytes), Ok(deep_replica()));
}

#[test]
fn two_untimed_levels_take_24_bytes() {
    graph! {
        #[graph(replicated)]
        machine Hand(log: &mut Log) {
            state armed = Blade::new();
            start -> armed;
        }
    }
    let mut hand = Hand::new();
    hand.start(&mut Log::default());
    assert_eq!(hand.replica().as_bytes().len(), 24);
}

#[test]
fn serde_carries_a_replica() {
    let replica = deep_replica();
    let json = serde_json::to_string(&replica).unwrap();
    assert_eq!(serde_json::from_str::<Replica>(&json).unwrap(), replica);
    let packed = postcard::to_allocvec(&(7_u8, replica, replica)).unwrap();
    assert_eq!(postcard::from_bytes(&packed), Ok((7_u8, replica, replica)));
}

#[test]
fn serde_refuses_what_from_bytes_does() {
    let error = |bytes: &[u8]| {
        let json = serde_json::to_value(bytes).unwrap();
        serde_json::from_value::<Replica>(json)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error(&[1, 2, 3]), "the bytes end before the replica does");
    assert_eq!(
        error(&[1; 500]),
        "invalid length 96, expected the bytes of a replica"
    );
}

#[test]
fn bytes_must_be_exactly_one_replica() {
    let replica = deep_replica();
    let bytes = replica.as_bytes();
    for len in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..len]), ReplicaError::Truncated);
    }
    assert_eq!(
        refusal(&[bytes, &[0]].concat()),
        ReplicaError::TrailingBytes
    );
}

#[test]
fn another_version_is_named() {
    assert_eq!(
        refusal(&[2]).to_string(),
        "the replica has format version 2, and this release reads version 1"
    );
}

#[test]
fn what_the_machine_cannot_be_in_is_malformed() {
    let (idle, deep) = (Peer::server(&[]).knight.replica(), deep_replica());
    let (header, nesting_level) = deep.as_bytes()[..SECOND_FLAGS].split_at(FLAGS);
    let last_level = &idle.as_bytes()[FLAGS..];
    let cases = [
        ("no such state", edited(&idle, STATE, &[3, 0])),
        (
            "no such inner state",
            edited(&deep, deep.as_bytes().len() - 6, &[2, 0]),
        ),
        ("running in no state", edited(&idle, STATE, &[0xff, 0xff])),
        ("ready in a state", edited(&idle, FLAGS, &[0])),
        ("halted in a state", edited(&idle, FLAGS, &[3])),
        ("no such reason", edited(&idle, FLAGS, &[0x0d])),
        ("an unknown flag", edited(&idle, FLAGS, &[0x41])),
        ("a level under a plain state", edited(&deep, STATE, &[0, 0])),
        ("no level under a machine", edited(&idle, STATE, &[1, 0])),
        (
            "an untimed machine's time",
            [edited(&idle, FLAGS, &[0x11]), vec![0; 8]].concat(),
        ),
        (
            "a timed machine without it",
            [header, nesting_level, last_level].concat(),
        ),
        (
            "too many levels",
            [header, &nesting_level.repeat(40), last_level].concat(),
        ),
    ];
    for (case, bytes) in cases {
        assert_eq!(refusal(&bytes), ReplicaError::Malformed, "{case}");
    }
}

pub fn mutate(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..8) {
        0 => bytes.truncate(at + 1),
        1 => bytes.insert(at, rng.u8(..)),
        2 => bytes.extend_from_within(at..),
        3 | 4 => bytes[at] = rng.u8(..4),
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
}

#[test]
pub fn mutated_bytes_are_refused_whole_or_applied_whole() {
    let (mut refused, mut applied) = (0, 0);
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut server, mut client) = (Peer::server(&[]), Peer::default());
        for _ in 0..100 {
            crate::convergence::act(&mut server, &mut rng);
            let mut bytes = server.knight.replica().as_bytes().to_vec();
            for _ in 0..rng.u8(1..4) {
                mutate(&mut bytes, &mut rng);
            }
            let (before, Peer { knight, log }) = (client.knight.clone(), &mut client);
            let replica = Replica::from_bytes(&bytes);
            match replica.and_then(|replica| knight.apply(log, &replica)) {
                Ok(true) => {
                    applied += 1;
                    assert_eq!(knight.replica().as_bytes(), bytes, "seed {seed}");
                }
                Ok(false) => assert!(log.take().is_empty(), "seed {seed}"),
                Err(_) => {
                    refused += 1;
                    assert_eq!(*knight, before, "seed {seed}");
                    assert!(log.take().is_empty(), "seed {seed}");
                }
            }
            client.update(10);
            client.log.take();
        }
        client.knight.stop(&mut client.log);
        assert!(client.log.open.is_empty(), "seed {seed}");
    }
    assert!(refused > 1000 && applied > 100, "{refused} and {applied}");
}
