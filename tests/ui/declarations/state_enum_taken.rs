use statescript::prelude::*;

graph! {
    #[graph(state_enum = DoorVars)]
    machine Door(turns: &mut u32) {
        start -> halt;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
