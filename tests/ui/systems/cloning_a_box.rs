use statescript::{Done, Script, prelude::*};

type Spell = Box<dyn Script<u32, char, Exit = Done>>;

fn pick() -> Spell {
    unimplemented!()
}

graph! {
    #[derive(Clone)]
    machine Mage(mana: &mut u32) {
        input char;
        state casting: Spell = pick();
        start -> casting;
        casting.Done -> halt;
    }
}

fn main() {
    Mage::new().start(&mut 0);
}
