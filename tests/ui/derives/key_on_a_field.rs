use statescript::prelude::*;

#[derive(State)]
struct Chase {
    #[state(timed)]
    speed: f32,
}

fn main() {}
