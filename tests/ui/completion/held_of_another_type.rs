use statescript::prelude::*;

const ROOM: u8 = 3;

graph! {
    #[graph(held = ROOM)]
    machine Fighter(_: &mut ()) {
        input u8;
        state swing;
        start -> swing;
        defer swing on 1;
    }
}

fn main() {}
