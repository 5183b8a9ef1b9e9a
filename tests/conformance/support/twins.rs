//! A block whose rules stay on one level behaves as the nested machine that it replaces.

use fastrand::Rng;

use super::run::{Detour, Run, assert_same};
use super::{Subject, World};

const SCRIPTS: u64 = 40;
const CALLS: usize = 60;

fn random_call(rng: &mut Rng) -> String {
    let dt = rng.choice([0, 1, 50, 100, 150, 250, 600, 1700]).unwrap();
    match rng.u32(..20) {
        0..6 => format!("update:{dt}"),
        6..11 => format!("advance:{dt}"),
        11..13 => "send:Poke".into(),
        13 => format!("send:Shout:{}", rng.u32(..10)),
        14 => format!("flags:{}", rng.u32(..16)),
        15..17 => "wake".into(),
        17 => rng.choice(["pause", "stop", "reset"]).unwrap().into(),
        _ => rng.choice(["start", "start", "restart"]).unwrap().into(),
    }
}

/// The effects and result of each call, and the top-level state, which is all that a nesting machine lists.
fn log<S: Subject>(calls: &[String]) -> Vec<String> {
    let mut run = Run::<S>::new(World::detailed(), Detour::CLONE);
    run.perform("start");
    for call in calls {
        let result = run.perform(call);
        let state = run.subject.active().first().copied().unwrap_or_default();
        run.world.log.push(format!("{call}={result}[{state}]"));
    }
    run.world.log
}

pub fn assert_behave_alike<WithBlocks: Subject, Nested: Subject>() {
    for seed in 0..SCRIPTS {
        let mut rng = Rng::with_seed(seed);
        let calls: Vec<_> = (0..CALLS).map(|_| random_call(&mut rng)).collect();
        assert_same(&log::<WithBlocks>(&calls), &log::<Nested>(&calls), |_| {
            format!("from those of nested machines, in {}", calls.join(" "))
        });
    }
}
