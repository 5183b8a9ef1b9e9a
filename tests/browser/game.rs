//! The game that the browser tests look at.
//!
//! `browser_game ADDRESS` serves the inspector, and takes one step for each line of its input.
//! `browser_game mermaid` and `browser_game dot` print each item's diagram, as a JSON object.

pub mod boss;
#[path = "../diagrams/forms.rs"]
pub mod forms;
#[path = "../diagrams/items.rs"]
pub mod items;
pub mod ogre;
mod world;

use items::{Awkward, Brain, Burn, Party, Sockets};
use statescript::{Info, Inspector};
use std::collections::BTreeMap;
use std::io;
use world::World;

const ITEMS: [&Info; 8] = [
    forms::Sentry::INFO,
    forms::Volley::INFO,
    items::Markup::INFO,
    Awkward::INFO,
    Brain::INFO,
    Burn::INFO,
    Party::INFO,
    Sockets::INFO,
];

fn print_diagrams(draw: impl Fn(&'static Info) -> String) -> io::Result<()> {
    let diagrams = BTreeMap::from(ITEMS.map(|item| (item.name(), draw(item))));
    Ok(serde_json::to_writer(io::stdout(), &diagrams)?)
}

fn play(address: &str) -> io::Result<()> {
    let inspector = Inspector::bind(address)?;
    let mut world = World::new(&inspector);
    println!("{}", inspector.url());
    for line in io::stdin().lines() {
        let line = line?;
        let (step, argument) = line.split_once(' ').unwrap_or((&line, ""));
        world
            .take(step, argument)
            .ok_or_else(|| io::Error::other(format!("no such step: {line}")))?;
        world.hand_over();
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("mermaid") => print_diagrams(|item| item.mermaid().to_string()),
        Some("dot") => print_diagrams(|item| item.dot().to_string()),
        address => play(address.unwrap_or("127.0.0.1:0")),
    }
}
