use statescript::prelude::*;

graph! {
    machine Door(keys: &mut u32) { state shut; start -> shut; }
    machine DoorState(keys: &mut u32) { state ajar; start -> ajar; }
}

fn main() {
    Door::new().start(&mut 0);
}
