use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        choice first;
        choice second;
        start -> first;
        first -> second;
        second -> first if *turns > 0;
        second -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
