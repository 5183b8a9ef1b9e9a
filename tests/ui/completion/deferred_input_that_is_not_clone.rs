use statescript::prelude::*;

struct Attack;

graph! {
    machine Fighter(_: &mut ()) {
        input Attack;
        state swing;
        start -> swing;
        defer swing on Attack;
    }
}

fn main() {}
