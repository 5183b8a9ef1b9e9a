use statescript::prelude::*;

graph! {
    #[graph(update_on_transition)]
    machine Door(turns: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
