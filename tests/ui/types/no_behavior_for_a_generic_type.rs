use statescript::prelude::*;

#[derive(State, Default)]
struct Carry<T>(T);

graph! {
    graph Haul<T: Default>(mana: &mut u32) {
        input u8;
        state carry: Carry<T> = Carry::default();
        state pulse = statescript::Tick::secs(1);
        start -> carry;
        carry.subgraph -> pulse;
    }
}

fn main() {
    Haul::<u8>::new().start(&mut 0);
}
