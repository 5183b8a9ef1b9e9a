use statescript::prelude::*;

graph! {
    graph Loot(chest: &mut Option<u32>) {
        choice open: Option<u32> = chest.take();
        start -> open;
        open.Some(_) -> halt;
        open.Empty -> ;
    }
}

fn main() {}
