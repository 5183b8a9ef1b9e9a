"""The CPU time that one large machine or graph adds to a debug build."""

import resource
from pathlib import Path

from cargo import ROOT, STATESCRIPT, Profile, build, generate_package, run
from graph_size import timer_chain
from table import Row

FROM_SCRATCH = Profile("dev", ("build.incremental=false",))
EVENT = "pub enum Event { Next, Other }"


def program(items: list[str], main: list[str]) -> str:
    return "\n".join(["use std::hint::black_box;", *items, "fn main() {", *main, "}\n"])


def drive_ring(size: int, send: str) -> list[str]:
    """Goes once round the ring and one state further, with an event that is ignored before each step."""
    events = "for event in black_box([Event::Other, Event::Next])"
    return [f"for _ in 0..={size} {{ {events} {{ ring.{send}; }} }}"]


def statig_ring(size: int) -> str:
    handlers = [
        f"#[state] fn s{i}(event: &Event) -> Outcome<State> {{"
        f" match event {{ Event::Next => Transition(State::s{(i + 1) % size}()), _ => Handled }} }}"
        for i in range(size)
    ]
    items = ["use statig::prelude::*;", EVENT, "pub struct Ring;"]
    items += ['#[state_machine(initial = "State::s0()")]', "impl Ring {", *handlers, "}"]
    main = ["let mut ring = Ring.state_machine();", *drive_ring(size, "handle(&event)")]
    return program(items, [*main, "assert!(matches!(ring.state(), State::S1 {}));"])


def ring(size: int) -> str:
    states = [f"state s{i};" for i in range(size)]
    rules = [f"s{i} -> s{(i + 1) % size} on Event::Next;" for i in range(size)]
    items = ["use statescript::prelude::*;", EVENT, "graph! { machine Ring(ctx: &mut ()) {", "input Event;"]
    items += [*states, "start -> s0;", *rules, "} }"]
    main = ["let mut ring = Ring::new();", "ring.start(&mut ());", *drive_ring(size, "send(&mut (), &event)")]
    return program(items, [*main, "assert!(matches!(ring.state(), Some(RingState::S1)));"])


def chain(size: int) -> str:
    items = ["use statescript::{Timer, prelude::*};", "graph! { graph Chain(ctx: &mut ()) {", *timer_chain(size), "} }"]
    main = [
        "let mut chain = Chain::new();",
        "chain.start(&mut ());",
        "let dt = black_box(std::time::Duration::from_millis(250));",
        "let updates = (1..).find(|_| chain.update(&mut (), dt) != Step::Ran);",
        f"assert_eq!(updates, Some({size}));",
    ]
    return program(items, main)


def build_seconds(package: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    build(package, FROM_SCRATCH)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def leaf_seconds(package: Path) -> float:
    """Compiling and linking the package alone: a rebuild, less what cargo spends on finding nothing to do."""
    (package / "src/main.rs").touch()
    return build_seconds(package) - build_seconds(package)


def report(builds: int) -> list[Row]:
    statig = next(line for line in (ROOT / "benches/Cargo.toml").read_text().splitlines() if line.startswith("statig"))
    packages = {"statig-ring-1000": generate_package("statig-ring-1000", [statig], statig_ring(1000))}
    for source in (ring, chain):
        for size in (100, 1000):
            name = f"{source.__name__}-{size}"
            packages[name] = generate_package(name, [STATESCRIPT], source(size))
    for package in packages.values():
        run([build(package, FROM_SCRATCH)])

    rounds = [{name: leaf_seconds(package) for name, package in packages.items()} for _ in range(builds)]
    best = {name: min(times[name] for times in rounds) for name in packages}

    def against(name: str, other: str) -> str:
        return f"{best[name] / best[other]:.2f}x" if other in best and other != name else "-"

    return [
        {
            "program": name,
            "seconds": f"{seconds:.2f} ({seconds / best['statig-ring-1000']:.2f}x)",
            "against 100 nodes": against(name, name.replace("1000", "100")),
        }
        for name, seconds in best.items()
    ]
