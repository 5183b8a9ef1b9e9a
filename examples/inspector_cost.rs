//! What 10,000 probes cost while no page shows them.
//!
//! `cargo run --release --example inspector_cost --features inspector`

use statescript::{Inspector, Probe, Tick, Timer, prelude::*};
use std::hint::black_box;
use std::time::{Duration, Instant};

const INSTANCES: u32 = 10_000;
const FRAMES: usize = 3000;
const FRAME: Duration = Duration::from_micros(16_667);

graph! {
    graph Attack(hits: &mut u32) {
        state swing = Timer::secs(1.0);
        state pulse = Tick::millis(250);
        action hit { *hits += 1; }

        start -> swing;
        swing.subgraph -> pulse;
        pulse.Fired -> hit;
    }

    machine Guard(hits: &mut u32) {
        state patrol;
        state attack = Attack::new();

        start -> patrol;
        patrol -> attack after 1s;
        attack.Done -> patrol;
    }
}

/// Guards that are spread evenly over their cycle.
fn crowd() -> Vec<Guard> {
    let guard = |number| {
        let mut guard = Guard::new();
        guard.start(&mut 0);
        for _ in 0..number % 120 {
            guard.update(&mut 0, FRAME);
        }
        guard
    };
    (0..INSTANCES).map(guard).collect()
}

/// The nanoseconds of one update of one instance, in the median frame.
fn time_per_update(mut frame: impl FnMut(&mut u32)) -> f64 {
    let time_frame = |_| {
        let started = Instant::now();
        frame(black_box(&mut 0));
        started.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(time_frame).collect();
    times.sort();
    times[FRAMES / 2].as_secs_f64() * 1e9 / f64::from(INSTANCES)
}

/// Only Linux says.
fn resident_kib() -> Option<u32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS:"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

fn main() -> std::io::Result<()> {
    let mut guards = crowd();
    let untraced = time_per_update(|hits| {
        for guard in &mut guards {
            guard.update(hits, black_box(FRAME));
        }
    });

    let inspector = Inspector::bind("127.0.0.1:0")?;
    let before = resident_kib();
    let probe = |number| inspector.probe(format!("guard {number}"));
    let mut probes: Vec<Probe> = (0..INSTANCES).map(probe).collect();
    let probed = time_per_update(|hits| {
        for (guard, probe) in guards.iter_mut().zip(&mut probes) {
            guard.traced(probe).update(hits, black_box(FRAME));
        }
    });

    println!("untraced: {untraced:.1} ns per update");
    println!("with an unwatched probe: {probed:.1} ns per update");
    if let Some((before, after)) = before.zip(resident_kib()) {
        let bytes = after.saturating_sub(before) * 1024 / INSTANCES;
        println!("memory: {bytes} bytes per probe");
    }
    Ok(())
}
