use statescript::{Never, Script, prelude::*};

graph! {
    machine Beam(mana: &mut u32) {
        input char;
        state firing;
        start -> firing;
    }
}

fn main() {
    let _: &dyn Script<u64, char, Exit = Never> = &Beam::new();
}
