use statescript::prelude::*;

graph! {
    #[derive(Clone, PartialEq, Eq)]
    machine Walk(_: &mut ()) {
        state stride(speed: f32);
        start -> stride(1.5);
    }
}

fn main() {}
