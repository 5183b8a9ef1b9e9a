use statescript::{Done, prelude::*};

graph! {
    machine Fetch(_: &mut ()) {
        state waiting -> Done { check { std::future::ready(Some(Done::Done)).await } }
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
