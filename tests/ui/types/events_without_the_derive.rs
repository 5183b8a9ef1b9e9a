use statescript::prelude::*;

enum Noise {
    Step,
}

#[derive(State)]
#[state(events = Noise)]
struct Chase;

fn main() {}
