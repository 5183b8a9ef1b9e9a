use statescript::prelude::*;

graph! {
    machine Door(turns: &mut u32) {
        param delay: core::time::Duration = core::time::Duration::ZERO;
        state shut;
        start -> shut;
        shut -> halt after self.delay;
    }
}

fn main() {
    Door::new().start(&mut 0);
}
