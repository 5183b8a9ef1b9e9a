use statescript::prelude::*;

#[derive(Ports)]
struct Noise;

fn main() {}
