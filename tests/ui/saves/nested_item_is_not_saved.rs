use statescript::prelude::*;

graph! {
    machine Inner(world: &mut ()) {
        state idle;
        start -> idle;
    }

    #[graph(serde)]
    machine Outer(world: &mut ()) {
        #[keep]
        state inner = Inner::new();
        start -> inner;
    }
}

fn main() {
    serde_json::to_string(&Outer::new()).unwrap();
}
