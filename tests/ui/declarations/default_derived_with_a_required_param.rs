use statescript::prelude::*;

graph! {
    #[derive(Default)]
    machine Chase(_: &mut ()) {
        param target: u32;
        state run;
        start -> run;
    }
}

fn main() {}
