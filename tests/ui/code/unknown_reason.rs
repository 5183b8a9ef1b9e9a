use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        state glow;
        start -> glow;
        glow.on_deactivate(Reason::Cancelled) -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
