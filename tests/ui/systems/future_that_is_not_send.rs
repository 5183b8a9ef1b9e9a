use statescript::{BoxTask, Task, prelude::*};

graph! {
    machine Fetch(_: &mut ()) {
        state waiting: BoxTask<Option<u8>> = {
            let shared = std::rc::Rc::new(1);
            Task::boxed(async move { Some(*shared) })
        };
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
