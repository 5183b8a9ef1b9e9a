//! Public items that are built of private types.

use statescript::prelude::*;

#[derive(ExitEvents)]
enum Solved {
    With(Secret),
}

#[derive(Clone, Copy)]
struct Secret(u32);

#[derive(State)]
#[state(exits = Solved)]
struct Riddle;

impl Behavior<u32> for Riddle {
    fn on_check(&mut self, _: &mut u32, _: &ThisNode<Self>) -> Option<Solved> {
        Some(Solved::With(Secret(42)))
    }
}

graph! {
    graph Hidden(answer: &mut u32) {
        var secret: Secret = Secret(0);
        state riddle = Riddle;
        start -> riddle;
        riddle.With(secret) -> do { self.secret = secret; *answer = secret.0; };
    }

    graph Stateless(answer: &mut u32) {
        start -> do { *answer += 1; };
    }

    /// Has a graph in it whose state enum is empty.
    pub machine Counter(answer: &mut u32) {
        state count = Stateless::new();
        start -> count;
        count.Done -> halt;
    }

    /// Shows nothing of what it is made of.
    pub machine Sphinx(answer: &mut u32) {
        var last: Secret = Secret(0);
        state hidden = Hidden::new();
        state riddle = Riddle;
        state told(secret: Secret) { enter { self.last = told.secret; *answer += self.last.0; } }
        start -> hidden;
        hidden.Done -> riddle;
        riddle.With(secret) -> told(secret);
    }
}

#[test]
fn private_states_run() {
    let (mut sphinx, mut answer) = (Sphinx::new(), 0);
    sphinx.start(&mut answer);
    for _ in 0..2 {
        sphinx.update(&mut answer, core::time::Duration::ZERO);
    }
    assert_eq!((sphinx.state(), answer), (Some(SphinxState::Told), 84));
}

mod hidden {
    statescript::graph! {
        #[graph(serde)]
        pub graph Instant(count: &mut u32) { start -> do { *count += 1; }; }
    }
}

/// Runs a graph that has no states, and so never names its state enum.
pub fn run_instant(count: &mut u32) {
    hidden::Instant::new().start(count);
}
