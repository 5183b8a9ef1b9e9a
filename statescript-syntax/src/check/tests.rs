//! Where each check draws its line.

use crate::limits;
use crate::tests::{in_graph, in_machine, problems, tokens};

fn is_hidden(rules: &str) -> bool {
    let source = format!(
        "input E; state a = A; state b; state c; start -> a; jump B -> b; jump C -> c; {rules}"
    );
    let found = problems(in_machine(&source));
    assert!(
        found.is_empty() || found.len() == 2 && found[0].contains("never taken"),
        "{found:?}"
    );
    !found.is_empty()
}

#[test]
fn a_rule_is_hidden_only_if_it_can_never_be_taken() {
    let hidden = [
        "a -> b after 1s; a -> c after 2s if x;",
        "a -> b after 0s; a -> c if x;",
        "a -> b after (d); a -> c after (d);",
        "a -> b on E::A; a -> c on E::A if x;",
        "a -> b on any; a -> c on E::A;",
        "_ -> b on E::A; b -> c on E::A;",
        "a on E::A; b on E::A; a | b -> c on E::A;",
        "a | b on E::A; _ except c -> c on E::A;",
        "_ -> b after 1s; _ -> c after 2s;",
        "a.Done -> b; a.Done -> c if x;",
        "a._ -> b; a._ -> c;",
        "start -> b;",
    ];
    let live = [
        "a -> b after 2s; a -> c after 1s;",
        "a -> b after 1s; a -> c if x;",
        "a -> b after 1s if x; a -> c after 2s;",
        "a -> b after 1s; a -> c on E::A after 2s;",
        "a -> b on E::A after 1s; a -> c on E::A;",
        "a -> b on E::A; a -> c on _;",
        "a -> b on true; a -> c on false;",
        "a on E::A; a | b -> c on E::A;",
        "_ except b -> c on E::A; b -> c on E::A;",
        "_ -> b after 1s; b -> c after 2s;",
        "a._ -> b; a.Done -> c;",
        "a -> b if roll(); a -> c if roll();",
    ];
    hidden
        .iter()
        .for_each(|rules| assert!(is_hidden(rules), "{rules}"));
    live.iter()
        .for_each(|rules| assert!(!is_hidden(rules), "{rules}"));
}

#[test]
fn one_wrong_wire_is_one_cycle() {
    let nodes = "action a {} action b {} action c {} action d {}";
    let found = problems(in_graph(&format!(
        "{nodes} start -> a; a -> b, c; b -> d; c -> d; d -> a;"
    )));
    assert_eq!(found, ["this wire closes a cycle: `a -> b -> d -> a`"]);
    let found = problems(in_graph(&format!(
        "{nodes} start -> a, c; a -> b; b -> a; c -> d; d -> d;"
    )));
    assert_eq!(
        found,
        [
            "this wire closes a cycle: `a -> b -> a`",
            "this wire closes a cycle: `d -> d`"
        ]
    );
}

#[test]
fn an_abort_wire_neither_closes_a_cycle_nor_reaches_a_node() {
    let found = problems(in_graph(
        "state a; state b; state c; start -> a; a.subgraph -> b; b.on_activate -> a.abort, c.abort;",
    ));
    assert_eq!(found, ["nothing leads to `c`"]);
}

#[test]
fn only_the_head_of_a_stranded_part_is_reported() {
    let states = "state a; state b; state c; state d; state e; start -> a;";
    let found = problems(in_machine(&format!(
        "{states} c -> b if x; d -> e if x; e -> d if x;"
    )));
    assert_eq!(
        found,
        ["nothing leads to `c`", "nothing leads from `start` to `d`"]
    );
}

#[test]
fn wires_are_duplicates_however_they_are_spelt() {
    let nodes = "state a; state b; action log(n: u8) {} start -> a, b, log(1), log(2);";
    assert_eq!(
        problems(in_graph(&format!(
            "{nodes} a.subgraph -> b, b.restart; a.subgraph -> b.abort;"
        ))),
        [""; 0]
    );
    let found = problems(in_graph(&format!(
        "{nodes} a.on_abort -> b.abort; a[2] -> r#b[1];"
    )));
    assert_eq!(found[0], "duplicate wire `a.on_abort -> b.abort`");
}

#[test]
fn only_a_binding_takes_the_payload() {
    let with = |wires: &str| {
        problems(in_graph(&format!(
            "state a = A; start -> a; a.Won {{ score }} -> ; {wires}"
        )))
        .len()
    };
    assert_eq!(
        with("a.Won { score: _, .. } -> ; a.Won -> ; a.Lost(n) -> ;"),
        0
    );
    assert_eq!(with("a.Won { score: points } -> ;"), 2);
}

#[test]
fn a_chain_at_the_node_limit_needs_no_stack() {
    let chain = |length: usize| {
        let links: Vec<_> = (1..length)
            .map(|n| format!("action n{n} {{}} n{} -> n{n};", n - 1))
            .collect();
        in_graph(&format!("action n0 {{}} start -> n0; {}", links.concat()))
    };
    assert_eq!(problems(chain(limits::NODES)), [""; 0]);
    assert_eq!(
        problems(chain(limits::NODES + 9)),
        ["too many nodes: the limit is 4096 in one graph or machine"]
    );
}

#[test]
fn a_name_that_only_looks_like_a_sibling_is_no_cycle() {
    let source = "machine A<B: Plan>(w: &mut W) { state b = B::new(); start -> b; }
        machine B(w: &mut W) { state a: A<Idle> = A::new(); state b = other::B::new(); start -> a; a -> b after 1s; }";
    assert_eq!(problems(tokens(source)), [""; 0]);
}

#[test]
fn items_under_opposite_cfgs_may_share_a_name() {
    let source = "#[cfg(a)] machine A(w: &mut W) { state s; start -> s; }
        #[cfg(not(a))] machine A(w: &mut W) { state s; start -> s; }";
    assert_eq!(problems(tokens(source)), [""; 0]);
}
