//! Names become indices, and a name that does not is one error.

use crate::ir::{Body, Origin, Outlet, OwnPort, Source, Target};
use crate::pipeline::{self, Outcome};
use crate::tests::{graph, in_graph, in_machine, machine, problems, tokens};

#[test]
fn an_index_that_needs_no_type_becomes_its_port() {
    let wires = graph(
        "input E; state t = T; watch v = x; listen l = E; condition c = x; action a {}
        start -> t, v, l, c, a;
        t[2] -> ; t[4] -> ; v[5] -> ; l[4] -> ; c[0] -> ; a[0] -> t[1], v[2], l[0];",
    )
    .wires;
    let sources: Vec<_> = wires[1..].iter().map(|wire| &wire.source).collect();
    assert!(matches!(
        sources[..],
        [
            Source::Node(0, Outlet::OnAbort),
            Source::Node(0, Outlet::Own(OwnPort::Index(4, _))),
            Source::Node(1, Outlet::Watched(false)),
            Source::Node(2, Outlet::Heard),
            Source::Node(3, Outlet::Branch(true)),
            Source::Node(4, Outlet::Next),
        ]
    ));
    assert!(matches!(
        wires[6].targets[..],
        [Target::Abort(0, _), Target::Restart(_), Target::Enter(_)]
    ));
}

#[test]
fn a_rules_source_may_be_declared_after_it() {
    let rules = machine("start -> c; c -> b; b | r#a -> a if x; _ except b -> b if y; a._ -> b; state a = A; state b; choice c;").rules;
    assert!(matches!(rules[1].from, Origin::Choice(2)));
    assert!(matches!(&rules[2].from, Origin::States(states) if states[..] == [1, 0]));
    assert!(matches!(&rules[3].from, Origin::Any { except } if except[..] == [1]));
    assert!(matches!(
        rules[4].from,
        Origin::Exit(0, OwnPort::OtherExits(_))
    ));
}

#[test]
fn one_mistake_has_no_knock_on_errors() {
    let cases = [
        (
            in_machine("state a; start -> b; b -> a if x; a -> b if y;"),
            "unknown state `b`",
        ),
        (
            in_machine("state a; start -> a hero.is_ready();"),
            "expected `;`, found `hero`",
        ),
        (
            in_machine("#[keep] a = A; start -> a;"),
            "the declaration of `a` needs a keyword",
        ),
        (
            in_graph("state a; -> a;"),
            "expected a statement, found `->`",
        ),
        (
            tokens("graph G(w: &mut W) -> { start -> halt(1); complete 2; }"),
            "expected a type, found `{ .. }`",
        ),
        (
            in_machine("state idle; state run; start -> idel; idle -> run if x;"),
            "unknown state `idel`",
        ),
        (
            in_machine("state idle; state run; start -> idle; idel -> run if x;"),
            "unknown state `idel`",
        ),
        (
            in_machine("state idle; start -> resting;"),
            "unknown state `resting`",
        ),
        (
            in_machine("state idle; strat -> idle;"),
            "unknown state `strat`",
        ),
        (
            in_machine("state a; state b; start -> a; a -> b;"),
            "this rule from `a` has no trigger",
        ),
        (
            in_machine("state a; choice c; start -> c; c -> a if x; c -> a after 1s;"),
            "a choice's rule cannot have `after`",
        ),
        (
            in_machine("state move; start -> move; move -> move if x;"),
            "`move` is a Rust keyword",
        ),
        (
            in_graph("state a; state b; start -> a; a.subgrap -> b;"),
            "`a` has no port `subgrap`",
        ),
        (
            in_graph("state a(n: u8) = ; state b; start -> a(1, 2); a.Done -> b;"),
            "expected an expression, found `;`",
        ),
        (
            in_graph("node a = A; state b; start -> a; a.Done -> b;"),
            "unknown statement `node`",
        ),
        (
            in_graph("state start; state b; start -> b; start.subgraph -> b;"),
            "`start` is reserved and cannot name a node",
        ),
    ];
    for (input, expected) in cases {
        assert_eq!(problems(input), [expected]);
    }
}

#[test]
fn a_type_parameter_is_refused_only_if_no_bound_could_make_it_a_state() {
    let errors = |header: &str| {
        problems(tokens(&format!(
            "graph G{header} {{ state s = S::default(); start -> s; }}"
        )))
        .len()
    };
    assert_eq!(errors("<S: State + Default + 'static>(w: &mut W)"), 1);
    assert_eq!(errors("<S: Default + Ability>(w: &mut W)"), 0);
    assert_eq!(errors("<S>(w: &mut W) where S: Behavior<W>"), 0);
}

#[test]
fn a_stub_keeps_each_name_once() {
    let input = in_machine(
        "var v: u8 = ; var v: u8 = 0; state a(n: u8, n: u8); state a; state b = ; jump J -> c; jump J -> a; start -> a;",
    );
    let Some(Outcome::Broken(_, Some((item, _)))) = pipeline::analyse(input).pop() else {
        panic!()
    };
    let stub = item.into_stub();
    let Body::Machine(machine) = &stub.body else {
        panic!()
    };
    assert_eq!(
        (
            stub.vars.len(),
            stub.nodes.len(),
            stub.nodes[0].params.len()
        ),
        (1, 2, 1)
    );
    assert_eq!((machine.jumps.len(), machine.rules.len()), (1, 0));
}
