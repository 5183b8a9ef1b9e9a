use statescript::prelude::*;

graph! {
    machine Swing(_: &mut ()) {
        param windup: f32 = 0.3;
        state raise;
        start -> raise;
        raise -> halt after (self.windup);
    }
}

fn main() {}
