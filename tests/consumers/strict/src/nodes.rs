//! Pools, joins, waits, choices and tasks in a graph, public and documented.

use core::future::{Ready, ready};
use statescript::{Repeat, Task, Timer, prelude::*};

/// The context.
#[derive(Debug, Default)]
pub struct Range {
    /// The sum of the targets that were hit.
    pub score: u32,
    /// A word from the marshal, which is taken as an input.
    pub call: Option<Option<u8>>,
}

graph! {
    /// Flies for a moment.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub machine Arrow(_: &mut Range) -> Option<u32> {
        /// What it is worth.
        param points: u32;
        state flying;
        start -> flying;
        flying -> halt(Some(self.points)) after 250ms;
    }

    /// Shoots three arrows.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub graph Volley(range: &mut Range) -> Option<u32> {
        var shots: u32 = 0;
        input Option<u8>;
        pull range.call.take();

        state each = Repeat::millis(100).times(3);
        choice nock: Option<u32> = { self.shots = self.shots.checked_add(1)?; Some(self.shots) };
        /// The arrows in flight.
        #[pool(4)]
        state arrows(points: u32) = Arrow::new(points);
        #[pool(2)]
        state cheers(loudness: u8) { exit { range.score += u32::from(cheers.loudness); } }
        state pause = Timer::millis(900);
        listen called = call if let Some(loudness) = *call do { range.score += u32::from(loudness); };
        until perfect = range.score >= 6;
        join over;

        start -> each, perfect, pause;
        pause.subgraph -> called;
        called.Heard -> cheers(0);
        each.Fired -> nock;
        nock.Some(points) -> arrows(points);
        nock.None -> ;
        arrows.Some(points) -> do { range.score += points; };
        arrows.None -> do { self.shots = u32::try_from(arrows.len()).unwrap_or(0); };
        perfect.Done -> over;
        pause.Done -> over;
        over -> halt(Some(range.score));
        complete None;
    }

    /// Awaits the judge, and then shoots.
    #[derive(Debug)]
    pub machine Contest(_: &mut Range) -> Option<u32> {
        state judging: Task<Ready<Result<(), u8>>> = Task::new(ready(Ok(())));
        state shooting = Volley::new();
        start -> judging;
        judging.Ok(()) -> shooting;
        judging.Err(_) -> halt(None);
        shooting.Some(score) -> halt(Some(score));
        shooting.None -> halt(None);
    }
}

#[test]
fn three_arrows_make_a_perfect_score() {
    use core::time::Duration;

    let (mut contest, mut range) = (Contest::new(), Range::default());
    contest.start(&mut range);
    contest.update(&mut range, Duration::ZERO);
    let step = contest.advance(&mut range, Duration::from_secs(1));
    assert_eq!(step, Step::Finished(Some(6)));
}
