use statescript::prelude::*;

graph! {
    machine Fighter(inbox: &mut Vec<char>) {
        input u8;
        pull inbox.pop();
        state ready;
        start -> ready;
    }
}

fn main() {}
