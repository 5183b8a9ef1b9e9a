use statescript::prelude::*;

graph! {
    machine Door(keys: &mut Vec<u32>) {
        state shut;
        start -> shut;
        shut -> halt if keys.pop().is_some();
    }
}

fn main() {
    Door::new().start(&mut Vec::new());
}
