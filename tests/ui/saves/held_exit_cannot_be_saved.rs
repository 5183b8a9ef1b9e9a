use statescript::prelude::*;

#[derive(ExitEvents)]
enum Outcome {
    Won,
}

graph! {
    #[graph(serde)]
    graph Inner(world: &mut ()) -> Outcome {
        start -> halt(Outcome::Won);
        complete Outcome::Won;
    }

    #[graph(serde)]
    machine Outer(world: &mut ()) {
        state inner = Inner::new();
        start -> inner;
        inner.Won -> halt;
    }
}

fn main() {}
