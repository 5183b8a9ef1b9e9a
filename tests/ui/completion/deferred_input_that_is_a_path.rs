use statescript::prelude::*;
use std::path::Path;

graph! {
    #[derive(Debug)]
    machine Loader(_: &mut ()) {
        input Path;
        state busy;
        start -> busy;
        defer busy on _;
    }
}

fn main() {}
