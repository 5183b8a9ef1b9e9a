use statescript::{BoxTask, Task, prelude::*};

graph! {
    machine Fetch(port: &mut u8) {
        state waiting: BoxTask<Option<u8>> = Task::boxed(async { Some(*port) });
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut 0);
}
