//! How time is cut into calls makes no difference. `oracle/model/timeline.py` makes the same run.

use core::time::Duration;

use statescript::Wake;

use super::run::{Detour, Run, assert_same, longest_nap};
use super::{Subject, World};

const TOTAL: Duration = Duration::from_secs(6);
/// Every duration in a case is a whole number of these.
const MILLISECOND: Duration = Duration::from_millis(1);
/// When the world intrudes, in milliseconds, and how. Every run brings its subject up to that time first.
const INTRUSIONS: [(u64, &str); 10] = [
    (430, "send:Poke"),
    (910, "flags:10"),
    (1270, "send:Shout:3"),
    (1900, "send:Poke"),
    (2350, "flags:12"),
    (2410, "send:Shout:4"),
    (3330, "send:Poke"),
    (3380, "send:Poke"),
    (4100, "flags:3"),
    (4720, "send:Shout:7"),
];

/// Each effect and each exit, with the time at which its call ended.
type Timeline = Vec<(Duration, String)>;
/// `update` or `advance`.
type Step<S> = fn(&mut S, &mut World, Duration) -> String;

struct TimedRun<S> {
    run: Run<S>,
    step: Step<S>,
    now: Duration,
    times: Vec<Duration>,
}

impl<S: Subject> TimedRun<S> {
    fn pass(&mut self, dt: Duration) {
        self.now += dt;
        let result = self.run.call(|subject, w| (self.step)(subject, w, dt));
        self.record(result);
    }

    /// Also gives a step of no time, for whatever the call has made due.
    fn intrude(&mut self, call: &str) {
        let result = self.run.perform(call);
        self.record(result);
        self.pass(Duration::ZERO);
    }

    fn record(&mut self, result: String) {
        let has_finished = !["", "ran", "ignored", "unhandled"].contains(&result.as_str());
        if has_finished {
            self.run.world.log.push(result);
        }
        self.times.resize(self.run.world.log.len(), self.now);
        // An automatic restart is made at once.
        if has_finished && self.run.subject.next_wake() != Wake::Never {
            self.pass(Duration::ZERO);
        }
    }
}

/// Starts a subject and gives it `TOTAL`, in steps that `next_step` chooses from its wake and the time.
fn timeline<S: Subject>(step: Step<S>, next_step: impl Fn(Wake, Duration) -> Duration) -> Timeline {
    let mut timed = TimedRun {
        run: Run::new(World::detailed(), Detour::CLONE),
        step,
        now: Duration::ZERO,
        times: Vec::new(),
    };
    timed.intrude("start");
    let intrusions = INTRUSIONS.map(|(time, call)| (Duration::from_millis(time), call));
    for (until, call) in intrusions.into_iter().chain([(TOTAL, "stop")]) {
        while timed.now < until {
            let dt = next_step(timed.run.subject.next_wake(), timed.now);
            timed.pass(dt.min(until - timed.now));
        }
        timed.intrude(call);
    }
    timed.times.into_iter().zip(timed.run.world.log).collect()
}

/// The same effects in the same order, each in the frame that holds its exact time.
pub fn assert_advances_alike_at_any_frame_rate<S: Subject>() {
    let exact = timeline(S::advance, |wake, now| {
        assert_ne!(wake, Wake::In(Duration::ZERO), "still due at {now:?}");
        MILLISECOND
    });
    for frame in [16_667, 70_000, 1_000_000] {
        let end_of_frame = |time: Duration| {
            let micros = u64::try_from(time.as_micros()).unwrap();
            let intrusions = INTRUSIONS.iter().map(|(millis, _)| millis * 1000);
            let ends = intrusions.chain([micros.next_multiple_of(frame)]);
            let end = ends.filter(|end| *end >= micros).min().unwrap();
            TOTAL.min(Duration::from_micros(end))
        };
        let expected: Timeline = exact
            .iter()
            .map(|(time, effect)| (end_of_frame(*time), effect.clone()))
            .collect();
        let framed = timeline(S::advance, |_, now| {
            end_of_frame(now + Duration::from_micros(1)) - now
        });
        assert_same(&framed, &expected, |_| format!("in frames of {frame} µs"));
    }
}

/// Sleeping on `next_wake` and then calling `advance` gives the effects and times of polling.
pub fn assert_sleeping_misses_nothing<S: Subject>() {
    assert_sleeping_equals_polling(S::advance, "advance");
}

pub fn assert_sleeping_with_update_equals_polling<S: Subject>() {
    assert_sleeping_equals_polling(S::update, "update");
}

/// Whatever is looked at in every update costs a poller one frame, so the sleeper too waits that long.
fn assert_sleeping_equals_polling<S: Subject>(step: Step<S>, name: &str) {
    let polled = timeline(step, |_, _| MILLISECOND);
    let slept = timeline(step, |wake, _| {
        longest_nap(wake).unwrap_or(TOTAL).max(MILLISECOND)
    });
    assert_same(&slept, &polled, |_| format!("when sleeping with `{name}`"));
}
