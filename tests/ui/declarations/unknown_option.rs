use statescript::prelude::*;

graph! {
    #[graph(autostart)]
    machine Door(turns: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
