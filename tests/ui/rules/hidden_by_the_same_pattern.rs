use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        input char;
        state shut;
        state ajar;
        start -> shut;
        _ -> ajar on 'k';
        shut -> halt on 'k' if *turns > 2;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
