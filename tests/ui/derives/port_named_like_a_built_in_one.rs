use statescript::prelude::*;

#[derive(Ports)]
#[allow(non_camel_case_types)]
enum Noise {
    subgraph,
}

fn main() {}
