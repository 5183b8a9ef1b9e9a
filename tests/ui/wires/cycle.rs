use statescript::{Timer, prelude::*};

graph! {
    graph Combo(hits: &mut u32) {
        state swing = Timer::secs(1);
        state recover = Timer::secs(1);
        start -> swing;
        swing.Done -> recover;
        recover.Done -> swing;
    }
}

fn main() {
    Combo::new().start(&mut 0);
}
