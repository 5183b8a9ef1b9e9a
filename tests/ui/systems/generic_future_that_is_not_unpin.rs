use statescript::{Task, prelude::*};

graph! {
    machine Load<F: Future<Output = Option<u8>>>(read: &mut fn() -> F) {
        state reading: Task<F> = Task::new(read());
        start -> reading;
        reading._ -> halt;
    }
}

fn main() {}
