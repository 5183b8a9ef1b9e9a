use crate::items::{rule, state, statement};
use statescript_view::{Item, Origin, Statement, svg};

const AWKWARD: &str = "\"<b>&amp;</b>\" ]]>";

fn machine() -> Item {
    let guarded = Statement {
        guard: Some(AWKWARD.to_owned()),
        text: format!("{AWKWARD}\u{7}"),
        ..statement(Origin::Nodes(vec![0]), 1)
    };
    Item {
        name: AWKWARD.to_owned(),
        nodes: vec![state("größe", None), state("待機", None)],
        statements: vec![statement(Origin::Start, 0), guarded, rule(1, 0)],
        ..Item::default()
    }
}

#[test]
fn what_users_wrote_stays_text() {
    let file = svg(&machine());
    let document = roxmltree::Document::parse(&file).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter_map(|node| node.text())
        .collect();
    for text in [
        AWKWARD,
        &format!("if {AWKWARD}"),
        &format!("{AWKWARD}\u{fffd}"),
        "größe",
        "待機",
    ] {
        assert!(texts.contains(&text), "{text} in {texts:?}");
    }
}

#[test]
fn a_file_needs_no_browser_and_has_nothing_of_the_page() {
    let file = svg(&machine());
    assert!(file.contains(".paper { fill: #f5f6f9; }"));
    for unwanted in ["var(", "light-dark", "class=\"far\"", "hidden", "toggle"] {
        assert!(!file.contains(unwanted), "{unwanted}");
    }
}
