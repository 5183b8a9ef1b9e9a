use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {
    Caught = 1,
    Lost = 2,
}

fn main() {}
