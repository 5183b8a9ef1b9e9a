use super::*;
use crate::ir::{Body, Origin};
use crate::pipeline::{Outcome, analyse};
use crate::tests::tokens;

const CHART: &str = "machine M(c: &mut C) {
    input u8;
    state calm { state patrol; state rest; start -> patrol; patrol -> rest after 2s; }
    #[parallel]
    state fight {
        state legs { state chase; state hold; start -> chase; chase -> hold if c.near; }
        state arms { state aim; state draw; start -> aim; }
    }
    start -> calm;
    rest -> draw on 1;
    aim -> calm.resume on 2;
    fight -> fight.resume_deep & hold on 3;
    hold -> halt on 4 in chase;
    hold -> halt on 5 in fight & !draw;
}";

fn with_lowered<T>(source: &str, most_copies: usize, ask: impl Fn(&Lowered) -> T) -> T {
    let Some(Outcome::Valid(item)) = analyse(tokens(source)).pop() else {
        panic!("{:?}", crate::tests::problems(tokens(source)));
    };
    let Body::Machine(machine) = &item.body else {
        panic!("it is no machine");
    };
    ask(&Lowered::new(&item, machine, most_copies))
}

fn node(lowered: &Lowered, name: &str) -> NodeId {
    let mut nodes = lowered.item.nodes.iter();
    nodes.position(|node| node.name == name).unwrap()
}

/// The rule of `CHART` on this input, and its source.
fn rule_on<'a>(lowered: &Lowered<'a>, input: &str) -> (&'a Rule, NodeId) {
    let is_on = |rule: &&Rule| rule.on.as_ref().is_some_and(|on| on.to_string() == input);
    let rule = lowered.machine.rules.iter().find(is_on).unwrap();
    let Origin::States(sources) = &rule.from else {
        panic!("it names no state");
    };
    (rule, sources[0])
}

fn steps_on(input: &str) -> String {
    with_lowered(CHART, 16, |lowered| {
        let (rule, source) = rule_on(lowered, input);
        let steps = lowered.transition(Site::State(source), rule.to.as_ref().unwrap());
        let name = |node: NodeId| &lowered.item.nodes[node].name;
        let departures = steps.departures.iter().map(|step| match *step {
            Departure::Inside(block) => format!("empty {}", name(block)),
            Departure::Region(region) => format!("quit {}", name(region)),
            Departure::State(state, _) => format!("leave {}", name(state)),
            Departure::AnyChild(_) => "leave any".to_owned(),
        });
        let arrivals = steps.arrivals.iter().filter_map(|step| match *step {
            Arrival::State(state, _) => Some(format!("enter {}", name(state))),
            Arrival::Start(block) => Some(format!("start {}", name(block))),
            Arrival::Resume(block, how) => Some(format!("{how:?} {}", name(block))),
            Arrival::Entered(_) => None,
            other => Some(format!("{other:?}")),
        });
        departures.chain(arrivals).collect::<Vec<_>>().join(", ")
    })
}

#[test]
fn regions_that_no_target_decides_start() {
    assert_eq!(
        steps_on("1"),
        "leave rest, leave calm, enter fight, enter legs, start legs, enter arms, enter draw"
    );
}

#[test]
fn the_region_of_the_source_is_left_first() {
    assert_eq!(
        steps_on("2"),
        "leave aim, leave arms, quit legs, leave fight, enter calm, Shallow calm"
    );
    assert_eq!(
        steps_on("5"),
        "leave hold, leave legs, quit arms, leave fight, Halt"
    );
}

#[test]
fn a_target_wins_over_history_in_its_own_region_only() {
    assert_eq!(
        steps_on("3"),
        "empty fight, leave fight, enter fight, enter legs, enter hold, enter arms, Deep arms"
    );
}

#[test]
fn only_tests_of_other_regions_are_left_for_run_time() {
    with_lowered(CHART, 16, |lowered| {
        let tests = |input| {
            let (rule, source) = rule_on(lowered, input);
            Focus::Active(Some(source)).tests(lowered.item, rule)
        };
        assert_eq!(tests("4"), Condition::Never);
        assert_eq!(
            tests("5"),
            Condition::All(vec![(node(lowered, "draw"), false)])
        );
    });
}

#[test]
fn only_what_is_asked_for_is_stored() {
    with_lowered(CHART, 16, |lowered| {
        let has_history =
            ["calm", "fight", "legs"].map(|name| lowered.has_history(node(lowered, name)));
        assert_eq!(has_history, [true, false, true]);
        let clocks = ["patrol", "rest"].map(|name| lowered.clocks[node(lowered, name)]);
        assert_eq!(clocks, [Clock::Down(2_000_000_000), Clock::None]);
    });
}

#[test]
fn a_states_own_rule_splits_the_run_of_shared_ones() {
    let source = "machine M(c: &mut C) {
        state a; state b; state d; start -> a;
        _ -> a if c.x; _ -> b if c.y; a -> d if c.z; _ -> d if c.w;
    }";
    with_lowered(source, 2, |lowered| {
        let attempts = |name| lowered.rules.attempts(node(lowered, name), Kind::Polled);
        assert_eq!(
            attempts("a"),
            [
                Attempt::Shared(1..3),
                Attempt::Own(3),
                Attempt::Shared(4..5)
            ]
        );
        assert_eq!(attempts("b"), [Attempt::Shared(1..5)]);
    });
}
