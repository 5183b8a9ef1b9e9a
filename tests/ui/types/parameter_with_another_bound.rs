use statescript::prelude::*;

trait Plan: Default {
    type Step: Default;
}

graph! {
    machine Brain<P: Plan>(mana: &mut u32) {
        input u8;
        state plan = P::default();
        start -> plan;
        plan._ -> halt;
    }

    graph Spell<P: Plan>(mana: &mut u32) {
        state step: P::Step = Default::default();
        start -> step;
    }
}

fn main() {}
