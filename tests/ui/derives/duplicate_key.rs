use statescript::prelude::*;

#[derive(State)]
#[state(input = u8, input = char)]
struct Chase;

fn main() {}
