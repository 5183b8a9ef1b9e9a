//! The steps of small graphs, as text.

use super::{Program, Step};
use crate::analysis::Wiring;
use crate::ir::{Body, Item, NodeId};
use crate::pipeline::{self, Outcome};
use crate::tests::tokens;

fn print(item: &Item, steps: &[Step]) -> String {
    let name = |node: &NodeId| &item.nodes[*node].name;
    let lines = steps.iter().map(|step| match step {
        Step::Begin(wire) => format!("wire {wire}"),
        Step::Mark(mark) => format!("mark {mark}"),
        Step::Unmark(mark) => format!("unmark {mark}"),
        Step::Arguments(_) => "arguments".to_owned(),
        Step::Interrupt(node) => format!("interrupt {}", name(node)),
        Step::Activate(node) => format!("activate {}", name(node)),
        Step::Run(node) => format!("run {}", name(node)),
        Step::Abort(node) => format!("abort {}", name(node)),
        Step::DeferAbort(node) => format!("abort {} later", name(node)),
        Step::DeferHalt(_) => "halt later".to_owned(),
        Step::Disable(node) => format!("disable {}", name(node)),
        Step::DisableThrough(node) => format!("disable through {}", name(node)),
        Step::IfAdmitted(node, steps) => {
            format!("if admit {} {{ {} }}", name(node), print(item, steps))
        }
        Step::IfMarked(marks, steps) => format!("if take {marks:?} {{ {} }}", print(item, steps)),
    });
    lines.collect::<Vec<_>>().join("; ")
}

/// A line for `start`, for each statement by its source, and for each last call.
fn listing(body: &str) -> Vec<String> {
    let source = format!("graph G(_: &mut ()) {{ {body} }}");
    let Some(Outcome::Valid(item)) = pipeline::analyse(tokens(&source)).into_iter().next() else {
        panic!("the graph has errors");
    };
    let Body::Graph(graph) = &item.body else {
        unreachable!()
    };
    let program = Program::of(&Wiring::of(&item, graph));
    let line = |source: &dyn ToString, fire, disable| {
        format!(
            "{}: {} | {}",
            source.to_string(),
            print(&item, fire),
            print(&item, disable)
        )
    };
    let mut lines = vec![line(&"start", &program.start, &program.end)];
    for (node, outputs) in item.nodes.iter().zip(&program.outputs) {
        lines.extend(
            outputs
                .iter()
                .map(|output| line(&node.name, &output.fire, &output.disable)),
        );
    }
    for &owner in &program.order {
        let (name, owned) = (&item.nodes[owner].name, program.last_calls[owner].iter());
        lines.extend(owned.map(|&state| format!("{name} calls {}", item.nodes[state].name)));
    }
    lines
}

#[test]
fn an_ignored_message_leaves_no_mark_and_a_restart_always_does() {
    let graph = "state a = A; state b(n: u8) = B; start -> a, b(1); a.Done -> b.restart(2);";
    let expected = [
        "start: wire 0; if admit a { activate a }; if admit b { mark 0; arguments; activate b } \
         | disable a; if take [0] { disable b }",
        "a: wire 1; mark 1; arguments; interrupt b; activate b | if take [1] { disable b }",
    ];
    assert_eq!(listing(graph), expected);
}

#[test]
fn only_an_abort_on_a_loop_waits() {
    let graph = "state a = A; state b = B; state c; start -> a, c;
        a.subgraph -> b; b.Done -> a.abort, c.abort, halt;";
    let expected = [
        "b: wire 2; abort a later; abort c; halt later | ",
        "a calls b",
    ];
    assert_eq!(listing(graph)[2..], expected);
}

#[test]
fn a_pool_gives_no_last_call() {
    let graph = "#[pool(2)] state a = A; state b = B; start -> a; a.subgraph -> b;";
    let expected = [
        "start: wire 0; if admit a { activate a } | disable a",
        "a: wire 1; if admit b { activate b } | disable b",
    ];
    assert_eq!(listing(graph), expected);
}

#[test]
fn a_join_takes_all_its_arrivals_and_a_disable_forgets_one() {
    let graph = "state a = A; state b; join j; start -> a, j; a.Done -> j; j -> b;";
    let expected = [
        "a: wire 1; mark 1; mark 3; run j | if take [1] { unmark 3; disable through j }",
        "j: if take [2, 3] { wire 2; if admit b { activate b } } | disable b",
    ];
    assert_eq!(listing(graph)[1..], expected);
}
