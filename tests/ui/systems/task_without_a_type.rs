use statescript::{Task, prelude::*};

graph! {
    machine Fetch(_: &mut ()) {
        state waiting = Task::boxed(async { Some(1) });
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
