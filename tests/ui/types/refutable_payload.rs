use statescript::prelude::*;

#[derive(ExitEvents)]
enum Dial {
    Answered(Result<u32, u8>),
}

graph! {
    machine Link(tries: &mut u32) {
        state dial -> Dial { check { None } }
        start -> dial;
        dial.Answered(Ok(session)) -> halt do { *tries = session; };
    }
}

fn main() {
    Link::new().start(&mut 0);
}
