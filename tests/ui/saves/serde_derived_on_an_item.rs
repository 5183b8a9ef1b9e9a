use statescript::prelude::*;

graph! {
    #[derive(serde::Serialize, serde::Deserialize)]
    machine Door(_: &mut ()) {
        state shut;
        start -> shut;
    }
}

fn main() {}
