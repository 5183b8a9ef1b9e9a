use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        input ();
        state glow;
        state hum;
        start -> glow;
        glow -> hum after 1s;
        glow -> halt on ();
        hum.subgraph -> halt if *mana == 0;
        _ -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
