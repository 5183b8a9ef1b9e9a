use statescript::prelude::*;

#[derive(ExitEvents)]
enum ChaseExit {
    Caught(u32),
    Hurt { damage: u32 },
    Lost,
}

graph! {
    machine Brain(mana: &mut u32) {
        state chase -> ChaseExit { check { None } }
        start -> chase;
        chase.Caught { enemy } -> halt do { *mana = enemy; };
        chase.Hurt(damage) -> halt if damage > 5;
        chase.Hurt { damage } -> halt do { *mana = damage; };
        chase.Hrut { damage } -> halt if damage > 9;
        chase.Lost(place) -> halt do { *mana = place; };
    }
}

fn main() {
    Brain::new().start(&mut 0);
}
