//! Making calls on a subject, and comparing logs.

use core::fmt::Debug;
use core::hash::BuildHasher;
use core::time::Duration;
use std::hash::RandomState;

use statescript::Wake;

use super::{Subject, World, millis, parse};

/// A subject in its world.
pub struct Run<S> {
    pub subject: S,
    pub world: World,
}

impl<S: Subject> Run<S> {
    pub fn new(world: World) -> Self {
        Self {
            subject: S::default(),
            world,
        }
    }

    /// Every call of every case goes through here.
    pub fn call(&mut self, call: impl FnOnce(&mut S, &mut World) -> String) -> String {
        let result = call(&mut self.subject, &mut self.world);
        self.after_every_call();
        result
    }

    /// Goes on from a snapshot, which must make no difference.
    fn after_every_call(&mut self) {
        let (snapshot, hasher) = (self.subject.clone(), RandomState::new());
        assert_eq!(snapshot, self.subject);
        assert_eq!(hasher.hash_one(&snapshot), hasher.hash_one(&self.subject));
        self.subject = snapshot;
    }
}

/// How long an update may be put off. `EveryUpdate` and no time at all both mean that one is due.
pub fn longest_nap(wake: Wake) -> Option<Duration> {
    match wake {
        Wake::Never => None,
        Wake::In(time) => Some(time),
        _ => Some(Duration::ZERO),
    }
}

/// Makes the calls on a new subject. Each logs its effects, then its result and what is active.
pub fn play<S: Subject>(world: World, calls: &str, expected: &str) {
    let mut run = Run::<S>::new(world);
    for call in calls.split(' ') {
        let words: Vec<_> = call.split(':').collect();
        let result = run.call(|subject, w| match words[..] {
            ["update", dt] => subject.update(w, Duration::from_millis(parse(dt))),
            ["advance", dt] => subject.advance(w, Duration::from_millis(parse(dt))),
            ["wake"] => longest_nap(subject.next_wake())
                .map_or("never".into(), |nap| millis(nap).to_string()),
            _ => subject.call(w, &words),
        });
        let active = run.subject.active().join(",");
        run.world
            .log
            .push(format!("{}={result}[{active}]", words[0]));
    }
    let expected: Vec<_> = expected.split(' ').map(String::from).collect();
    assert_same(&run.world.log, &expected, |agreed| {
        let done = expected[..agreed]
            .iter()
            .filter(|entry| entry.contains('='))
            .count();
        let so_far: Vec<_> = calls.split(' ').take(done + 1).collect();
        format!("in the last of these calls: {}", so_far.join(" "))
    });
}

/// Shows where two logs part. `place` says where that is, given how many entries agree.
pub fn assert_same<T: Debug + PartialEq>(
    log: &[T],
    expected: &[T],
    place: impl Fn(usize) -> String,
) {
    let agreed = log.iter().zip(expected).take_while(|(a, b)| a == b).count();
    assert!(
        log == expected,
        "the logs part {}\n   after: {:?}\n     got: {:?}\nexpected: {:?}",
        place(agreed),
        &log[agreed.saturating_sub(8)..agreed],
        &log[agreed..log.len().min(agreed + 6)],
        &expected[agreed..expected.len().min(agreed + 6)],
    );
}
