//! How long it takes to turn an item into all that the page draws, in this build.
//!
//! `cargo run --package statescript-view --example layout_time`

#[path = "../tests/drawing/items.rs"]
mod items;

use fastrand::Rng;
use statescript_view::{Item, Options, Scene};
use std::hint::black_box;
use std::time::{Duration, Instant};

const RUNS: usize = 5;

type Shape = fn(usize, &mut Rng) -> Item;

fn time(item: &Item) -> Duration {
    let (options, began) = (Options::default(), Instant::now());
    black_box(Scene::new(item, &options, &|| false).map(|scene| scene.to_json().to_string()));
    began.elapsed()
}

fn main() {
    let shapes: [(&str, Shape); 4] = [
        ("A chain", items::chain),
        ("Three rules for each state, at random", items::tangle),
        ("Blocks and regions, with rules across them", items::chart),
        ("A graph", items::graph),
    ];
    println!("| Item | 40 states | 100 | 1,000 |\n|---|---|---|---|");
    for (name, shape) in shapes {
        let cells = [40, 100, 1000].map(|size| {
            let item = shape(size, &mut Rng::with_seed(1));
            let mut times = [(); RUNS].map(|()| time(&item));
            times.sort();
            format!("{} ms", times[RUNS / 2].as_millis())
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}
