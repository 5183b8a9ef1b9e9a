use statescript::prelude::*;

struct Legs;
struct World;

graph! {
    machine Walk(_: &mut Legs) { state left; start -> left; }
    machine Brain(_: &mut World) { state walk = Walk::new(); start -> walk; }
}

impl Behavior<World> for Walk {}

fn main() {}
