use statescript::prelude::*;

#[derive(Ports)]
enum Noise {
    Step,
    Shout(u32),
}

fn main() {}
