use crate::items::{Awkward, Brain, Burn, DASH, JUMP, Party, Sockets};
use statescript::info::{ItemKind, Location, NodeKind, Origin, PortKind, Source, Target};
use statescript::{Info, Timer, prelude::*};

fn texts(items: impl Iterator<Item: ToString>) -> Vec<String> {
    items.map(|item| item.to_string()).collect()
}

fn source_line(location: Location) -> &'static str {
    assert!(location.file.ends_with("items.rs"), "{location}");
    let mut lines = include_str!("items.rs").lines();
    lines.nth(location.line as usize - 1).unwrap().trim()
}

#[test]
fn an_item_has_its_name_kind_and_docs() {
    const BURN: &Info = Burn::INFO;
    assert_eq!((BURN.name(), BURN.kind()), ("Burn", ItemKind::Graph));
    assert_eq!(BURN.docs(), "Burns for a second.\n\nA flinch ends it.");
    assert_eq!(Brain::INFO.kind(), ItemKind::Machine);
    assert_eq!((BURN.rules().len(), Brain::INFO.wires().len()), (0, 0));
}

#[test]
fn nodes_come_in_declaration_order_with_their_code_as_written() {
    let nodes: Vec<_> = (Sockets::INFO.nodes())
        .map(|node| (node.name(), node.kind(), node.code()))
        .collect();
    assert_eq!(
        nodes,
        [
            ("aim", NodeKind::State, Some("Aim::Hip")),
            ("hurt", NodeKind::Watch, Some("hero.health < 50")),
            ("alive", NodeKind::Condition, Some("hero.health != 0")),
            ("note", NodeKind::Action, None),
            ("rest", NodeKind::State, Some("Timer::millis(5)")),
        ]
    );
    assert!(Awkward::INFO.node("move").is_some());
    assert_eq!(Awkward::INFO.node("r#move"), None);
}

#[test]
fn a_state_has_its_tag_and_the_bans_of_its_node_and_its_type() {
    let node = |item: &'static Info, name| item.node(name).unwrap();
    assert_eq!(node(Brain::INFO, "cast").tag().unwrap(), "combat.cast");
    assert_eq!(node(Brain::INFO, "idle").tag().unwrap(), "idle");
    assert_eq!(node(Burn::INFO, "hurt").tag(), None);
    assert!(node(Sockets::INFO, "aim").bans().eq([JUMP, DASH]));
    assert_eq!(node(Sockets::INFO, "rest").bans().count(), 0);
}

#[test]
fn ports_have_the_indices_that_wires_use() {
    use PortKind::{Event, Exit, Subgraph};

    let ports = Sockets::INFO.node("aim").unwrap().ports();
    let ports: Vec<_> = ports.map(|it| (it.index, it.name, it.kind)).collect();
    assert_eq!(
        ports,
        [
            (0, "on_activate", Event),
            (1, "on_deactivate", Event),
            (2, "on_abort", Event),
            (3, "subgraph", Subgraph),
            (4, "Locked", Exit),
            (5, "Lost", Exit),
            (6, "Wobble", Event),
            (7, "Zoomed", Subgraph),
            (8, "Hip", Subgraph),
            (9, "Sights", Subgraph),
        ]
    );
    assert_eq!(texts(Brain::INFO.node("cast").unwrap().ports()), ["Done"]);
}

#[test]
fn wires_read_as_they_were_written() {
    assert_eq!(
        texts(Sockets::INFO.wires()),
        [
            "start -> aim",
            "aim.Locked -> alive",
            "aim._ -> halt",
            "aim.Wobble -> rest.restart",
            "aim.Sights -> hurt",
            "aim.on_deactivate(Reason::Aborted | Reason::Disabled) -> note",
            "aim.Zoomed ->",
            "hurt.true -> rest",
            "alive.false -> note",
            "note -> rest.abort",
        ]
    );
    let node = |name| Burn::INFO.node(name).unwrap();
    let wire = Burn::INFO.wires().nth(1).unwrap();
    assert!(
        matches!(wire.source(), Source::Port(from, port) if from == node("active") && port.index == 3)
    );
    assert!(
        wire.targets()
            .eq(["pulse", "flinch"].map(|name| Target::Enter(node(name))))
    );
}

#[test]
fn rules_have_their_triggers_and_priorities() {
    assert_eq!(
        texts(Brain::INFO.rules()),
        [
            "start -> idle",
            "_ -> dead if hero.health == 0",
            "idle -> cast on Order::Attack if hero.health > 1",
            "cast.Done -> idle",
            "dead -> halt after 1.5s",
        ]
    );
    assert_eq!(texts(Brain::INFO.jumps()), ["jump Respawn -> idle"]);

    let last = Awkward::INFO.rules().last().unwrap();
    assert_eq!(last.to_string(), "_ except end | node on Order::Flinch");
    assert_eq!(
        (last.origin(), last.target(), last.priority()),
        (Origin::Any, None, 11)
    );
}

#[test]
fn everything_has_its_docs_and_its_source_line() {
    assert!(source_line(Burn::INFO.location()).starts_with("pub graph Burn"));

    let node = Brain::INFO.node("cast").unwrap();
    assert_eq!(node.docs(), "Casts `Burn`.");
    assert_eq!(source_line(node.location()), "state cast = Burn::new();");

    let wire = Burn::INFO.wires().nth(1).unwrap();
    assert_eq!(wire.docs(), "Both end with the timer.");
    assert_eq!(source_line(wire.location()), format!("{wire};"));

    let rule = Brain::INFO.rules().nth(1).unwrap();
    assert_eq!(rule.docs(), "Death comes first.");
    assert_eq!(source_line(rule.location()), format!("{rule};"));

    let jump = Brain::INFO.jumps().next().unwrap();
    assert_eq!(source_line(jump.location()), format!("{jump};"));
}

#[test]
fn nested_items_are_reached_through_their_nodes() {
    let brain = Party::INFO.node("right").unwrap().nested().unwrap();
    let burn = brain.node("cast").unwrap().nested().unwrap();
    assert_eq!(burn.node("pulse"), Burn::INFO.node("pulse"));
    assert!(Party::INFO.node("gap").unwrap().nested().is_none());
}

graph! {
    machine Holder<S: statescript::State + Behavior<()> + Default>(ctx: &mut ()) {
        #[doc = "Has a \u{1f} in its docs."]
        state held: S = S::default();
        state wait = Timer::secs(1.0);

        start -> held;
        held._ -> wait;
        wait.Done -> held;
    }

    graph Blink(ctx: &mut ()) {
        state lit = Timer::secs(1.0);
        start -> lit;
    }

    graph Flash(ctx: &mut ()) {
        state lit = Timer::secs(0.1);
        start -> lit;
    }
}

#[test]
fn a_generic_item_describes_the_type_that_it_is_given() {
    let held = |item: &'static Info| item.node("held").unwrap();
    assert_eq!(
        held(Holder::<Blink>::INFO).nested().unwrap().name(),
        "Blink"
    );
    assert_ne!(held(Holder::<Blink>::INFO), held(Holder::<Flash>::INFO));
}

#[test]
fn a_control_character_in_docs_disturbs_nothing() {
    let held = Holder::<Blink>::INFO.nodes().next().unwrap();
    assert_eq!((held.docs(), held.name()), ("Has a ␟ in its docs.", "held"));
}
