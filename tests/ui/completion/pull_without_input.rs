use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state idle;
        start -> idle;
        var next: Option<u8> = None;
        pull self.next.take();
    }
}

fn main() {
    Guard::new().start(&mut 0);
}
