use statescript::prelude::*;

#[derive(State)]
struct Chase;

graph! {
    graph Hunt(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
    }
}

fn main() {
    Hunt::new().start(&mut 0);
}
