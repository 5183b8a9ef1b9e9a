use statescript::prelude::*;

graph! {
    #[graph(replicated)]
    machine Door(turns: &mut u32) {
        state locked(key: u32);
        start -> locked(1);
    }
}

fn main() {
    Door::new().start(&mut 0);
}
