//! 100,000 mostly idle villagers, run twice: all updated in every frame, and then each updated
//! only when `next_wake` says that it is due. Use `--release` for times that mean something.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use statescript::{Repeat, Timer, Wake, prelude::*};

const VILLAGERS: u32 = 100_000;
const FRAME: Duration = Duration::from_millis(50);
const FRAMES: u32 = 400;

#[derive(Debug, Default, PartialEq)]
struct Villager {
    id: u32,
    walked: Duration,
    logs: u32,
}

impl Villager {
    /// From one second to two minutes, and different for each villager and each rest.
    fn rest_time(&self) -> Duration {
        let spread = u64::from(self.id + self.logs) * 7919 % 119_000;
        Duration::from_millis(1000 + spread)
    }
}

graph! {
    graph Chop(me: &mut Villager) {
        state swings = Repeat::millis(700).times(3);

        start -> swings;
        swings.Fired -> do { me.logs += 1; };
    }

    machine Routine(me: &mut Villager) {
        state rest = Timer::new(me.rest_time());
        // Only this state has to be updated in every frame.
        state walk { update(dt) { me.walked += dt; } }
        state chop = Chop::new();

        start -> rest;
        rest.Done -> walk;
        walk -> chop after 500ms;
        chop.Done -> rest;
    }
}

struct Agent {
    routine: Routine,
    villager: Villager,
}

impl Agent {
    fn new(id: u32) -> Self {
        let mut villager = Villager {
            id,
            ..Villager::default()
        };
        let mut routine = Routine::new();
        routine.start(&mut villager);
        Self { routine, villager }
    }

    fn update(&mut self, frames: u32) {
        self.routine.update(&mut self.villager, FRAME * frames);
    }

    /// How many frames may pass before the next update, unless none is ever needed.
    fn frames_to_sleep(&self) -> Option<u32> {
        match self.routine.next_wake() {
            Wake::EveryUpdate => Some(1),
            Wake::In(time) => {
                let frames = time.as_nanos().div_ceil(FRAME.as_nanos()).max(1);
                frames.try_into().ok()
            }
            Wake::Never => None,
        }
    }

    fn result(&self) -> (Option<RoutineState>, &Villager) {
        (self.routine.state(), &self.villager)
    }
}

/// Updates every agent in every frame, and returns the number of updates.
fn poll(agents: &mut [Agent]) -> usize {
    let mut updates = 0;
    for _ in 0..FRAMES {
        for agent in &mut *agents {
            agent.update(1);
            updates += 1;
        }
    }
    updates
}

/// For each frame to come, the agents that wake in it and the frames that they will have slept.
#[derive(Default)]
struct Alarms(BTreeMap<u32, Vec<(usize, u32)>>);

impl Alarms {
    fn set(&mut self, now: u32, index: usize, agent: &Agent) {
        if let Some(frames) = agent.frames_to_sleep() {
            let due = now.saturating_add(frames);
            self.0.entry(due).or_default().push((index, frames));
        }
    }
}

/// Updates each agent only when it is due, and returns the number of updates.
fn sleep(agents: &mut [Agent]) -> usize {
    let mut alarms = Alarms::default();
    for (index, agent) in agents.iter().enumerate() {
        alarms.set(0, index, agent);
    }

    let mut updates = 0;
    for frame in 1..=FRAMES {
        for (index, slept) in alarms.0.remove(&frame).unwrap_or_default() {
            agents[index].update(slept);
            updates += 1;
            alarms.set(frame, index, &agents[index]);
        }
    }
    updates
}

fn measure(name: &str, run: fn(&mut [Agent]) -> usize) -> Vec<Agent> {
    let mut agents: Vec<_> = (0..VILLAGERS).map(Agent::new).collect();
    let began = Instant::now();
    let updates = run(&mut agents);
    println!(
        "{name:<12} {updates:>10} updates {:>10.1?}",
        began.elapsed()
    );
    agents
}

fn main() {
    println!("{VILLAGERS} villagers, {FRAMES} frames of {FRAME:?}");
    let polled = measure("polled", poll);
    let slept = measure("by next_wake", sleep);

    let equal = (polled.iter().map(Agent::result)).eq(slept.iter().map(Agent::result));
    assert!(equal, "sleeping must have the effects of polling");
    let logs: u32 = slept.iter().map(|agent| agent.villager.logs).sum();
    println!("The results are equal: every villager ends the same, with {logs} logs in all.");
}
