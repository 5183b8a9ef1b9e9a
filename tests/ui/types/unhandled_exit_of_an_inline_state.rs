use statescript::prelude::*;

#[derive(ExitEvents)]
enum Dial {
    Sent,
    Busy,
}

graph! {
    machine Link(tries: &mut u32) {
        state dial -> Dial { check { Some(if *tries > 0 { Dial::Sent } else { Dial::Busy }) } }
        start -> dial;
        dial.Sent -> halt;
    }
}

fn main() {
    Link::new().start(&mut 0);
}
