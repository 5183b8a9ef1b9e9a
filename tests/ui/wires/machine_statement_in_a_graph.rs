use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        choice retry;
        start -> glow, retry;
        jump Again -> glow;
        on_change(from, to) {}
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
