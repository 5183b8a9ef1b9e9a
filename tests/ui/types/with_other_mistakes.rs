use statescript::{Timer, prelude::*};

#[derive(ExitEvents)]
enum ChaseExit {
    Caught(u32),
    Lost,
}

#[derive(State)]
#[state(exits = ChaseExit)]
struct Chase;

impl Behavior<u32> for Chase {
    fn on_check(&mut self, _: &mut u32, _: &ThisNode<Self>) -> Option<ChaseExit> {
        None
    }
}

struct Flee;

graph! {
    machine Brain(mana: &mut u32) {
        state chase = Chase;
        state rest = Timer::secs(1);
        state flee = Flee;
        state forgotten;
        start -> chase;
        chase.Lost -> rest;
        rest.Dnoe -> flee;
        flee.Hid(place) -> halt do { *mana = place; };
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
