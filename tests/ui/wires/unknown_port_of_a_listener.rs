use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        input ();
        listen cancel = ();
        start -> cancel;
        cancel.heard -> halt;
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
