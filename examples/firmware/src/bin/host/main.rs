//! Runs the link on embassy's executor, with a simulated radio and clock, and checks its timeline.

mod clock;
mod simulation;

use embassy_executor::Spawner;
use embassy_time::{Duration, WithTimeout};
use radio_link::{Events, Link, LinkExit};
use statescript::{Tick, prelude::*};

use simulation::SimulatedRadio;

static EVENTS: Events = Events::new();

const TIMELINE: [&str; 12] = [
    "   0 ms  request to join",
    "   0 ms  power on",
    "  20 ms  power off",
    " 120 ms  request to join",
    " 120 ms  power on",
    " 640 ms  power off",
    " 840 ms  request to join",
    " 840 ms  power on",
    "1600 ms  session 7: valve open",
    "2300 ms  session 7: flow 12",
    "3000 ms  session 7: valve shut",
    "3000 ms  power off",
];

graph! {
    /// 10 ms is 327.68 ticks of the crystal, so each sleep ends a little late.
    graph Sampler(samples: &mut u32) {
        state period = Tick::millis(10);
        start -> period;
        period.Fired -> do { *samples += 1; };
    }
}

async fn samples_in_an_hour() -> u32 {
    let (mut sampler, mut samples) = (Sampler::new(), 0);
    let sampling = radio_link::driver().run(&mut sampler, &mut samples);
    let ended = sampling
        .with_timeout(Duration::from_millis(3_600_005))
        .await;
    assert!(ended.is_err(), "only the timeout ends it");
    samples
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    spawner.spawn(clock::oscillate().expect("it is spawned only once"));
    spawner.spawn(simulation::script(&EVENTS).expect("it is spawned only once"));

    let mut radio = SimulatedRadio::default();
    let exit = radio_link::run(&mut Link::new(), &mut radio, &EVENTS).await;
    println!("{}\n{exit:?}", radio.timeline.join("\n"));
    assert_eq!(radio.timeline, TIMELINE);
    assert_eq!(exit, LinkExit::Closed);

    let samples = samples_in_an_hour().await;
    println!("A tick of 10 ms fired {samples} times in an hour.");
    assert_eq!(samples, 360_000);

    // The executor never returns.
    std::process::exit(0);
}
