//! For an item that only time drives, how that time is cut into calls makes no difference.

use core::time::Duration;

use super::run::{Detour, Run, assert_same, longest_nap};
use super::{Subject, World};

const TOTAL: Duration = Duration::from_secs(6);
/// Every duration in a case is a whole number of these.
const MILLISECOND: Duration = Duration::from_millis(1);

/// Each effect, and the end if there is one, with the time at which its call ended.
type Timeline = Vec<(Duration, String)>;

/// Starts a subject and gives it `TOTAL`: first a step of no time, then those that `next_step` chooses.
fn timeline<S: Subject>(
    step: fn(&mut S, &mut World, Duration) -> String,
    next_step: impl Fn(&S) -> Duration,
) -> Timeline {
    let mut run = Run::<S>::new(World::detailed(), Detour::CLONE);
    run.call(|subject, w| subject.call(w, &["start"]));
    let (mut times, mut now, mut dt) = (Vec::new(), Duration::ZERO, Duration::ZERO);
    loop {
        let result = run.call(|subject, w| step(subject, w, dt));
        if result != "ran" {
            run.world.log.push(result);
        }
        times.resize(run.world.log.len(), now);
        if now == TOTAL || run.subject.active().is_empty() {
            return times.into_iter().zip(run.world.log).collect();
        }
        dt = next_step(&run.subject).min(TOTAL - now);
        now += dt;
    }
}

/// The same effects in the same order, each in the frame that holds its exact time.
pub fn assert_advances_alike_at_any_frame_rate<S: Subject>() {
    let exact = timeline(S::advance, |_| MILLISECOND);
    for micros in [16_667, 70_000, 1_000_000] {
        let frame = Duration::from_micros(micros);
        let end_of_frame = |time: Duration| {
            let frames = u32::try_from(time.as_micros().div_ceil(frame.as_micros())).unwrap();
            TOTAL.min(frame * frames)
        };
        let expected: Timeline = exact
            .iter()
            .map(|(time, effect)| (end_of_frame(*time), effect.clone()))
            .collect();
        assert_same(&timeline(S::advance, |_| frame), &expected, |_| {
            format!("in frames of {frame:?}")
        });
    }
}

/// The same effects at the same times. A state that takes no time costs a poller one frame, so the
/// sleeper too waits at least that long.
pub fn assert_sleeping_misses_nothing<S: Subject>() {
    let polled = timeline(S::update, |_| MILLISECOND);
    let slept = timeline(S::update, |subject| {
        longest_nap(subject.next_wake())
            .unwrap_or(TOTAL)
            .max(MILLISECOND)
    });
    assert_same(&slept, &polled, |_| "when sleeping".into());
}
