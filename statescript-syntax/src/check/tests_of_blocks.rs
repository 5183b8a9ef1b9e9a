//! Where the checks draw their lines in a machine with blocks.

use crate::limits;
use crate::tests::{in_machine, problems, tokens};

/// Every state is reachable, so that a test's own rules decide nothing else.
const CHART: &str = "input E; start -> idle; state idle; jump P -> p; jump B -> b; jump D -> d;
    #[parallel] state p {
        state left { state a; state b; start -> a; LEFT }
        state right { state c; state d; start -> c; }
    }";

/// The errors with these rules inside `left`.
fn with_rules(options: &str, rules: &str) -> Vec<String> {
    let chart = CHART.replace("LEFT", rules);
    problems(tokens(&format!(
        "#[graph({options})] machine M(w: &mut W) {{ {chart} }}"
    )))
}

#[track_caller]
fn assert_line(options: &str, message: &str, refused: &[&str], accepted: &[&str]) {
    for rules in refused {
        let found = with_rules(options, rules);
        assert!(
            found.first().is_some_and(|first| first.contains(message)),
            "{rules}: {found:?}"
        );
    }
    for rules in accepted {
        assert_eq!(with_rules(options, rules), [""; 0], "{rules}");
    }
}

#[test]
fn a_rule_is_hidden_only_in_its_own_state() {
    let hidden = [
        "_ -> idle on E::A; a -> b on E::A;",
        "_ -> idle after 1s; a -> b after 2s;",
        "_ -> d after 1s; _ -> idle after 2s;",
    ];
    let live = [
        "_ -> idle on E::A; c -> d on E::A;",
        "left -> idle on E::A; a -> b on E::A;",
        "_ -> d after 1s; a -> b after 2s;",
        "_ -> p after 1s; a -> b after 2s;",
        "a -> b in c; a -> idle after 1s;",
        "defer a on E::A; a -> b on E::A;",
        "a -> b after 1s while x; a -> idle after 2s;",
        "a -> p in c; a -> p in !c; a -> p.resume in c;",
    ];
    assert_line("", "never taken", &hidden, &live);
}

#[test]
fn a_cycle_is_refused_only_if_nothing_can_end_it() {
    let endless = [
        "a -> a if true;",
        "a -> b after 0s; b -> a if true;",
        "a -> idle after 1s; a -> idle on E::A; a -> a if true;",
        "a -> p if true;",
        "choice k; a -> k if true; k -> a;",
        "a -> a if true; c -> d if x;",
    ];
    let ending = [
        "a -> b if true; b -> a if x;",
        "a -> b if true; b -> a after 1ms;",
        "a -> b if true; b -> a in c;",
        "a -> idle if x; a -> a if true;",
        "a -> a if true; p -> idle if x;",
        "a -> a if true; c -> idle if x;",
        "a -> a if true; c -> halt if x;",
        "_ -> b if true;",
        "_ -> a if x; _ -> b if true; b -> a if true;",
        "choice k; a -> k if true; k -> b if x; k -> a;",
    ];
    assert_line("settle", "can never settle", &endless, &ending);
    assert_line("", "", &[], &endless);
}

#[test]
fn targets_must_be_able_to_be_active_together() {
    let apart = [
        "a -> a & b if x;",
        "a -> idle & c if x;",
        "a -> a & c & d if x;",
    ];
    let together = [
        "a -> b & d if x;",
        "a -> d & p if x;",
        "idle -> left.resume & right if x;",
    ];
    assert_line("", "cannot be active together", &apart, &together);
}

#[test]
fn only_a_block_that_is_entered_needs_its_arguments() {
    let errors = |rule: &str| {
        let chart = "start -> idle; state idle; idle -> p(1) & r(2) if y; a -> b if y;
            #[parallel] state p(n: u8) { state q { state a; state b; start -> a; } state r(m: u8); }";
        problems(in_machine(&format!("{chart} {rule}"))).len()
    };
    assert_eq!(
        ["b -> a if x;", "b -> a & p(1) & r(2) if x;"].map(errors),
        [0; 2]
    );
    let lacking = [
        "idle -> p(1) if x;",
        "idle -> a & r(2) if x;",
        "b -> q if x;",
        "b | idle -> a if x;",
        "jump J -> a;",
    ];
    assert_eq!(lacking.map(errors), [1; 5]);
}

#[test]
fn a_state_is_reached_at_any_level_and_brings_its_blocks() {
    let found = |rules: &str| {
        let states = "start -> idle; state idle; state p { state a; state b; start -> a; }";
        problems(in_machine(&format!("{states} {rules}")))
    };
    assert_eq!(found("idle -> b if x;"), [""; 0]);
    assert_eq!(found("idle -> p if x;"), ["nothing leads to `b`"]);
    assert_eq!(found("a -> b if x; b -> p if x;"), ["nothing leads to `p`"]);
    assert_eq!(
        found("state lost; lost -> b if x;"),
        ["nothing leads to `lost`"]
    );
}

#[test]
fn a_slip_inside_a_block_is_one_error() {
    for (right, wrong) in [
        ("state a;", "a;"),
        ("state a;", "stat a;"),
        ("start -> a;", "start a;"),
        ("start -> a;", "-> a;"),
        ("state left {", "left {"),
        ("state p {", "p {"),
        ("parallel", "paralel"),
        ("state left {", "state left(n) {"),
        ("state left {", "state left { w.shout();"),
        ("state left {", "state left { let n = 1;"),
    ] {
        let chart = CHART.replace("LEFT", "a -> d if x;").replace(right, wrong);
        assert_eq!(problems(in_machine(&chart)).len(), 1, "{wrong}");
    }
}

#[test]
fn the_limit_on_depth_is_exact() {
    let nested = |depth: usize| {
        let open: Vec<_> = (0..depth)
            .map(|n| format!("start -> s{n}; state s{n} {{"))
            .collect();
        let leaf = "start -> leaf; state leaf { enter {} } state other; leaf -> other if x;";
        problems(in_machine(&format!(
            "{} {leaf} {}",
            open.concat(),
            "}".repeat(depth)
        )))
    };
    assert_eq!(nested(limits::BLOCK_DEPTH), [""; 0]);
    for depth in [limits::BLOCK_DEPTH + 1, 200] {
        assert_eq!(
            nested(depth),
            ["blocks are nested too deeply: the limit is 32"]
        );
    }
}

#[test]
fn an_input_is_held_unless_its_type_plainly_borrows() {
    let errors = |ty: &str| {
        problems(in_machine(&format!(
            "input {ty}; state a; start -> a; defer a on _;"
        )))
        .len()
    };
    assert_eq!(
        ["&'static str", "Rc<str>", "fn(&u8)", "[u8; 2]"].map(errors),
        [0; 4]
    );
    assert_eq!(
        ["str", "[u8]", "dyn Any", "Event<'_>", "(u8, &str)"].map(errors),
        [1; 5]
    );
}
