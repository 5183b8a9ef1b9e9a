//! What a tool gets, outside any macro.

use super::tokens;
use crate::extent::Extent;
use crate::pipeline::{Outcome, analyse_with};
use crate::syntax::parse;
use crate::tree::{Form, Statement};

const SOURCE: &str = r#"
#[derive(Debug)]
machine M<T: Clone>(w: &mut W) -> Exit {
    start -> p;
    /// Docs.
    state p {
        #[cfg(off)] state a: Vec<u8> = vec![1] with { exit { w.é(); } };
        enter {}
        state b;
        start -> b;
    }
    b -> p.resume on E::A | E::B after 1s in !b if x < 2 do { f(); };
    var broken = 1;
}"#;

fn text(extent: Extent) -> &'static str {
    &SOURCE[extent.first.byte_range().start..extent.last.byte_range().end]
}

fn inside(statement: &Statement) -> &[Statement] {
    match &statement.form {
        Form::Node(node) => &node.contents.as_ref().expect("it has braces").statements,
        _ => panic!("it is no node"),
    }
}

fn texts(extents: impl IntoIterator<Item = Extent>) -> Vec<&'static str> {
    extents.into_iter().map(text).collect()
}

#[test]
fn the_tree_has_every_statement_in_its_place() {
    let item = parse(tokens(SOURCE)).remove(0).item.unwrap();
    assert_eq!(text(item.extent), SOURCE.trim());
    assert_eq!(texts(item.rust), ["<T: Clone>", "Exit"]);
    let top = item.contents.unwrap().statements;
    assert_eq!(text(top[0].extent), "start -> p;");
    assert!(text(top[1].extent).starts_with("/// Docs.\n    state p {"));
    let block = inside(&top[1]);
    assert_eq!(
        texts(block.iter().map(|statement| statement.extent)),
        [
            "#[cfg(off)] state a: Vec<u8> = vec![1] with { exit { w.é(); } };",
            "enter {}",
            "state b;",
            "start -> b;"
        ]
    );
    assert_eq!(texts(block[0].rust.clone()), ["Vec<u8>", "vec![1]"]);
    assert_eq!(text(inside(&block[0])[0].extent), "exit { w.é(); }");
    assert_eq!(text(top[3].extent), "var broken = 1;");
    assert!(top[3].unread.is_some() && top[2].unread.is_none());
}

#[test]
fn each_part_of_a_rule_has_its_extent() {
    let item = parse(tokens(SOURCE)).remove(0).item.unwrap();
    let rule = item.contents.unwrap().statements.remove(2);
    assert_eq!(texts(rule.rust), ["E::A | E::B", "x < 2"]);
    let Form::Edge(edge) = rule.form else {
        panic!()
    };
    let targets = edge.targets.unwrap();
    let parts = [
        edge.source.extent,
        targets.extent,
        targets.value[0].extent,
        edge.on.unwrap().extent,
        edge.after.unwrap().extent,
        edge.tests.unwrap().extent,
        edge.guard.unwrap().extent,
        edge.block.unwrap().extent,
    ];
    assert_eq!(
        texts(parts),
        [
            "b",
            "-> p.resume",
            "p.resume",
            "on E::A | E::B",
            "after 1s",
            "in !b",
            "if x < 2",
            "do { f(); }"
        ]
    );
}

#[test]
fn a_tool_decides_cfg_and_gets_errors_as_data() {
    let source = "machine M(w: &mut W) { state a; #[cfg(twice)] state a; start -> a; }";
    let analysed = |holds| analyse_with(tokens(source), &mut |_| holds).remove(0);
    assert!(matches!(analysed(false), Outcome::Valid(_)));
    let Outcome::Broken(errors, _) = analysed(true) else {
        panic!()
    };
    let [error] = errors.iter().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(error.message, "duplicate node `a`");
    assert_eq!(error.help.as_deref(), Some("rename or remove one of them"));
    assert_eq!(error.span.first.byte_range(), 52..53);
    assert_eq!(error.notes[0].span.first.byte_range(), 29..30);
}
