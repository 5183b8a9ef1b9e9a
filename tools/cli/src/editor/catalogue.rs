//! The items and files that the page may name. It knows them by ids, and never sends a path.

use super::refusal::Refusal;
use crate::index::{Definition, Index, ItemId, Site};
use anyhow::Result;
use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Entry<'a> {
    /// It stays the same while the item keeps its name and its file.
    pub id: String,
    pub item: ItemId,
    pub definition: &'a Definition,
}

pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The selected items, and then the others that could be nested in them.
pub fn entries(index: &Index) -> Vec<Entry<'_>> {
    let selected = index.items();
    let others = index
        .all_items()
        .filter(|(it, _)| !index.crate_of(&it.site).is_selected);
    let mut namesakes = std::collections::HashMap::<_, usize>::new();
    let entries = selected
        .into_iter()
        .chain(others)
        .map(|(definition, item)| {
            let name = (&definition.site.file.path, &definition.name);
            let ordinal = namesakes.entry(name).and_modify(|it| *it += 1).or_default();
            let id = digest((name, *ordinal));
            Entry {
                id,
                item,
                definition,
            }
        });
    entries.collect()
}

pub fn id_of(index: &Index, item: ItemId) -> Option<String> {
    let place = |it: ItemId| {
        let invocation = &index.invocations[it.invocation];
        (&invocation.site.file.path, invocation.start, it.position)
    };
    entries(index)
        .into_iter()
        .find(|it| place(it.item) == place(item))
        .map(|it| it.id)
}

pub fn find<'a>(index: &'a Index, id: &str) -> Result<Entry<'a>> {
    let entry = entries(index).into_iter().find(|entry| entry.id == id);
    Ok(entry.ok_or_else(|| match index.unreadable.first() {
        Some(problem) => Refusal::missing(problem.to_string()),
        None => Refusal::missing("the item is no longer in its file, or its header cannot be read"),
    })?)
}

/// The files of the selected crates, with their ids.
pub fn files(index: &Index) -> Vec<(String, &Site)> {
    let files = index.selected(index.roots.iter(), |site| (site, 0));
    files
        .into_iter()
        .map(|site| (digest(&site.file.path), site))
        .collect()
}
