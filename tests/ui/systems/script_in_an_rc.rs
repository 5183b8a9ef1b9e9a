use statescript::{Done, Script, prelude::*};

type Spell = std::rc::Rc<dyn Script<u32, Exit = Done>>;

fn pick() -> Spell {
    unimplemented!()
}

graph! {
    machine Mage(mana: &mut u32) {
        state casting: Spell = pick();
        start -> casting;
        casting.Done -> halt;
    }
}

fn main() {}
