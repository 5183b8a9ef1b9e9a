use statescript::prelude::*;

graph! {
    machine Dial(line: &mut Option<u32>) {
        state talk(peer: u32);
        choice dial: Option<u32> = line.take();
        start -> dial;
        dial.Some(peer) -> talk(peer);
    }

    graph Loot(chest: &mut Result<u32, ()>) {
        choice open: Result<u32, ()> = *chest;
        start -> open;
        open.Ok(_) -> halt;
    }
}

fn main() {}
