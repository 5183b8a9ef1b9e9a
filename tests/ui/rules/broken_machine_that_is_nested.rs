use statescript::prelude::*;

graph! {
    machine Idle(mana: &mut u32) {
        state sit;
        start -> sti;
    }

    machine Cast(mana: &mut u32) {
        state chant;
        start -> chant;
        chant -> hlat after 1s;
    }

    machine Brain(mana: &mut u32) {
        state idle = Idle::new();
        state cast = Cast::new();
        start -> cast;
        cast.Done -> idle;
    }

    graph Spell(mana: &mut u32) {
        state cast = Cast::new();
        state idle = Idle::new();
        start -> cast;
        cast.Done -> idle;
    }
}

fn main() {
    Brain::new().start(&mut 0);
    Spell::new().start(&mut 0);
    assert_eq!(Cast::new().start(&mut 0), Step::Finished(statescript::Done::Done));
}
