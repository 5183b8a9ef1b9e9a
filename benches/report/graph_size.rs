//! Drives the graphs that `graph_size.py` appends to this file.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use statescript::{Tick, Timer, prelude::*};
use statescript_harness::{Contender, Workload};

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES_PER_TIMER: u64 = 15;
/// Enough to pass through every timer of the longest chain.
const FRAMES: u64 = 1000 * FRAMES_PER_TIMER;
/// Few, so that the largest graphs stay in the cache.
const INSTANCES: u64 = 32;
const UPDATES: u64 = INSTANCES * FRAMES;
const PULSES: u64 = UPDATES / FRAMES_PER_TIMER;

#[derive(State)]
struct Poll;

impl Behavior<u64> for Poll {
    fn on_update(&mut self, count: &mut u64, _: &mut ThisNode<Self>) {
        *count += 1;
    }
}

macro_rules! contender {
    ($name:literal, $graph:ident) => {{
        #[inline(never)]
        fn run() -> u64 {
            let mut graphs: Vec<_> = (0..INSTANCES).map(|_| ($graph::new(), 0)).collect();
            for _ in 0..FRAMES {
                let dt = black_box(FRAME);
                for (graph, count) in &mut graphs {
                    if graph.status() != Status::Running {
                        graph.restart(count);
                    }
                    graph.update(count, dt);
                }
            }
            graphs.iter().map(|(_, count)| count).sum()
        }
        Contender {
            name: $name,
            bytes: size_of::<$graph>(),
            prepare: Box::new(|| Box::new(run)),
        }
    }};
}

fn main() -> ExitCode {
    statescript_harness::main(&[
        Workload {
            name: "graph-size/timers".into(),
            operations: UPDATES,
            checksum: Some(PULSES),
            contenders: vec![
                contender!("10-nodes", Timers10),
                contender!("100-nodes", Timers100),
                contender!("1000-nodes", Timers1000),
            ],
        },
        Workload {
            name: "graph-size/polled".into(),
            operations: UPDATES,
            checksum: Some(PULSES + UPDATES),
            contenders: vec![
                contender!("10-nodes", Polled10),
                contender!("100-nodes", Polled100),
                contender!("1000-nodes", Polled1000),
            ],
        },
    ])
}
