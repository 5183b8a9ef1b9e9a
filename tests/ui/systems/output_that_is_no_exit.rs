use statescript::{BoxTask, Task, prelude::*};

graph! {
    machine Fetch(_: &mut ()) {
        state waiting: BoxTask<u8> = Task::boxed(async { 1 });
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
