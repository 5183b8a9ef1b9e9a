use statescript::{Tick, Timer, prelude::*};

#[derive(State)]
#[state(exits = u32)]
struct Idle;

impl Behavior<u32> for Idle {}

graph! {
    graph Spell(mana: &mut u32) {
        state cast = Timer::secs(1);
        state idle = Idle;
        state pulse = Tick::secs(1);

        start -> cast;
        cast.Done -> idle;
        idle.Done -> pulse;
    }
}

fn main() {}
