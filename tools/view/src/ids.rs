//! The names by which the page knows things. Those of nodes outlive a change to the source.
//!
//! A node is its path, as in `combat.legs.chase`. A statement is `#3`, and a card that is no node
//! is `@start`, each after the path of the state that it is in.

use crate::Item;

/// The id of a statement of the item that is nested in `owner`, which is empty at the top.
#[must_use]
pub fn statement_id(owner: &str, index: usize) -> String {
    format!("{owner}#{index}")
}

/// The id of each of an item's own nodes.
pub fn node_ids(item: &Item, owner: &str) -> Vec<String> {
    let mut ids = Vec::<String>::with_capacity(item.nodes.len());
    for node in &item.nodes {
        ids.push(match node.parent.map_or(owner, |block| &ids[block]) {
            "" => node.name.clone(),
            outer => format!("{outer}.{}", node.name),
        });
    }
    ids
}
