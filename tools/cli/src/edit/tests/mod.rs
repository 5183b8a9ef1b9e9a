//! What each edit writes.

mod random;

use super::{At, Draft, Edit, apply, copy};
use crate::format::Indent;
use serde_json::{Value, json};
use std::path::Path;

fn draft(text: &str, position: usize) -> Draft {
    let body = text.find("graph! ").unwrap() + "graph! ".len();
    Draft::new(
        Path::new("lib.rs"),
        text.to_owned(),
        body,
        position,
        &Indent::default(),
    )
    .unwrap()
}

const MACHINE: &str = "use statescript::prelude::*;

graph! {
    machine Guard(me: &mut Agent) {
        input Sense;

        state idle; // At ease.
        /// Runs.
        state chase(target: u32 = 0) { update { me.go(chase.target); } }
        state rest = Timer::secs(2);

        start -> idle;
        idle | rest -> chase on Sense::Enemy if me.awake;
        chase -> rest after 5s do { me.chase(chase.target, me.chase); };
        rest.Done -> idle;
    }
}
";

const GRAPH: &str = "graph! {
    graph Burn(hp: &mut u32) {
        state a = Timer::secs(1);
        state b = Timer::secs(1);
        action hurt { *hp -= 1; }

        start -> a;
        a.Done -> b;
    }
}
";

/// The edit's strings that begin with `@` stand for the statement that begins with the rest.
fn edited(text: &str, edit: &Value) -> anyhow::Result<String> {
    fn placed(value: &Value, text: &str) -> Value {
        match value {
            Value::String(it) if it.starts_with('@') => text.find(&it[1..]).unwrap().into(),
            Value::Array(all) => all.iter().map(|it| placed(it, text)).collect(),
            Value::Object(all) => all
                .iter()
                .map(|(key, it)| (key.clone(), placed(it, text)))
                .collect(),
            other => other.clone(),
        }
    }
    let (mut draft, edit) = (
        draft(text, 0),
        serde_json::from_value::<Edit>(placed(edit, text))?,
    );
    apply(&mut draft, &[edit]).map(|_| draft.file.text)
}

/// Also in a file with a BOM, CRLF and tabs.
#[track_caller]
fn assert_writes(text: &str, edit: Value, changes: &[(&str, &str)]) {
    let expected = changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    let written = edited(text, &edit).unwrap_or_else(|error| panic!("{edit}: {error:#}"));
    assert!(written == expected, "{edit} wrote:\n{written}");
    let saved = |text: &str| {
        format!(
            "\u{feff}{}",
            text.replace('\n', "\r\n").replace("    ", "\t")
        )
    };
    assert_eq!(
        edited(&saved(text), &edit).unwrap(),
        saved(&expected),
        "{edit}"
    );
}

fn set(at: &str, field: &str, text: &str) -> Value {
    json!({ "op": "set", "at": at, "field": field, "text": text })
}

#[test]
fn a_field_is_added_changed_and_removed_in_its_place() {
    let cases = [
        (
            set("@idle | ", "after", "2s"),
            "Enemy if",
            "Enemy after 2s if",
        ),
        (set("@idle | ", "if", ""), " if me.awake", ""),
        (set("@idle | ", "from", "idle"), "idle | rest", "idle"),
        (
            set("@rest.Done", "do", "a();\nb();"),
            "Done -> idle;",
            "Done -> idle do {\n            a();\n            b();\n        };",
        ),
        (
            set("@state idle", "enter", "me.sit();"),
            "state idle;",
            "state idle { enter { me.sit(); } }",
        ),
        (
            set("@state rest", "update", "me.tick(dt);"),
            "secs(2);",
            "secs(2) with { update(dt) { me.tick(dt); } };",
        ),
        (
            set("@state chase", "exit", "me.stop();"),
            "{ update { me.go(chase.target); } }",
            "{\n            update { me.go(chase.target); }\n            exit { me.stop(); }\n        }",
        ),
        (
            set("@state chase", "update", ""),
            " { update { me.go(chase.target); } }",
            ";",
        ),
        (
            set("@state chase", "value", "Run"),
            "{ update { me.go(chase.target); } }",
            "= Run with { update { me.go(chase.target); } };",
        ),
        (
            set("@state chase", "docs", "One.\n\nTwo."),
            "/// Runs.",
            "/// One.\n        ///\n        /// Two.",
        ),
        (set("@state chase", "docs", ""), "        /// Runs.\n", ""),
        (
            set("@state rest", "tag", "a.\"b\""),
            "state rest",
            "#[tag(\"a.\\\"b\\\"\")]\n        state rest",
        ),
        (set("@state rest", "value", ""), " = Timer::secs(2)", ""),
        (
            set("@input", "text", "input Order;"),
            "input Sense",
            "input Order",
        ),
        (
            json!({ "op": "set", "field": "options", "text": "timed" }),
            "machine",
            "#[graph(timed)]\n    machine",
        ),
        (
            json!({ "op": "set", "field": "exit", "text": "End" }),
            "Agent)",
            "Agent) -> End",
        ),
        (
            json!({ "op": "invert", "at": "@idle | " }),
            "if me.awake",
            "if !me.awake",
        ),
    ];
    for (edit, old, new) in cases {
        assert_writes(MACHINE, edit, &[(old, new)]);
    }
}

#[test]
fn inverting_twice_gives_the_guard_back() {
    for (guard, inverse) in [
        ("a.b(c)", "!a.b(c)"),
        ("!a && b", "!(!a && b)"),
        ("*n > 1", "!(*n > 1)"),
        ("(a) || (b)", "!((a) || (b))"),
    ] {
        let (text, edit) = (
            MACHINE.replace("me.awake", guard),
            json!({ "op": "invert", "at": "@idle | " }),
        );
        let once = edited(&text, &edit).unwrap();
        assert_eq!(once, MACHINE.replace("me.awake", inverse));
        assert_eq!(edited(&once, &edit).unwrap(), text);
    }
}

#[test]
fn a_connection_goes_beside_its_kin() {
    let connect = |from, to| json!({ "op": "connect", "from": from, "to": to });
    assert_writes(
        GRAPH,
        connect("a.Done", "hurt"),
        &[("-> b;", "-> b, hurt;")],
    );
    assert_writes(
        GRAPH,
        connect("b.Done", "halt"),
        &[("-> b;", "-> b;\n        b.Done -> halt;")],
    );
    assert_writes(
        MACHINE,
        connect("chase", "idle"),
        &[("rest.Done", "chase -> idle after 1s;\n        rest.Done")],
    );
    assert_writes(
        MACHINE,
        connect("start", "rest"),
        &[("start -> idle", "start -> rest")],
    );
    let reorder = json!({ "op": "reorder", "at": "@rest.Done", "before": "@start" });
    assert_writes(
        MACHINE,
        reorder,
        &[
            ("        rest.Done -> idle;\n", ""),
            ("start", "rest.Done -> idle;\n        start"),
        ],
    );
}

#[test]
fn a_new_node_gets_a_free_name_its_import_and_its_wire() {
    let add = json!({ "op": "add", "text": "state a = Tick::secs(1);", "from": "b.subgraph", "uses": "statescript::Tick" });
    let changes = [
        ("graph!", "use statescript::Tick;\n\ngraph!"),
        ("1; }", "1; }\n        state a_2 = Tick::secs(1);"),
        ("-> b;", "-> b;\n        b.subgraph -> a_2;"),
    ];
    let written = edited(GRAPH, &add).unwrap();
    assert_eq!(
        written,
        changes
            .iter()
            .fold(GRAPH.to_owned(), |text, (old, new)| text.replace(old, new))
    );
    let add = json!({ "op": "add", "text": "var n: u8 = 0;", "uses": "a::B" });
    assert_writes(
        MACHINE,
        add,
        &[
            ("*;", "*;\nuse a::B;"),
            ("Sense;", "Sense;\n\n        var n: u8 = 0;"),
        ],
    );
}

#[test]
fn a_copy_has_the_connections_among_its_nodes() {
    let nodes: Vec<At> = ["state a", "state b"]
        .map(|it| GRAPH.find(it).unwrap())
        .into();
    let text = copy(&draft(GRAPH, 0), &nodes).unwrap();
    assert_eq!(
        text,
        "state a = Timer::secs(1);\nstate b = Timer::secs(1);\na.Done -> b;\n"
    );
    let changes = [
        (
            "1; }",
            "1; }\n        state a_2 = Timer::secs(1);\n        state b_2 = Timer::secs(1);",
        ),
        ("-> b;", "-> b;\n        a_2.Done -> b_2;"),
    ];
    assert_writes(GRAPH, json!({ "op": "add", "text": text }), &changes);
}

#[test]
fn a_deleted_node_takes_its_connections_and_leaves_its_comment() {
    let changes = [
        ("state idle; ", ""),
        ("        start -> idle;\n", ""),
        ("idle | ", ""),
        ("        rest.Done -> idle;\n", ""),
    ];
    assert_writes(
        MACHINE,
        json!({ "op": "delete", "at": ["@state idle"] }),
        &changes,
    );
}

#[test]
fn a_rename_reaches_the_value_but_no_field_or_method() {
    let changes = [
        ("state chase", "state r#move"),
        ("go(chase", "go(r#move"),
        ("-> chase", "-> r#move"),
        ("chase -> ", "r#move -> "),
        ("chase(chase.", "chase(r#move."),
    ];
    assert_writes(
        MACHINE,
        json!({ "op": "rename", "at": "@state chase", "name": "move" }),
        &changes,
    );
}

#[test]
fn a_block_gets_and_loses_its_start() {
    let group = json!({ "op": "group", "at": ["@state idle", "@state rest"], "name": "calm" });
    let block = "state calm {
            state idle; // At ease.
            state rest = Timer::secs(2);
            start -> idle;
        }";
    let changes = [
        ("        state rest = Timer::secs(2);\n", ""),
        ("start -> idle;", "start -> calm;"),
        ("state idle; // At ease.", block),
    ];
    assert_writes(MACHINE, group.clone(), &changes);
    let text = edited(MACHINE, &group).unwrap();
    let changes = [
        ("            start -> idle;\n", ""),
        ("state calm", "#[parallel]\n        state calm"),
    ];
    assert_writes(&text, set("@state calm", "parallel", "true"), &changes);
    let out = edited(
        &text,
        &json!({ "op": "move", "at": ["@state idle", "@state rest"] }),
    )
    .unwrap();
    assert!(
        out.contains("        state calm;\n")
            && out.contains("\n        state idle; // At ease.\n"),
        "{out}"
    );
}

#[test]
fn what_would_break_or_spill_is_refused() {
    let cases = [
        (
            GRAPH,
            json!({ "op": "connect", "from": "b.Done", "to": "a" }),
            "`a -> b -> a`",
        ),
        (
            GRAPH,
            json!({ "op": "connect", "from": "a.Done", "to": "b" }),
            "already",
        ),
        (
            GRAPH,
            json!({ "op": "add", "text": "} } fn f() { {" }),
            "not",
        ),
        (
            GRAPH,
            json!({ "op": "add", "text": "state c;", "uses": "a; fn f() {}" }),
            "not a path",
        ),
        (
            GRAPH,
            json!({ "op": "rename", "at": "@state a", "name": "b" }),
            "already",
        ),
        (
            GRAPH,
            json!({ "op": "rename", "at": "@state a", "name": "two words" }),
            "cannot be the name",
        ),
        (
            GRAPH,
            json!({ "op": "delete", "at": [3] }),
            "no such statement",
        ),
        (
            MACHINE,
            set("@idle | ", "if", "(unclosed"),
            "unmatched bracket",
        ),
        (MACHINE, set("@idle | ", "after", "soon"), "would not parse"),
        (
            MACHINE,
            set("@idle | ", "if", "a; state smuggled"),
            "would not stay inside `if`",
        ),
        (MACHINE, set("@idle | ", "if", "a // remark"), "would not"),
        (
            MACHINE,
            json!({ "op": "move", "at": ["@state idle"], "into": "@state rest" }),
            "cannot hold states",
        ),
    ];
    for (text, edit, reason) in cases {
        let error = format!("{:#}", edited(text, &edit).expect_err(reason));
        assert!(error.contains(reason), "{edit}: {error}");
    }
}

#[test]
fn a_clause_that_does_not_apply_keeps_its_place_and_can_be_cleared() {
    let text = GRAPH.replace("-> b;", "-> b after 1s;");
    assert_writes(&text, set("@a.Done", "after", ""), &[(" after 1s", "")]);
    assert_writes(
        &text,
        set("@a.Done", "do", "go();"),
        &[("1s;", "1s do { go(); };")],
    );
}
