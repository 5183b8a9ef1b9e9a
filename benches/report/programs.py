"""The programs whose builds are timed. Each checks, when it is run, where its items end up."""

from graph_size import timer_chain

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


# What a project's items share, as they would in a game.
WORLD = """
pub enum Event { Next, Back, Hit(u32), Tick(u64) }
#[derive(Default)]
pub struct World { sum: u32, is_alert: bool }
impl World {
    pub fn note(&mut self, key: u32) { self.sum = self.sum.wrapping_mul(31).wrapping_add(key); }
}
"""

MACHINE = """
use statescript::prelude::*;
graph! {
    machine Unit(world: &mut World) {
        input Event;
        var hits: u32 = 0;
        state idle { enter { world.note(KEY); } }
        state walk { update { world.note(1 + KEY); } }
        state run { enter { world.note(2 + KEY); } exit { world.note(3 + KEY); } }
        state aim;
        state fire { enter { world.note(4 + KEY); } }
        state hurt(damage: u32) { enter { world.note(hurt.damage); } }
        state flee { exit { world.note(5 + KEY); } }
        state rest;
        start -> idle;
        idle -> walk on Event::Next;
        walk -> run on Event::Next;
        walk -> idle on Event::Back;
        run -> aim if world.is_alert;
        aim -> fire after 300ms;
        fire -> hurt(*damage) on Event::Hit(damage) do { self.hits += 1; };
        hurt -> flee on Event::Next if hurt.damage > 2;
        flee -> rest after 1s;
        rest -> idle on Event::Back;
    }
}
pub fn drive(world: &mut World, events: &[Event]) {
    let mut unit = Unit::new();
    unit.start(world);
    for event in events {
        match event {
            Event::Tick(millis) => unit.update(world, std::time::Duration::from_millis(*millis)),
            _ => unit.send(world, event),
        };
    }
    assert!(unit.is_active(UnitState::Rest) && unit.vars().hits == 1);
}
"""

STATIG_MACHINE = """
use statig::prelude::*;
#[derive(Default)]
pub struct Unit { hits: u32 }
#[state_machine(initial = "State::idle()")]
impl Unit {
    #[state(entry_action = "enter_idle")]
    fn idle(event: &Event) -> Outcome<State> {
        match event { Event::Next => Transition(State::walk()), _ => Handled }
    }
    #[state]
    fn walk(context: &mut World, event: &Event) -> Outcome<State> {
        match event {
            Event::Tick(_) => { context.note(1 + KEY); Handled }
            Event::Next => Transition(State::run()),
            Event::Back => Transition(State::idle()),
            _ => Handled,
        }
    }
    #[state(entry_action = "enter_run", exit_action = "exit_run")]
    fn run(context: &mut World, event: &Event) -> Outcome<State> {
        match event { Event::Tick(_) if context.is_alert => Transition(State::aim(0)), _ => Handled }
    }
    #[state]
    fn aim(time: &mut u64, event: &Event) -> Outcome<State> {
        if let Event::Tick(millis) = event { *time += millis; }
        if *time >= 300 { Transition(State::fire()) } else { Handled }
    }
    #[state(entry_action = "enter_fire")]
    fn fire(&mut self, event: &Event) -> Outcome<State> {
        match event { Event::Hit(damage) => { self.hits += 1; Transition(State::hurt(*damage)) } _ => Handled }
    }
    #[state(entry_action = "enter_hurt")]
    fn hurt(damage: &u32, event: &Event) -> Outcome<State> {
        match event { Event::Next if *damage > 2 => Transition(State::flee(0)), _ => Handled }
    }
    #[state(exit_action = "exit_flee")]
    fn flee(time: &mut u64, event: &Event) -> Outcome<State> {
        if let Event::Tick(millis) = event { *time += millis; }
        if *time >= 1000 { Transition(State::rest()) } else { Handled }
    }
    #[state]
    fn rest(event: &Event) -> Outcome<State> {
        match event { Event::Back => Transition(State::idle()), _ => Handled }
    }
    #[action] fn enter_idle(context: &mut World) { context.note(KEY) }
    #[action] fn enter_run(context: &mut World) { context.note(2 + KEY) }
    #[action] fn exit_run(context: &mut World) { context.note(3 + KEY) }
    #[action] fn enter_fire(context: &mut World) { context.note(4 + KEY) }
    #[action] fn enter_hurt(context: &mut World, damage: &u32) { context.note(*damage) }
    #[action] fn exit_flee(context: &mut World) { context.note(5 + KEY) }
}
pub fn drive(world: &mut World, events: &[Event]) {
    let mut unit = Unit::default().uninitialized_state_machine().init_with_context(world);
    for event in events {
        unit.handle_with_context(event, world);
    }
    assert!(matches!(unit.state(), State::Rest {}) && unit.inner().hits == 1);
}
"""

GRAPH = """
use statescript::{Tick, Timer, prelude::*};
graph! {
    graph Ability(world: &mut World) {
        input Event;
        state cast = Timer::millis(300 + KEY);
        listen cancel = Event::Back;
        state active = Timer::millis(900 + KEY);
        condition is_alert = world.is_alert;
        state pulse = Tick::millis(250 + KEY);
        action hit { world.note(KEY); }
        state glow { enter { world.note(1 + KEY); } exit { world.note(2 + KEY); } }
        state cooldown = Timer::millis(1000 + KEY);
        start -> cast;
        cast.subgraph -> cancel;
        cancel.Heard -> cast.abort;
        cast.Done -> active;
        active.subgraph -> is_alert, glow;
        is_alert.true -> pulse;
        pulse.Fired -> hit;
        active.Done -> cooldown;
    }
}
pub fn drive(world: &mut World, events: &[Event]) {
    let mut ability = Ability::new();
    ability.start(world);
    for event in events {
        match event {
            Event::Tick(millis) => ability.update(world, std::time::Duration::from_millis(*millis)),
            _ => ability.send(world, event),
        };
    }
    assert!(ability.is_active(AbilityState::Cooldown));
}
"""


def project(item: str, count: int) -> str:
    """`count` modules, each with one item of eight nodes, all of which `main` runs.

    Each has its own `KEY`, so that the optimiser cannot merge their code.
    """
    modules = [f"mod m{i} {{ use super::{{Event, World}};{item.replace('KEY', str(i))}}}" for i in range(count)]
    main = [
        "use Event::*;",
        "let events = black_box([Next, Next, Tick(1), Tick(400), Hit(3), Next, Tick(1000)]);",
        "let world = &mut World { is_alert: true, ..World::default() };",
        *(f"m{i}::drive(world, &events);" for i in range(count)),
        "black_box((world.sum, Back));",
    ]
    return program([WORLD, *modules], main)


def wildcards(states: int) -> str:
    """A machine with twice as many `_` rules as states: half on inputs, and half polled."""
    rules = [f"_ -> s{i} on {i};" for i in range(states)]
    rules += [f"_ -> s{i} if *level == {i} do {{ *level += 1000; }};" for i in range(states)]
    declarations = [f"state s{i} {{ enter {{ black_box({i}); }} }}" for i in range(states)]
    items = ["use statescript::prelude::*;", "graph! { machine Modes(level: &mut u32) {", "input u32;"]
    items += [*declarations, "start -> s0;", *rules, "} }"]
    main = [
        "let (mut modes, level) = (Modes::new(), &mut black_box(2));",
        "modes.start(level);",
        "for input in black_box([1, 3]) {",
        "modes.send(level, &input);",
        "black_box(&mut modes).update(level, black_box(std::time::Duration::ZERO));",
        "}",
        "assert!(modes.is_active(ModesState::S3) && *level == 1002);",
    ]
    return program(items, main)
