use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        choice spend: Option<u32> = level.checked_sub(1);
        start -> spend;
        spend.Some(_) -> spend;
        spend.None -> halt;
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
