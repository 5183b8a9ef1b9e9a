use statescript::{BoxTask, Task, prelude::*};

graph! {
    #[derive(Clone, Debug)]
    machine Fetch(_: &mut ()) {
        state waiting: BoxTask<Option<u8>> = Task::boxed(async { Some(1) });
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
