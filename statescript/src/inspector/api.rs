//! The JSON about instances that the page polls for. `page/types.d.ts` has its shapes.

use super::journal::{Active, Change, Entry, Instance, Since, Time};
use super::registry::Registry;
use super::scene::{jump_key, statement_key};
use crate::trace::{Cause, Event};
use crate::{Info, NodePath};
use serde_json::{Value, json};
use std::format;
use std::prelude::rust_2024::*;
use std::time::{Duration, Instant};

/// The most instances in one answer. A search finds the others.
const LIST_LENGTH: usize = 200;

/// The instances that have every word of `search` in their name or their item's name.
pub fn list(registry: &mut Registry, search: &str) -> Value {
    let lowercase = search.to_lowercase();
    let mut total = 0;
    let mut matches: Vec<_> = registry
        .instances()
        .inspect(|_| total += 1)
        .filter(|(_, instance)| is_match(instance, &lowercase))
        .collect();
    matches.sort_by_key(|(_, instance)| instance.name != search);
    let shown = matches.iter().take(LIST_LENGTH);
    let shown: Vec<_> = shown.map(|(id, instance)| summary(*id, instance)).collect();
    json!({ "total": total, "matches": matches.len(), "instances": shown })
}

fn is_match(instance: &Instance, search: &str) -> bool {
    search.split_whitespace().all(|word| {
        instance.name.to_lowercase().contains(word) || {
            let item = instance.read().item;
            item.is_some_and(|item| item.name().to_lowercase().contains(word))
        }
    })
}

fn summary(id: u64, instance: &Instance) -> Value {
    let (item, status, active) = {
        let journal = instance.read();
        (journal.item, journal.status, journal.active.clone())
    };
    let states = active.iter().map(|active| active.state);
    let outermost = states.filter(|state| state.parent().is_none());
    json!({
        "id": id,
        "name": instance.name,
        "item": item.map(Info::name),
        "status": format!("{status:?}"),
        "states": outermost.map(|state| state.node().name()).collect::<Vec<_>>(),
    })
}

/// What is active in an instance, and its entries from number `first` on.
pub fn watch(registry: &mut Registry, id: u64, first: u64) -> Option<Value> {
    let instance = registry.instance(id)?;
    let journal = instance.watch(Instant::now());
    let (item, status, active) = (journal.item, journal.status, journal.active.clone());
    let ((entries, lost), next) = (journal.log.starting_at(first), journal.log.next_number());
    drop(journal);
    Some(json!({
        "item": item.map(|item| registry.id_of(item)),
        "status": format!("{status:?}"),
        "now": seconds(instance.now()),
        "active": active.iter().map(active_state).collect::<Vec<_>>(),
        "entries": entries.iter().map(entry).collect::<Vec<_>>(),
        "lost": lost,
        "next": next,
    }))
}

fn seconds(time: Time) -> f64 {
    Duration::from_nanos(time).as_secs_f64()
}

fn active_state(active: &Active) -> Value {
    let (Since::Entered(time) | Since::Found(time)) = active.since;
    json!({
        "node": active.state.position(),
        "path": active.state.nodes().map(|node| node.name()).collect::<Vec<_>>(),
        "since": seconds(time),
        "exact": matches!(active.since, Since::Entered(_)),
    })
}

fn entry(entry: &Entry) -> Value {
    let of_state = |kind: &str, state: NodePath, reason: &str| {
        json!({
            "kind": kind,
            "text": state.to_string(),
            "reason": reason,
            "node": state.position(),
            "before": entry.before.map(|since| active_state(&Active { state, since })),
        })
    };
    let inside = |owner: Option<NodePath>| owner.map(|owner| format!("{owner}: "));
    let mut value = match entry.change {
        Change::Found(state) => of_state("found", state, "entered in an untraced call, or loaded"),
        Change::Missing(state) => of_state("missing", state, "left in an untraced call, or loaded"),
        Change::Traced(Event::Enter(state)) => of_state("enter", state, ""),
        Change::Traced(Event::Exit(state, reason)) => {
            of_state("exit", state, &format!("{reason:?}"))
        }
        Change::Traced(event @ (Event::PoolFull(_) | Event::StepLimit(_))) => {
            json!({ "kind": "warning", "text": event.to_string(), "reason": "" })
        }
        Change::Traced(Event::Wire(firing)) => json!({
            "kind": "wire",
            "text": inside(firing.within()).unwrap_or_default() + &firing.wire().to_string(),
            "reason": "",
            "statement": statement_key(firing.level, firing.wire().index()),
        }),
        Change::Traced(Event::Transition(transition)) => {
            let (from, to) = transition.ends();
            let owner = inside(transition.within()).unwrap_or_default();
            json!({
                "kind": "transition",
                "text": format!("{owner}{from} -> {to}"),
                "reason": transition.cause().to_string(),
                "from": transition.from().map(NodePath::position),
                "statement": match transition.cause() {
                    Cause::Rule(rule) => Some(statement_key(transition.level, rule.index())),
                    Cause::Jump(jump) => Some(jump_key(transition.level, jump)),
                    Cause::Switch | Cause::Stop | Cause::Replica => None,
                },
            })
        }
    };
    value["time"] = seconds(entry.time).into();
    value["call"] = entry.call.to_string().into();
    value
}
