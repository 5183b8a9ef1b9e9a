use statescript::prelude::*;

graph! {
    graph Spell(mana: &mut u32) {
        var hits = 0;
        start -> halt;
    }
}

fn main() {
    let hits: u32 = Spell::new().vars().hits;
    println!("{hits}");
}
