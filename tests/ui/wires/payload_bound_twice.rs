use statescript::prelude::*;

#[derive(ExitEvents)]
enum Aim {
    Locked(u32),
}

graph! {
    graph Spell(mana: &mut u32) {
        state aim -> Aim { check { Some(Aim::Locked(1)) } }
        start -> aim;
        aim.Locked(cost) -> do { *mana -= cost; };
        aim.Locked(refund) -> do { *mana += refund; };
    }
}

fn main() {
    Spell::new().start(&mut 0);
}
