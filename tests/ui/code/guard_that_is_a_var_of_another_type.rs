use statescript::prelude::*;

graph! {
    machine Swing(_: &mut ()) {
        var charges: u32 = 3;
        state raise;
        start -> raise;
        raise -> halt if self.charges;
    }
}

fn main() {}
