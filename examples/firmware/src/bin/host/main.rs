//! Runs the link on embassy, asleep until an event comes or `next_wake` says that it is due.
//!
//! On a microcontroller `run` would be the same, with a driver in place of the simulation.

mod simulation;

use embassy_executor::Spawner;
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, channel::Channel};
use embassy_time::{Duration, Instant, WithTimeout};
use radio_link::{Event, Link, LinkExit, Radio};
use statescript::{Step, Wake};

use simulation::SimulatedRadio;

/// The tick that firmware without `next_wake` would need. Only a state that polls waits for it.
const TICK: Duration = Duration::from_millis(1);

static EVENTS: Channel<CriticalSectionRawMutex, Event<'static>, 4> = Channel::new();

/// Sleeps until `wake`, or until an event comes first.
async fn sleep(wake: Wake) -> Option<Event<'static>> {
    let timeout = match wake {
        Wake::EveryUpdate => Some(TICK),
        Wake::In(time) => Duration::try_from(time).ok(),
        Wake::Never => None,
    };
    match timeout {
        Some(timeout) => EVENTS.receive().with_timeout(timeout).await.ok(),
        None => Some(EVENTS.receive().await),
    }
}

/// Runs the link to its end, and counts the times that it woke.
async fn run<R: Radio>(mut link: Link<R>, radio: &mut R) -> (LinkExit<R::Error>, u32) {
    link.start(radio);
    let mut last_woke = Instant::now();
    let mut wakes = 0;
    loop {
        let event = sleep(link.next_wake()).await;
        let now = Instant::now();
        wakes += 1;

        // The time asleep comes first, since a deadline may have passed before the event.
        let mut step = link.advance(radio, (now - last_woke).into());
        last_woke = now;
        if let (Step::Ran, Some(event)) = (&step, event) {
            step = link.send(radio, &event);
        }

        if let Step::Finished(exit) = step {
            return (exit, wakes);
        }
        if let Some(state) = link.state() {
            log(format_args!("wake {wakes}: {state}"));
        }
    }
}

fn log(message: impl std::fmt::Display) {
    println!("{:>5} ms  {message}", Instant::now().as_millis());
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    spawner.spawn(simulation::script().expect("the script is spawned only once"));

    let mut radio = SimulatedRadio::default();
    let (exit, wakes) = run(Link::new(), &mut radio).await;
    let ticks = Instant::now().as_ticks() / TICK.as_ticks();
    log(format_args!("{exit:?}"));
    println!("It woke {wakes} times. A tick of 1 ms would have woken it {ticks} times.");

    assert_eq!(exit, LinkExit::Closed);
    assert_eq!(radio.delivered, simulation::FRAMES);
    assert!(!radio.powered);
    // The executor never returns.
    std::process::exit(0);
}
