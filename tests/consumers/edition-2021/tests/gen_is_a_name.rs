//! `gen` is a keyword in the edition of the macros, but not in this one.

use statescript::{Timer, prelude::*};

graph! {
    #[derive(Debug)]
    machine Plant(log: &mut Vec<u32>) {
        param gen: u32 = 2;
        var next: u32 = self.gen + 1;
        state seed(gen: u32) { update(gen) { log.push(seed.gen + gen.as_secs() as u32); } }
        state gen = Timer::secs(1) with { enter { log.push(gen.progress() as u32 + self.next); } };
        start -> seed(self.gen);
        seed -> gen if true;
        gen.Done -> halt;
        jump gen -> gen;
    }

    graph Growth(log: &mut Vec<u32>) {
        var gen: u32 = 7;
        action gen(gen: u32) { log.push(gen + self.gen); }
        start -> gen(1);
    }
}

#[test]
fn it_names_anything_in_an_item() {
    let (mut plant, mut log) = (Plant::new().with_gen(4), Vec::new());
    plant.start(&mut log);
    plant.update(&mut log, core::time::Duration::from_secs(10));
    Growth::new().start(&mut log);
    assert_eq!(log, [14, 5, 8]);
    assert!(plant.states().gen().is_some() && plant.has_tag("gen"));
    assert_eq!((PlantState::Gen.name(), plant.vars().gen), ("gen", 4));
    assert!(matches!("gen".parse(), Ok(PlantJump::gen)));
}
