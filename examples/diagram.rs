//! Prints a machine's diagram: `cargo run --example diagram` for Mermaid, with `-- dot` for Graphviz.

use statescript::{Timer, prelude::*};

struct Doorway {
    blocked: bool,
}

struct Push;

graph! {
    /// Opens when it is pushed, and closes when the way is clear.
    machine Door(doorway: &mut Doorway) {
        input Push;

        state closed;
        state opening = Timer::millis(400);
        #[tag("passable")]
        state open;

        start -> closed;
        closed -> opening on Push;
        opening.Done -> open;
        open -> closed after 3s if !doorway.blocked;
    }
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("dot") => print!("{}", Door::INFO.dot()),
        _ => print!("{}", Door::INFO.mermaid()),
    }
}
