use statescript::prelude::*;

trait Load: Default {}

impl Load for u8 {}

#[derive(Default)]
struct Carry<T: Load>(T);

graph! {
    #[derive(Clone, Debug)]
    machine Haul<T: Load>(mana: &mut u32) {
        input u8;
        state carry: Carry<T> = Carry::default();
        start -> carry;
        carry.Dropped(load) -> halt do { *mana = load; };
    }

    graph Drag<'a, T, const N: usize>(mana: &mut u32) where T: Load + 'a {
        state rope: Option<&'a [T; N]> = None;
        start -> rope;
    }
}

fn main() {
    Haul::<u8>::new().start(&mut 0);
    Drag::<u8, 2>::new().start(&mut 0);
}
