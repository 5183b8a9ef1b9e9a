use statescript::prelude::*;

#[derive(State)]
enum Stance {
    Calm,
}

impl Behavior<()> for Stance {}

graph! {
    graph Crowd(_: &mut ()) {
        #[pool(4)]
        state stances = Stance::Calm;
        start -> stances;
    }
}

fn main() {}
