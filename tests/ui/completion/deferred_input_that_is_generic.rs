use statescript::prelude::*;

graph! {
    machine Queue<Job>(_: &mut ()) {
        input Job;
        state busy;
        start -> busy;
        defer busy on _;
    }
}

fn main() {}
