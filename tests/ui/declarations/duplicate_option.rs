use statescript::prelude::*;

graph! {
    #[graph(auto_start, timed, auto_start)]
    machine Door(turns: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
