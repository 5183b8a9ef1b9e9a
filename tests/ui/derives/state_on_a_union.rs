use statescript::prelude::*;

#[derive(State)]
union Chase {
    speed: f32,
}

fn main() {}
