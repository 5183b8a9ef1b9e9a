use statescript::prelude::*;

graph! {
    machine Reader(inbox: &mut Vec<u8>) {
        input u8;
        pull inbox.first();
        state reading;
        start -> reading;
    }
}

fn main() {}
