use crate::items::{rule, state, statement};
use crate::picture::Picture;
use serde_json::json;
use statescript_view::{Item, Node, Options, Origin, Statement};
use std::sync::Arc;

/// `outer { inner = Nested; other }` and `dead`.
fn machine() -> Item {
    let on_input = |rule| Statement {
        on: Some("Hit".to_owned()),
        ..rule
    };
    let in_outer = |rule| Statement {
        written_in: Some(0),
        ..rule
    };
    let nested = Item {
        nodes: vec![state("deep", None)],
        statements: vec![
            statement(Origin::Start, 0),
            rule(0, 0),
            on_input(rule(0, 0)),
        ],
        ..Item::default()
    };
    let inner = Node {
        nested: Some(Arc::new(nested)),
        ..state("inner", Some(0))
    };
    Item {
        nodes: vec![
            state("outer", None),
            inner,
            state("other", Some(0)),
            state("dead", None),
        ],
        statements: vec![
            statement(Origin::Start, 0),
            in_outer(statement(Origin::Start, 1)),
            rule(1, 2),
            on_input(rule(0, 3)),
            in_outer(statement(Origin::Any(Vec::new()), 2)),
            in_outer(statement(Origin::Any(vec![1]), 1)),
            on_input(rule(1, 3)),
            statement(Origin::OtherExits(1), 3),
            statement(Origin::Port(1, "Won".to_owned()), 2),
            statement(Origin::Any(Vec::new()), 3),
        ],
        ..Item::default()
    }
}

#[test]
fn rules_are_listed_in_the_order_that_they_are_tried() {
    let details = &Picture::of(&machine()).json["details"];
    let inner = json!([
        ["Out, in an update", ["#9", "#2", "#4"]],
        ["Out, when it finishes", ["#8", "#7"]],
        ["Out, on an input", ["#6", "#3"]],
        ["In", ["#1", "#5"]],
    ]);
    assert_eq!(details["outer.inner"]["lists"], inner);
    let deep = &details["outer.inner.deep"]["lists"];
    assert_eq!(deep[0][1], json!(["#9", "#2", "#4", "outer.inner#1"]));
    assert_eq!(deep[1][1], json!(["outer.inner#2", "#6", "#3"]));
}

#[test]
fn a_state_in_a_closed_item_can_be_found_but_is_not_drawn() {
    let picture = Picture::with(&machine(), &Options::default());
    assert_eq!(picture.json["ids"][2], "outer.inner.deep");
    let drawn: Vec<_> = picture.frames.keys().collect();
    assert_eq!(
        drawn,
        [
            "",
            "@any",
            "@start",
            "dead",
            "outer",
            "outer.inner",
            "outer.other",
            "outer@any",
            "outer@start"
        ]
    );
}
