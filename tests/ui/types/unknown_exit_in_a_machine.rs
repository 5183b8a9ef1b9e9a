use statescript::prelude::*;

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

graph! {
    machine Brain(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
        chase.Cuaght(enemy) -> halt do { *mana = enemy; };
        chase.Lost -> halt;
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
