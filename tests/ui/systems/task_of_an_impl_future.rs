use statescript::{Task, prelude::*};

graph! {
    machine Load(_: &mut ()) {
        state reading: Task<impl Future<Output = Option<u8>>> = Task::new(std::future::ready(None));
        start -> reading;
        reading._ -> halt;
    }
}

fn main() {}
