//! Making calls on a subject, and comparing logs.

use core::fmt::Debug;
use core::hash::BuildHasher;
use core::time::Duration;
use std::hash::RandomState;

use serde::Serialize;
use serde::de::DeserializeOwned;
use statescript::Wake;

use super::{Subject, World, millis, parse};

/// What a subject goes through after every call, which must make no difference.
pub struct Detour<S> {
    name: &'static str,
    take: fn(&S) -> S,
}

impl<S: Clone> Detour<S> {
    pub const CLONE: Self = Self {
        name: "a clone",
        take: S::clone,
    };
}

impl<S: Serialize + DeserializeOwned> Detour<S> {
    const JSON: Self = Self {
        name: "JSON",
        take: |subject| serde_json::from_str(&serde_json::to_string(subject).unwrap()).unwrap(),
    };

    const POSTCARD: Self = Self {
        name: "postcard",
        take: |subject| postcard::from_bytes(&postcard::to_allocvec(subject).unwrap()).unwrap(),
    };
}

/// A subject in its world.
pub struct Run<S> {
    pub subject: S,
    pub world: World,
    detour: Detour<S>,
}

impl<S: Subject> Run<S> {
    pub fn new(world: World, detour: Detour<S>) -> Self {
        Self {
            subject: S::default(),
            world,
            detour,
        }
    }

    /// Every call of every case goes through here.
    pub fn call(&mut self, call: impl FnOnce(&mut S, &mut World) -> String) -> String {
        let result = call(&mut self.subject, &mut self.world);
        let copy = (self.detour.take)(&self.subject);
        assert_alike(&copy, &self.subject, self.detour.name);
        self.subject = copy;
        result
    }

    /// Makes one call of a script, such as `update:50`.
    pub fn perform(&mut self, call: &str) -> String {
        let words: Vec<_> = call.split(':').collect();
        self.call(|subject, w| match words[..] {
            ["update", dt] => subject.update(w, Duration::from_millis(parse(dt))),
            ["advance", dt] => subject.advance(w, Duration::from_millis(parse(dt))),
            ["wake"] => longest_nap(subject.next_wake())
                .map_or("never".into(), |nap| millis(nap).to_string()),
            ["flags", flags] => {
                w.flags = parse(flags);
                String::new()
            }
            _ => subject.call(w, &words),
        })
    }
}

fn assert_alike<S: Subject>(one: &S, other: &S, detour: &str) {
    let hasher = RandomState::new();
    assert_eq!(one, other, "through {detour}");
    assert_eq!(
        hasher.hash_one(one),
        hasher.hash_one(other),
        "through {detour}"
    );
}

/// How long an update may be put off. `EveryUpdate` and no time at all both mean that one is due.
pub fn longest_nap(wake: Wake) -> Option<Duration> {
    match wake {
        Wake::Never => None,
        Wake::In(time) => Some(time),
        _ => Some(Duration::ZERO),
    }
}

/// Makes the calls on a new subject, which must give the log.
pub fn play<S: Subject>(world: World, calls: &str, expected: &str) {
    play_once(Run::<S>::new(world, Detour::CLONE), calls, expected);
}

/// Also replays them with a save and a load after each, and must then equal the first run.
pub fn play_and_save<S>(world: World, calls: &str, expected: &str)
where
    S: Subject + Serialize + DeserializeOwned,
{
    let first = play_once(Run::<S>::new(world.clone(), Detour::CLONE), calls, expected);
    for (detour, world) in [(Detour::JSON, world.clone()), (Detour::POSTCARD, world)] {
        let name = detour.name;
        let replay = play_once(Run::new(world, detour), calls, expected);
        for (one, other) in first.iter().zip(&replay) {
            assert_alike(one, other, name);
        }
    }
}

/// Each call logs its effects, then its result and what is active. Gives the subject after each.
fn play_once<S: Subject>(mut run: Run<S>, calls: &str, expected: &str) -> Vec<S> {
    let mut moments = Vec::new();
    for call in calls.split(' ') {
        let result = run.perform(call);
        let (name, active) = (call.split(':').next().unwrap(), run.subject.active());
        run.world
            .log
            .push(format!("{name}={result}[{}]", active.join(",")));
        moments.push(run.subject.clone());
    }
    let expected: Vec<_> = expected.split(' ').map(String::from).collect();
    assert_same(&run.world.log, &expected, |agreed| {
        let done = expected[..agreed]
            .iter()
            .filter(|entry| entry.contains('='))
            .count();
        let so_far: Vec<_> = calls.split(' ').take(done + 1).collect();
        format!(
            "through {}, in the last of these calls: {}",
            run.detour.name,
            so_far.join(" ")
        )
    });
    moments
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
