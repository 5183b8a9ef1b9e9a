use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {
    Lost,
}

#[derive(Ports)]
enum ChaseEvent {
    Lost,
}

#[derive(State)]
#[state(exits = ChaseExit, events = ChaseEvent)]
struct Chase;

fn main() {}
