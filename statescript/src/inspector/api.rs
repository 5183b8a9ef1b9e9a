//! The JSON about instances that the page polls for. Its `types.d.ts` has the shapes.

use super::entries::{self, seconds};
use super::journal::{Active, Instance};
use super::registry::Registry;
use crate::Info;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::format;
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::time::Instant;

/// The most instances in one answer. A search finds the others.
const LIST_LENGTH: usize = 200;

/// The instances that have every word of `search` in their name or their item's name.
pub fn list(registry: &mut Registry, search: &str) -> Value {
    let lowercase = search.to_lowercase();
    let found = registry
        .instances()
        .filter(|(_, instance)| is_match(instance, &lowercase));
    let mut matches: Vec<_> = found
        .map(|(id, instance)| (id, Arc::clone(instance)))
        .collect();
    matches.sort_by_key(|(_, instance)| instance.name != search);
    let shown = &matches[..matches.len().min(LIST_LENGTH)];

    let mut uses: HashMap<_, _> = shown.iter().map(|(_, it)| (it.name.as_str(), 0)).collect();
    let mut total = 0;
    for (_, instance) in registry.instances() {
        total += 1;
        if let Some(count) = uses.get_mut(instance.name.as_str()) {
            *count += 1;
        }
    }
    let shown = shown
        .iter()
        .map(|(id, instance)| summary(registry, *id, instance, uses[instance.name.as_str()] > 1));
    json!({ "total": total, "matches": matches.len(), "instances": shown.collect::<Value>() })
}

fn is_match(instance: &Instance, search: &str) -> bool {
    search.split_whitespace().all(|word| {
        instance.name.to_lowercase().contains(word) || {
            let item = instance.read().item;
            item.is_some_and(|item| item.name().to_lowercase().contains(word))
        }
    })
}

fn summary(registry: &mut Registry, id: u64, instance: &Instance, shares_name: bool) -> Value {
    let (item, status, active) = {
        let journal = instance.read();
        (journal.item, journal.status, journal.active.clone())
    };
    // The innermost of the item's own states, without those of nested items.
    let is_own = |active: &&Active| item.is_some_and(|item| item.is(active.state.node().item()));
    let own = active
        .iter()
        .filter(is_own)
        .map(|active| active.state.node());
    let mut leaves: Vec<_> = own
        .filter(|node| node.children().next().is_none())
        .collect();
    leaves.sort_by_key(|node| node.index());
    leaves.dedup();
    json!({
        "id": id,
        "serial": registry.serial(id),
        "name": instance.name,
        "sharesName": shares_name,
        "item": item.map(Info::name),
        "itemId": item.map(|item| registry.id_of(item)),
        "status": format!("{status:?}"),
        "states": leaves.iter().map(|node| node.name()).collect::<Value>(),
    })
}

/// What is active in an instance, and its entries from number `first` on.
pub fn watch(registry: &mut Registry, id: u64, first: u64) -> Option<Value> {
    let instance = registry.instance(id)?;
    // Asked first, so that an instance that is said to be gone has no more entries to come.
    let is_gone = instance.is_gone();
    let journal = instance.watch(Instant::now(), first);
    let (item, status) = (journal.item, journal.status);
    let (active, causes) = (journal.active.clone(), journal.causes.clone());
    let ((entries, lost), next) = (journal.log.starting_at(first), journal.log.next_number());
    drop(journal);

    let is_namesake = |(other, it): (u64, &Arc<Instance>)| other != id && it.name == instance.name;
    let writer = entries::Writer { item };
    Some(json!({
        "item": item.map(|item| registry.id_of(item)),
        "itemName": item.map(Info::name),
        "status": format!("{status:?}"),
        "isGone": is_gone,
        "sharesName": registry.instances().any(is_namesake),
        "now": seconds(instance.now()),
        "active": active.iter().map(|active| writer.active(active)).collect::<Value>(),
        "causes": causes.iter().map(|cause| writer.cause(cause)).collect::<Value>(),
        "entries": entries.iter().map(|entry| writer.entry(entry)).collect::<Value>(),
        "lost": lost,
        "next": next,
    }))
}
