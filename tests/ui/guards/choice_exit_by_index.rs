use statescript::prelude::*;

graph! {
    graph Spell(level: &mut u32) {
        choice spend: Option<u32> = level.checked_sub(1);
        start -> spend;
        spend[0] -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
