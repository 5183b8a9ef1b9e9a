use statescript::{Tick, prelude::*};

graph! {
    machine Door(turns: &mut u32) {
        state pulse = Tick::secs(1);
        start -> pulse;
        pulse.Fired -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
