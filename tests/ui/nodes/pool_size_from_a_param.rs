use statescript::prelude::*;

graph! {
    graph Buff(_: &mut ()) {
        param most: usize = 3;
        #[pool(self.most)]
        state stacks;
        start -> stacks;
    }
}

fn main() {}
