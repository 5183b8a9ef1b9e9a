use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {}

fn main() {}
