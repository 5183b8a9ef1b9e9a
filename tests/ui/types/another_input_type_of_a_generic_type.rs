use statescript::prelude::*;

#[derive(State, Default)]
#[state(input = u16)]
struct Carry<T>(T);

impl<T> Behavior<u32> for Carry<T> {}

graph! {
    machine Haul<T: Default>(mana: &mut u32) {
        input u8;
        state carry: Carry<T> = Carry::default();
        state again: Carry<T> = Carry::default();
        start -> carry;
        carry -> again on 1;
    }
}

fn main() {
    Haul::<u8>::new().start(&mut 0);
}
