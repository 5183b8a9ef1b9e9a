use statescript::{BoxTask, Task, prelude::*};

graph! {
    #[graph(serde)]
    machine Fetch(_: &mut ()) {
        state waiting: BoxTask<Option<u8>> = Task::boxed(async { Some(1) });
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
