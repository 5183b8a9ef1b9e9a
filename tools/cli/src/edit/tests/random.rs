//! Seeded random edits to every item in the repository.

use super::draft;
use crate::analysis::Analyses;
use crate::describe::Describer;
use crate::edit::snippet::words;
use crate::edit::{At, Draft, Edit, Part, apply, fields};
use crate::editor::{Change, History};
use crate::index::ItemId;
use crate::lexemes::comments;
use crate::source::range;
use crate::tests::{corpus, index};
use fastrand::Rng;
use statescript_syntax::names::plain;
use statescript_syntax::tree::Node;
use std::fs;

const EDITS_PER_ITEM: usize = 4;

/// An edit that must be accepted, the statements that it may change, and what must hold afterwards.
struct Case {
    edit: Edit,
    touched: Vec<At>,
    holds: Box<dyn Fn(&Draft) -> bool>,
}

fn field(draft: &Draft, part: Part, name: &str) -> Option<String> {
    let mut all = fields(&draft.file, &draft.item, Some(part)).into_iter();
    all.find(|it| it.0 == name).map(|it| it.1)
}

fn mentions(draft: &Draft, name: &str) -> usize {
    let ends = draft.parts().into_iter().flat_map(Part::endpoints);
    ends.filter(|it| plain(&it.name) == name).count()
}

fn random_case(draft: &Draft, rng: &mut Rng, fresh: String) -> Option<Case> {
    let parts = draft.parts();
    let mut pick = |wanted: &dyn Fn(&Part) -> bool| {
        rng.choice(Vec::from_iter(parts.iter().copied().filter(wanted)))
    };
    let is_unique = |it: &Part| {
        parts
            .iter()
            .filter(|other| other.name() == it.name())
            .count()
            == 1
    };
    let node = pick(&|it| it.node().is_some() && is_unique(it))?;
    let (edge, other) = (
        pick(&|it| it.edge().is_some())?,
        pick(&|it| it.edge().is_some())?,
    );
    let (at, name) = (node.at(), node.name()?);
    let position = |part: Part| parts.iter().position(|it| it.at() == part.at());
    let case = |edit, touched, holds| {
        Some(Case {
            edit,
            touched,
            holds,
        })
    };
    match rng.u32(..8) {
        0 => {
            let text = format!("/// New.\nstate {fresh} = Timer::secs(1); // Beside.");
            let (into, from) = (node.parent, Some("start".to_owned()));
            let edit = Edit::Add {
                text,
                into,
                name: None,
                uses: None,
                from,
                place: None,
            };
            let starts = parts
                .iter()
                .filter(|it| it.is_start())
                .map(|it| it.at())
                .collect();
            case(
                edit,
                starts,
                Box::new(move |it: &Draft| it.node(&fresh).is_some() && mentions(it, &fresh) == 1)
                    as Box<dyn Fn(&Draft) -> bool>,
            )
        }
        1 => {
            let is_affected = |it: &&Part| {
                let mut named = it
                    .endpoints()
                    .into_iter()
                    .filter_map(|end| draft.node(&plain(&end.name)));
                named.any(|it| node.bytes().contains(&it.at()))
            };
            let touched = parts
                .iter()
                .filter(is_affected)
                .map(|it| it.at())
                .chain([at]);
            let starts = draft
                .children(node.parent)
                .into_iter()
                .filter(|it| it.is_start())
                .map(Part::at);
            let holds = move |it: &Draft| it.node(&name).is_none() && mentions(it, &name) == 0;
            case(
                Edit::Delete { at: vec![at] },
                touched.chain(starts).collect(),
                Box::new(holds),
            )
        }
        2 if !matches!(&*name, "start" | "halt" | "_") => {
            let variant = statescript_syntax::names::camel_case(&node.node()?.name).to_string();
            let has_name = |it: &&Part| {
                it.text(&draft.file).contains(&name) || it.text(&draft.file).contains(&variant)
            };
            let (touched, count) = (
                parts.iter().filter(has_name).map(|it| it.at()).collect(),
                mentions(draft, &name),
            );
            let edit = Edit::Rename {
                at,
                name: fresh.clone(),
            };
            case(
                edit,
                touched,
                Box::new(move |it: &Draft| {
                    it.node(&name).is_none()
                        && it.node(&fresh).is_some()
                        && mentions(it, &fresh) == count
                }),
            )
        }
        3 | 4 => {
            let part = if rng.bool() { node } else { edge };
            let texts = [
                ("docs", "Größe.\n\nTwo."),
                ("do", "a(\"x\n y\");\n// b"),
                ("enter", "go();"),
                ("exit", "go(reason); // c"),
                ("tag", "a.b"),
                ("bans", "A, B"),
                ("after", "(a + b)"),
                ("if", "a && !b"),
                ("params", "a: u8 = 1"),
            ];
            let (name, text) = rng.choice(texts)?;
            field(draft, part, name)?;
            // A trigger cannot follow an arrow that has no target.
            let targets = part.edge().and_then(|it| it.targets.as_ref());
            if matches!(name, "after" | "if") && targets.is_some_and(|it| it.value.is_empty()) {
                return None;
            }
            let text = if rng.u32(..3) == 0 && !matches!(name, "after" | "if" | "do") {
                ""
            } else {
                text
            };
            // What is no state has a tag or bans only by mistake, and loses the field with its text.
            let is_instant =
                |it: &Node| matches!(it.keyword, "action" | "condition" | "choice" | "join");
            let is_misplaced =
                matches!(name, "tag" | "bans") && part.node().is_some_and(is_instant);
            let expected = (!is_misplaced || !text.is_empty()).then_some(text);
            let (place, edit) = (
                position(part)?,
                Edit::Set {
                    at: Some(part.at()),
                    field: name.to_owned(),
                    text: text.to_owned(),
                },
            );
            case(
                edit,
                vec![part.at()],
                Box::new(move |it: &Draft| {
                    field(it, it.parts()[place], name).as_deref() == expected
                }),
            )
        }
        5 if edge.parent == other.parent && edge.at() != other.at() => {
            let pair = [edge, other].map(|it| words(&it.text(&draft.file)).ok());
            let edit = Edit::Reorder {
                at: edge.at(),
                before: Some(other.at()),
                after: None,
            };
            let is_pair = move |draft: &Draft, two: &[Part]| {
                two.iter()
                    .map(|it| words(&it.text(&draft.file)).ok())
                    .eq(pair.clone())
            };
            case(
                edit,
                vec![edge.at()],
                Box::new(move |it: &Draft| it.parts().windows(2).any(|two| is_pair(it, two))),
            )
        }
        6 if draft.is_machine() && node.is_state() => {
            let edit = Edit::Group {
                at: vec![at],
                name: fresh.clone(),
            };
            let starts = draft
                .children(node.parent)
                .into_iter()
                .filter(|it| it.is_start())
                .map(Part::at);
            let holds = move |it: &Draft| {
                let block = it.node(&fresh).map(Part::at);
                it.node(&name).is_some_and(|it| it.parent == block)
                    && it.children(block).iter().any(|it| it.is_start())
            };
            case(edit, starts.chain([at]).collect(), Box::new(holds))
        }
        7 if node.is_state() => {
            let from = format!("{name}.{fresh}");
            let edit = Edit::Connect {
                from,
                to: "halt".to_owned(),
                into: None,
            };
            let written = format!(".{fresh} -> halt;");
            case(
                edit,
                Vec::new(),
                Box::new(move |it: &Draft| it.file.text.contains(&written)),
            )
        }
        _ => None,
    }
}

/// What must stay byte for byte: all outside the item, and its other statements and comments.
fn bystanders(draft: &Draft, touched: &[At]) -> Vec<String> {
    let (parts, item) = (draft.parts(), range(draft.item.extent));
    let touched: Vec<_> = parts
        .iter()
        .filter(|it| touched.contains(&it.at()))
        .map(|it| it.bytes())
        .collect();
    let is_untouched = |at: usize| !touched.iter().any(|it| it.contains(&at));
    let leaves = parts
        .iter()
        .filter(|it| it.contents().is_none() && is_untouched(it.at()));
    let mut kept: Vec<_> = leaves.map(|it| it.bytes()).collect();
    let gaps = parts
        .windows(2)
        .filter(|two| two[0].parent == two[1].parent && is_untouched(two[0].at()));
    kept.extend(
        gaps.flat_map(|two| comments(&draft.file.text, two[0].bytes().end..two[1].bytes().start)),
    );
    kept.extend([
        0..draft.contents().braces.span().byte_range().start,
        item.end..draft.file.text.len(),
    ]);
    kept.sort_by_key(|it| it.start);
    kept.into_iter()
        .map(|it| draft.text(it).to_owned())
        .collect()
}

/// Each item in a `graph!` of its own, between two small ones, which keeps the files short.
fn each_item(text: &str) -> Vec<String> {
    let index = index(text);
    let [first, last] = ["Before", "After"].map(|name| format!("graph {name}(_: &mut ()) {{}}"));
    let items = index.invocations[0]
        .items
        .iter()
        .filter_map(|it| it.item.as_ref());
    let wrapped = items.map(|item| {
        let (bytes, file) = (range(item.extent), &index.invocations[0].site.file);
        let (newline, indent) = (file.newline_at(0), file.indent_at(bytes.start));
        format!(
            "graph! {{ {first}{newline}{indent}{}{newline}{last} }}",
            &text[bytes]
        )
    });
    wrapped.collect()
}

/// Most edits leave a passing mistake, and the editor draws such an item all the same.
fn assert_is_drawn(text: &str, position: usize) {
    let (index, item) = (
        index(text),
        ItemId {
            invocation: 0,
            position,
        },
    );
    let analyses = Analyses::new(&index);
    if let Some(info) = Describer::new(&analyses, "".as_ref()).info(item) {
        let svg = statescript_view::svg(&statescript::__private::describe(info));
        assert!(svg.contains("start"), "{text}");
    }
}

fn assert_is_undone(versions: &[String]) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut history) = (
        folder.path().join("lib.rs"),
        History::new(folder.path().to_owned()),
    );
    fs::write(&path, &versions[0]).unwrap();
    for pair in versions.windows(2) {
        let (path, before, after) = (path.clone(), Some(pair[0].clone()), Some(pair[1].clone()));
        history
            .perform(
                String::new(),
                vec![Change {
                    path,
                    before,
                    after,
                }],
            )
            .unwrap();
    }
    assert_eq!(fs::read_to_string(&path).ok().as_ref(), versions.last());
    while history.can_undo() {
        history.undo().unwrap();
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), versions[0]);
}

#[test]
fn each_item_is_drawn_whatever_its_mistakes() {
    for text in corpus() {
        for text in each_item(&text) {
            assert_is_drawn(&text, 1);
        }
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

#[test]
fn each_edit_has_its_effect_and_leaves_the_rest_alone() {
    let mut made = 0;
    for (seed, text) in (0..).zip(corpus()) {
        let mut rng = Rng::with_seed(seed);
        let text = if rng.bool() {
            text.replace('\n', "\r\n")
        } else {
            text
        };
        for text in each_item(&text) {
            let mut draft = draft(&text, 1);
            let mut versions = vec![text.clone()];
            for number in 0..EDITS_PER_ITEM {
                let Some(Case {
                    edit,
                    touched,
                    holds,
                }) = random_case(&draft, &mut rng, format!("fresh{number}"))
                else {
                    continue;
                };
                let (before, kept) = (draft.file.text.clone(), bystanders(&draft, &touched));
                if let Err(error) = apply(&mut draft, std::slice::from_ref(&edit)) {
                    panic!("seed {seed}: {edit:?} was refused: {error:#}\n{before}");
                }
                let after = &draft.file.text;
                let rest = kept
                    .iter()
                    .try_fold(&**after, |rest, it| Some(rest.split_once(it)?.1));
                let has_own_line_ends =
                    !before.contains('\r') || !after.replace("\r\n", "").contains(['\r', '\n']);
                assert!(
                    holds(&draft) && rest == Some("") && has_own_line_ends,
                    "seed {seed}: {edit:?}\n{before}\n{after}"
                );
                versions.push(draft.file.text.clone());
                made += 1;
            }
            if rng.u32(..8) == 0 {
                assert_is_drawn(&draft.file.text, 1);
                assert_is_undone(&versions);
            }
        }
        // The lexer keeps every text that it has read.
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    assert!(made > 1500, "only {made} edits were made");
}
