//! What the forms of statecharts, completion and graphs become.

use super::{assert_code, graph, in_graph, in_machine, machine, problems, tokens, valid};
use crate::ir::{
    Body, Certainty, Delay, Destination, NodeKind, Origin, Outlet, OwnPort, Resume, Source,
    binds_names,
};

const GUARD: &str = "input Sense;
    state calm {
        state patrol; state rest;
        start -> patrol;
        patrol -> rest after 20s;
        rest -> combat(*id) & draw on Sense::Enemy(id);
    }
    #[parallel]
    state combat(target: Entity) {
        state legs { state chase; state hold; start -> chase; _ -> hold if near(); }
        enter { alarm(); }
        state arms {
            state draw = Timer::millis(400); state aim;
            start -> aim;
            draw.Done -> aim;
            aim -> fled after 300ms in hold & !chase;
        }
    }
    state fled;
    start -> calm;
    combat -> calm.resume after 3s while !w.sees(combat.target);";

#[test]
fn nodes_are_in_declaration_order_and_rules_in_written_order() {
    let item = valid(in_machine(GUARD));
    let names: Vec<_> = item
        .nodes
        .iter()
        .map(|node| node.name.to_string())
        .collect();
    assert_eq!(
        names.join(" "),
        "calm patrol rest combat legs chase hold arms draw aim fled"
    );
    assert_eq!(item.nodes[3].children, [4, 7]);
    assert!(item.nodes[3].is_parallel && item.nodes[3].hooks().enter.is_some());
    assert_eq!(item.ancestors(9).collect::<Vec<_>>(), [7, 3]);
    let Body::Machine(machine) = &item.body else {
        panic!()
    };
    let rules = &machine.rules;
    let homes: Vec<_> = rules
        .iter()
        .map(|rule| rule.written_in.unwrap_or(99))
        .collect();
    assert_eq!(homes, [0, 0, 0, 4, 4, 7, 7, 7, 99, 99]);
    assert!(matches!(&rules[2].to, Some(Destination::Several(to)) if to.len() == 2));
    assert_eq!(rules[4].sources(&item), [5, 6]);
    let tests: Vec<_> = rules[7]
        .tests
        .iter()
        .map(|test| (test.state, test.is_negated))
        .collect();
    assert_eq!(tests, [(6, false), (5, true)]);
    assert!(rules[9].is_sustained);
    assert_eq!(rules[9].targets()[0].resume, Some(Resume::Shallow));
}

#[test]
fn it_is_known_which_states_are_active_together() {
    let item = valid(in_machine(GUARD));
    let id = |name: &str| {
        item.nodes
            .iter()
            .position(|node| node.name == name)
            .unwrap()
    };
    for (node, state, expected) in [
        ("chase", "chase", Certainty::Always),
        ("combat", "chase", Certainty::Always),
        ("arms", "chase", Certainty::Always),
        ("arms", "combat", Certainty::Always),
        ("aim", "chase", Certainty::Sometimes),
        ("aim", "arms", Certainty::Sometimes),
        ("hold", "chase", Certainty::Never),
        ("rest", "chase", Certainty::Never),
        ("legs", "fled", Certainty::Never),
    ] {
        assert_eq!(
            item.is_active_with(id(node), id(state)),
            expected,
            "{node} with {state}"
        );
    }
}

#[test]
fn inputs_are_pulled_and_deferred() {
    let item = valid(tokens(
        "#[graph(held = N * 2, settle)] machine M(w: &mut W) {
            input E; param target: Entity; pull w.inbox.pop_front();
            state a; start -> a;
            defer a on E::A | E::B after 1s for 200ms in a if x;
            defer _ on 1.. for (self.limit);
        }",
    ));
    assert!(item.header.options.settle.is_some() && item.vars[0].is_required);
    assert_code(&item.header.options.held, "N * 2");
    assert_code(&item.pull, "w.inbox.pop_front()");
    let Body::Machine(machine) = &item.body else {
        panic!()
    };
    let limit = |rule: usize| machine.rules[rule].defer.as_ref()?.limit.as_ref();
    assert!(matches!(
        limit(1),
        Some(Delay::Literal {
            nanos: 200_000_000,
            ..
        })
    ));
    assert!(matches!(limit(2), Some(Delay::Expr(_))));
    assert_code(&machine.rules[2].on, "1..");
}

#[test]
fn a_guard_binds_names_only_with_a_let_of_its_own() {
    for (guard, binds) in [
        ("let Some(x) = f()", true),
        ("a && let | P { x } | Q(x @ 1..=9) = f() && x > 2", true),
        ("if a { b } else { c } && let Some(x) = f()", true),
        ("if let P { x } = f() && let Q = x { a } else { b }", false),
        ("{ let x = f(); x }", false),
    ] {
        let rules = machine(&format!("state a; start -> a; a -> a if {guard} do {{}};")).rules;
        let found = rules[1].guard.as_ref().unwrap();
        assert_code(found, guard);
        assert_eq!(binds_names(found), binds, "{guard}");
    }
}

#[test]
fn a_choice_with_a_value_has_exits_in_either_kind() {
    const CHOICE: &str = "choice c(n: u8): io::Result<()> = { f(n)?; Ok(()) }; state a; start -> c(1); c.Ok(_) -> a; c._ -> halt;";
    assert!(matches!(
        valid(in_machine(CHOICE)).nodes[0].kind,
        NodeKind::Computed { .. }
    ));
    assert!(matches!(
        machine(CHOICE).rules[1].from,
        Origin::Exit(0, OwnPort::Named(..))
    ));
    assert!(matches!(
        graph(CHOICE).wires[2].source,
        Source::Node(0, Outlet::Own(OwnPort::OtherExits(_)))
    ));
}

#[test]
fn a_graph_has_until_join_and_pools() {
    const NODES: &str = "until u = x; join j; #[pool(2 * N)] state p = P; start -> u, p; u[4] -> j; p.Done -> j; j -> halt;";
    assert_code(&valid(in_graph(NODES)).nodes[2].pool, "2 * N");
    let wires = graph(NODES).wires;
    assert!(
        matches!(&wires[1].source, Source::Node(0, Outlet::Own(OwnPort::Named(exit, None))) if exit == "Done")
    );
    assert!(matches!(wires[3].source, Source::Node(1, Outlet::Next)));
}

#[test]
fn a_word_of_the_language_can_name_a_state_in_a_block() {
    for word in [
        "pull", "defer", "until", "join", "enter", "update", "exit", "check", "resume", "state",
        "on",
    ] {
        let found = problems(in_machine(&format!(
            "input E; start -> p; state p {{
                state {word} = W; state b; start -> {word};
                {word} -> b on E::A; {word} on E::B; {word}.Done -> b; {word} | b -> b after 1s in {word};
                enter {{}} exit(reason) {{}}
            }}"
        )));
        assert_eq!(found, [""; 0], "{word}");
    }
}
