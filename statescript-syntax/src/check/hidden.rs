//! Rules that can never be taken: repeated ones, and those behind an unguarded one.

use crate::diagnostic::Diagnostics;
use crate::ir::{
    Certainty, Code, Delay, Destination, Item, Machine, NodeId, Origin, OwnPort, Rule,
};
use crate::names::plain;
use std::collections::HashMap;

/// Where a rule is tried.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    /// Of a block, or of the machine.
    Start(Option<NodeId>),
    /// A state or a choice.
    Node(NodeId),
    EveryState(Option<NodeId>),
    Exit(NodeId, String),
}

/// The unguarded rules so far, by the text of their `on` pattern and their place.
#[derive(Default)]
struct Unguarded<'a>(HashMap<Option<String>, HashMap<Place, Vec<&'a Rule>>>);

pub fn check(item: &Item, machine: &Machine, errors: &mut Diagnostics) {
    let mut unguarded = Unguarded::default();
    let mut written = HashMap::new();
    for rule in &machine.rules {
        let pattern = rule.on.as_ref().map(pattern_text);
        let places = places(rule);
        let identity = (places.clone(), pattern.clone(), remainder_text(rule));
        if let Some(&first) = written.get(&identity) {
            errors.duplicate(
                format_args!("rule `{}`", outline(item, rule)),
                first,
                rule.span,
                "remove one of them",
            );
            continue;
        }
        written.insert(identity, rule.span);
        if let Some(earlier) = unguarded.hiding(item, rule, &places, pattern.as_deref()) {
            let help = "rules are tried in written order: move this one up, or give the earlier one an `if` guard";
            errors.report(
                rule.span,
                format_args!(
                    "the rule `{}` is never taken: an earlier one hides it",
                    outline(item, rule)
                ),
                help,
            );
            errors.note(
                earlier.span,
                format_args!(
                    "the earlier rule is `{}`, which has no guard",
                    outline(item, earlier)
                ),
            );
        } else if !rule.is_guarded() && rule.defer.is_none() {
            let by_place = unguarded.0.entry(pattern).or_default();
            for place in places {
                by_place.entry(place).or_default().push(rule);
            }
        }
    }
}

impl<'a> Unguarded<'a> {
    /// One of the earlier rules, if they hide `rule` in all of its places.
    fn hiding(
        &self,
        item: &Item,
        rule: &Rule,
        places: &[Place],
        pattern: Option<&str>,
    ) -> Option<&'a Rule> {
        let same = self.0.get(&pattern.map(str::to_owned));
        let catch_all = pattern.and_then(|_| self.0.get(&Some("_".to_owned())));
        let hidden_at = |place: &Place| {
            let own = first_at([same, catch_all], place, &|earlier| {
                is_due_no_later(earlier, rule)
            });
            match *place {
                Place::Node(state) if own.is_none() && item.nodes[state].is_state() => {
                    let hides = |earlier: &Rule| {
                        wins_in(item, earlier, rule, state) && is_due_no_later(earlier, rule)
                    };
                    first_at(
                        [same, catch_all],
                        &Place::EveryState(item.nodes[state].parent),
                        &hides,
                    )
                }
                _ => own,
            }
        };
        let sources: Vec<_>;
        let places = match &rule.from {
            Origin::Any { .. } => {
                sources = rule.sources(item).into_iter().map(Place::Node).collect();
                &sources
            }
            _ => places,
        };
        let (first, others) = places.split_first()?;
        hidden_at(first).filter(|_| others.iter().all(|place| hidden_at(place).is_some()))
    }
}

/// The first of the tables' rules at `place` that `hides` accepts.
fn first_at<'a>(
    tables: [Option<&HashMap<Place, Vec<&'a Rule>>>; 2],
    place: &Place,
    hides: &dyn Fn(&Rule) -> bool,
) -> Option<&'a Rule> {
    (tables.iter()).find_map(|table| {
        (*table)?
            .get(place)?
            .iter()
            .copied()
            .find(|rule| hides(rule))
    })
}

/// Whether the `_` rule `earlier` keeps `later` from being tried in `state`.
fn wins_in(item: &Item, earlier: &Rule, later: &Rule, state: NodeId) -> bool {
    let is_excepted = matches!(&earlier.from, Origin::Any { except } if except.contains(&state));
    !is_excepted && (later.is_from_any() || earlier.idles_in(item, state) == Certainty::Never)
}

fn is_due_no_later(earlier: &Rule, later: &Rule) -> bool {
    match (&earlier.after, &later.after) {
        (None | Some(Delay::Literal { nanos: 0, .. }), _) => true,
        (Some(Delay::Literal { nanos: first, .. }), Some(Delay::Literal { nanos: second, .. })) => {
            first <= second
        }
        (Some(Delay::Expr(first)), Some(Delay::Expr(second))) => {
            first.to_string() == second.to_string()
        }
        _ => false,
    }
}

/// `a | b -> c`: enough of a rule to name it by.
fn outline(item: &Item, rule: &Rule) -> String {
    let name = |node: &NodeId| plain(&item.nodes[*node].name);
    let from = match &rule.from {
        Origin::Start => "start".to_owned(),
        Origin::States(states) => states.iter().map(name).collect::<Vec<_>>().join(" | "),
        Origin::Any { .. } => "_".to_owned(),
        Origin::Choice(choice) => name(choice),
        Origin::Exit(state, exit) => format!("{}.{}", name(state), exit_text(exit)),
    };
    match &rule.to {
        Some(Destination::Node(_) | Destination::Several(_)) => {
            let targets: Vec<_> = rule.targets().iter().map(|to| name(&to.node)).collect();
            format!("{from} -> {}", targets.join(" & "))
        }
        Some(Destination::Halt(_)) => format!("{from} -> halt"),
        None if rule.defer.is_some() => format!("defer {from} on .."),
        None => format!("{from} on .."),
    }
}

fn exit_text(exit: &OwnPort) -> String {
    match exit {
        OwnPort::Named(name, _) => plain(name),
        OwnPort::Index(index, _) => index.to_string(),
        OwnPort::OtherExits(_) => "_".to_owned(),
    }
}

fn places(rule: &Rule) -> Vec<Place> {
    match &rule.from {
        Origin::Start => vec![Place::Start(rule.written_in)],
        Origin::States(states) => states.iter().copied().map(Place::Node).collect(),
        Origin::Choice(choice) => vec![Place::Node(*choice)],
        Origin::Any { .. } => vec![Place::EveryState(rule.written_in)],
        Origin::Exit(state, exit) => vec![Place::Exit(*state, exit_text(exit))],
    }
}

/// The pattern's text, which is `_` for a lone binding too.
fn pattern_text(pattern: &Code) -> String {
    let text = pattern.to_string();
    let is_binding = text.starts_with(|first: char| first.is_lowercase() || first == '_')
        && text
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_')
        && text != "true"
        && text != "false";
    if is_binding { "_".to_owned() } else { text }
}

/// All that tells a rule from another with the same places and pattern, except for its block.
fn remainder_text(rule: &Rule) -> Vec<String> {
    let mut parts = Vec::new();
    match &rule.from {
        Origin::Any { except } => parts.push(format!("except {except:?}")),
        Origin::Exit(_, OwnPort::Named(_, Some(payload))) => parts.push(payload.to_string()),
        _ => {}
    }
    match &rule.to {
        Some(Destination::Node(_) | Destination::Several(_)) => {
            for entry in rule.targets() {
                parts.push(format!("{} {:?}", entry.node, entry.resume));
                parts.extend(entry.args.iter().map(Code::to_string));
            }
        }
        Some(Destination::Halt(halt)) => {
            parts.push(format!("halt {}", halt.value.clone().unwrap_or_default()))
        }
        None => {}
    }
    parts.extend(rule.after.as_ref().map(|delay| match delay {
        Delay::Literal { nanos, .. } => format!("after {nanos}"),
        Delay::Expr(delay) => format!("after ({delay})"),
    }));
    parts.extend(rule.defer.as_ref().map(|_| "defer".to_owned()));
    parts.extend(
        rule.tests
            .iter()
            .map(|test| format!("in {} {}", test.is_negated, test.state)),
    );
    let keyword = if rule.is_sustained { "while" } else { "if" };
    parts.extend(
        rule.guard
            .as_ref()
            .map(|guard| format!("{keyword} {guard}")),
    );
    parts
}
