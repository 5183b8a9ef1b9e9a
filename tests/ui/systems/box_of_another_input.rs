use statescript::{Done, Script, prelude::*};

type Spell = Box<dyn Script<u32, char, Exit = Done>>;

fn pick() -> Spell {
    unimplemented!()
}

graph! {
    machine Mage(mana: &mut u32) {
        input u8;
        state casting: Spell = pick();
        start -> casting;
        casting.Done -> halt;
    }
}

fn main() {
    Mage::new().start(&mut 0);
}
