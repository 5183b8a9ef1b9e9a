use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        condition some = let Some(_) = level.checked_sub(1);
        start -> some;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
