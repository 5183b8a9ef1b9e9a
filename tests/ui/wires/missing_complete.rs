use statescript::prelude::*;

#[derive(ExitEvents)]
enum Outcome {
    Cast,
}

graph! {
    graph Spell(mana: &mut u32) -> Outcome {
        start -> halt(Outcome::Cast);
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
