use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        state shut;
        state ajar(width: u32);
        start -> shut;
        shut -> ajar(width) if let Some(width) = turns.checked_sub(1);
    }
}

fn main() {
    Door::new().start(&mut 0);
}
