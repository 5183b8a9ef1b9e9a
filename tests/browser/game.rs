//! The game that the browser tests look at.
//!
//! `browser_game ADDRESS` serves the inspector, and takes one step for each line of its input.
//! `browser_game mermaid` and `browser_game dot` print each item's diagram, as a JSON object.

#[path = "../diagrams/items.rs"]
pub mod items;

use items::{Awkward, Brain, BrainJump, Burn, Hero, Order, Party, Sockets};
use statescript::{Info, Inspector};
use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

const ITEMS: [&Info; 5] = [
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
    let hero = &mut Hero {
        health: 100,
        ..Hero::default()
    };
    let (mut server, mut client) = (inspector.probe("server"), inspector.probe("client"));
    let mut awkward = Some(inspector.probe("<img src=x onerror=alert(1)>"));
    let mut brain = Brain::new();
    brain.traced(&mut server).start(hero);
    Brain::new().traced(&mut client).start(hero);
    if let Some(probe) = &mut awkward {
        Awkward::new().traced(probe).start(hero);
    }

    println!("{}", inspector.url());
    for line in io::stdin().lines() {
        match &*line? {
            "attack" => _ = brain.traced(&mut server).send(hero, &Order::Attack),
            "flinch" => _ = brain.traced(&mut server).send(hero, &Order::Flinch),
            "tick" => {
                _ = brain
                    .traced(&mut server)
                    .update(hero, Duration::from_millis(300))
            }
            "flood" => (0..50_000).for_each(|_| {
                brain.traced(&mut server).jump_to(hero, BrainJump::Respawn);
            }),
            "despawn" => drop(awkward.take()),
            other => return Err(io::Error::other(format!("no such step: {other}"))),
        }
        // This hands over whatever the step could not, because the server was reading.
        for _ in 0..100 {
            brain.traced(&mut server).update(hero, Duration::ZERO);
            std::thread::yield_now();
        }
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
