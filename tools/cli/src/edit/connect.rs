//! Adds a wire or a rule.

use super::draft::Draft;
use super::fields::fields;
use super::parts::{At, Part};
use super::placing::{self, Kin};
use super::set::set;
use super::snippet::words;
use crate::source::range;
use anyhow::{Result, ensure};

/// What a rule waits for until its author says otherwise, since it must wait for something.
const TRIGGER: &str = " after 1s";

/// `into` is the block whose `start` or `_` is meant.
pub fn connect(draft: &mut Draft, from: &str, to: &str, into: Option<At>) -> Result<()> {
    let (source, target) = (draft.node(head(from)), draft.node(head(to)));
    ensure!(
        source.is_some() || matches!(head(from), "start" | "_"),
        "there is no node `{from}`"
    );
    ensure!(
        target.is_some() || head(to) == "halt",
        "there is no node `{to}`"
    );
    let (from, to) = (spelt(from, source), spelt(to, target));
    let around_target = target.and_then(|it| it.parent);
    let block = match source {
        Some(source) => source.parent.filter(|_| source.parent == around_target),
        None if from == "start" => into.or(around_target),
        None => into,
    };
    let field = |part: Part, name: &str| {
        let mut all = fields(&draft.file, &draft.item, Some(part)).into_iter();
        all.find(|it| it.0 == name)
            .map(|it| it.1)
            .unwrap_or_default()
    };
    let mut kin = draft.children(block);
    kin.retain(|&it| {
        it.edge().is_some_and(|it| it.defer.is_none())
            && words(&field(it, "from")).ok() == words(&from).ok()
    });
    let is_plain = |it: &&Part| {
        !it.has_attribute("cfg")
            && ["in", "if", "do"]
                .iter()
                .all(|name| field(**it, name).is_empty())
    };
    let plain = kin.iter().rfind(is_plain).copied();

    let needs_trigger = draft.is_machine()
        && (from == "_" || (source.is_some_and(Part::is_state) && !from.contains('.')));
    match plain {
        Some(wire) if !draft.is_machine() => {
            let targets = wire.targets();
            let is_there = targets.iter().any(|it| draft.text(range(it.extent)) == to);
            ensure!(!is_there, "`{from}` is connected to `{to}` already");
            let gap = if targets.is_empty() { "" } else { ", " };
            set(
                draft,
                Some(wire.at()),
                "to",
                &format!("{}{gap}{to}", field(wire, "to")),
            )
        }
        // A second rule that always holds could never be taken, so the first is led elsewhere.
        Some(rule) if !needs_trigger && source.is_none_or(|_| from.contains('.')) => {
            set(draft, Some(rule.at()), "to", &to)
        }
        _ => {
            let count = draft.parts().len();
            let text = format!(
                "{from} -> {to}{};",
                if needs_trigger { TRIGGER } else { "" }
            );
            let first_edge = draft
                .children(block)
                .into_iter()
                .find(|it| it.edge().is_some());
            let splice = match (kin.last(), first_edge) {
                (Some(last), _) => Some(placing::after(draft, *last, &text, false)?),
                (None, Some(first)) if from == "start" => {
                    Some(placing::before(draft, first, &text, false)?)
                }
                _ => None,
            };
            match splice {
                Some(splice) => draft.splice(vec![splice])?,
                None => placing::insert(draft, block, &text, Kin::Edge)?,
            }
            ensure!(
                draft.parts().len() == count + 1,
                "`{text}` is not one statement"
            );
            Ok(())
        }
    }
}

/// The node's name in `name.port(args)`.
fn head(end: &str) -> &str {
    end.split(['.', '(', '[', ' ']).next().unwrap_or_default()
}

/// With the name as it is declared, which may need `r#`.
fn spelt(end: &str, node: Option<Part>) -> String {
    match node.and_then(Part::node) {
        Some(node) => format!("{}{}", node.name, &end[head(end).len()..]),
        None => end.to_owned(),
    }
}
