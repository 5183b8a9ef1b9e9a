//! Plays rustc's part in deciding `cfg` predicates.

use super::{problems, tokens};
use crate::ir::Item;
use crate::limits;
use crate::pipeline::{self, Outcome};
use proc_macro2::{Delimiter, TokenTree};

/// The item, and the number of rounds that it took, where only predicates named `on..` hold.
fn decide(source: &str) -> (Option<Item>, usize) {
    let mut input = tokens(source);
    for round in 0.. {
        let invocations = match pipeline::analyse(input).pop() {
            Some(Outcome::Deferred(invocations)) => invocations,
            Some(Outcome::Valid(item)) => return (Some(item), round),
            Some(Outcome::Broken(errors, _)) => panic!("{:#?}", errors.messages()),
            _ => return (None, round),
        };
        let holds = invocations
            .to_string()
            .replace(' ', "")
            .starts_with("#[cfg(on");
        let mut bodies = invocations.into_iter().filter_map(|token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                Some(group.stream())
            }
            _ => None,
        });
        input = bodies.nth(usize::from(!holds)).expect("two invocations");
    }
    unreachable!()
}

#[test]
fn each_distinct_predicate_takes_one_round() {
    let (item, rounds) = decide(
        "#[cfg_attr(on, derive(Clone), cfg_attr(off, derive(Copy)))]
        machine M(w: &mut W) {
            #[cfg(off)] state a;
            #[cfg(on)] state b;
            #[cfg(on)] #[cfg(off)] state c;
            #[cfg(off)] start -> a;
            start -> b;
        }",
    );
    let item = item.unwrap();
    assert_eq!(rounds, 2);
    assert_eq!(
        item.nodes
            .iter()
            .map(|node| node.name.to_string())
            .collect::<Vec<_>>(),
        ["b"]
    );
    assert_eq!(item.header.derives.len(), 1);
}

#[test]
fn an_item_that_is_off_is_not_checked() {
    let (item, rounds) =
        decide("#[cfg(off)] machine M(w: &mut W) { #[cfg(on)] start -> nowhere; }");
    assert!(item.is_none());
    assert_eq!(rounds, 1);
}

#[test]
fn the_limit_is_exact_and_refused_at_once() {
    let source = |count: usize| {
        let vars: Vec<_> = (0..count)
            .map(|n| format!("#[cfg(on{n})] var v{n}: u8 = 0;"))
            .collect();
        format!("graph G(w: &mut W) {{ {} start -> ; }}", vars.concat())
    };
    let (item, _) = decide(&source(limits::CFG_PREDICATES));
    assert_eq!(item.unwrap().vars.len(), limits::CFG_PREDICATES);
    assert_eq!(
        problems(tokens(&source(limits::CFG_PREDICATES + 5))),
        ["too many `cfg` predicates: the limit is 64 distinct ones per item"]
    );
}

#[test]
fn a_malformed_predicate_never_reaches_rustc() {
    for predicate in ["1", "a = b", "not(a, b)", "some(a)", "all(a b)"] {
        let source = format!("graph G(w: &mut W) {{ #[cfg({predicate})] start -> ; }}");
        assert_eq!(
            problems(tokens(&source)),
            ["malformed `cfg` predicate"],
            "{predicate}"
        );
    }
}
