use statescript::prelude::*;

graph! {
    machine Parse(_: &mut ()) -> Result<u8, _> {
        state reading;
        start -> reading;
        reading -> halt(Ok(1)) after 1s;
    }
}

fn main() {}
