//! How `INFO` describes and draws the items of `forms`.

use crate::forms::{Sentry, Volley};
use crate::items::Brain;
use statescript::info::{NodeKind, Target};

fn texts(values: impl Iterator<Item: ToString>) -> Vec<String> {
    values.map(|value| value.to_string()).collect()
}

#[test]
fn a_node_knows_its_place_among_blocks() {
    let [combat, arms, load] = ["combat", "arms", "load"].map(|it| Sentry::INFO.node(it).unwrap());
    assert_eq!(
        (combat.parent(), arms.parent(), load.parent()),
        (None, Some(combat), Some(arms))
    );
    assert_eq!((combat.is_parallel(), arms.is_parallel()), (true, false));
    assert_eq!(texts(combat.children()), ["legs", "arms"]);
    assert_eq!(texts(arms.children()), ["aim", "fire"]);
    assert_eq!(texts(load.ports()), ["Some", "None"]);
}

#[test]
fn rules_read_as_they_were_written() {
    let rules: Vec<_> = Sentry::INFO.rules().collect();
    assert_eq!(
        texts(rules[3..].iter()),
        [
            "aim -> load after 1s in legs & !rest",
            "load.Some -> fire",
            "load.None -> aim",
            "defer fire on Ping for 200ms",
            "start -> calm",
            "calm -> legs & arms.resume_deep on Ping",
            "combat -> calm.resume after 3s while *ammo == 0",
        ]
    );
    let calm = Sentry::INFO.node("calm");
    assert_eq!((rules[1].written_in(), rules[7].written_in()), (calm, None));
    assert_eq!(rules[9].target(), calm.map(Target::Resume));
    assert!(rules[9].is_sustained() && rules[6].defers() && !rules[9].defers());
}

#[test]
fn an_item_has_its_options_its_pull_and_its_required_params() {
    let (sentry, plain) = (Sentry::INFO, Brain::INFO);
    assert_eq!(texts(sentry.required_params()), ["post", "watch"]);
    assert_eq!(
        (sentry.settles(), sentry.held(), sentry.pull()),
        (true, Some("2"), Some("self.inbox.take()"))
    );
    assert_eq!(
        (plain.settles(), plain.held(), plain.pull()),
        (false, None, None)
    );
    assert_eq!(plain.required_params().count(), 0);
}

#[test]
fn a_graph_has_its_pools_joins_and_waits() {
    use NodeKind::{Choice, Join, State, Until};

    let nodes: Vec<_> = Volley::INFO
        .nodes()
        .map(|node| (node.kind(), node.pool()))
        .collect();
    assert_eq!(
        nodes,
        [
            (State, Some("SHOTS")),
            (Until, None),
            (Join, None),
            (Choice, None)
        ]
    );
    assert_eq!(
        texts(Volley::INFO.wires().skip(2)),
        [
            "empty.Done -> both",
            "both -> reload",
            "reload.Ok -> halt",
            "reload._ -> halt"
        ]
    );
    let mermaid = Volley::INFO.mermaid().to_string();
    assert!(mermaid.contains("<br>pool of SHOTS\")") && mermaid.contains(r#"n2[\"both"/]"#));
}

#[test]
fn blocks_and_regions_are_frames() {
    assert_eq!(
        Sentry::INFO.mermaid().to_string(),
        r#"flowchart LR
    start(("start"))
    subgraph b0 ["calm"]
        n0("calm")
        n0_start(("start"))
        n1("patrol")
        n2("rest")
        n0_any(["any state"])
        n0 -.- n0_start
    end
    subgraph b3 ["combat (parallel)"]
        n3("combat")
        n4("legs")
        subgraph b5 ["arms"]
            n5("arms")
            n5_start(("start"))
            n6("aim")
            n7("fire")
            n8{{"load<br>ammo.checked_sub(1)"}}
            n5 -.- n5_start
        end
        n3 -.- n4
        n3 -.- n5
    end
    n0_start -->|"[1]"| n1
    n0_any -->|"[2] after 20s"| n2
    n5_start -->|"[3]"| n6
    n6 -->|"[4] after 1s in legs #amp; !rest"| n8
    n8 -->|"[5] Some"| n7
    n8 -->|"[6] None"| n6
    n7 -.->|"[7] on Ping for 200ms (defers)"| n7
    start -->|"[8]"| n0
    n0 -->|"[9] on Ping"| n4
    n0 -->|"[9] on Ping (resume_deep)"| n5
    n3 -->|"[10] after 3s while #42;ammo == 0 (resume)"| n0
"#
    );
}
