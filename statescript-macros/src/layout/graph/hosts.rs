//! Finding rooms of different types that are never in use together.
//!
//! Only rustc knows which types are built in, so this offers it candidates. Those of a set that turn
//! out to be built in share one room, and the others keep their own.

use crate::analysis::Sharing;
use crate::ir::NodeId;

#[derive(Clone)]
pub struct Room {
    pub store: usize,
    pub place: usize,
    pub states: Vec<NodeId>,
}

/// Sets of two or more of the rooms, which are given by store. No store gives more than one.
pub fn find(sharing: &Sharing, by_store: &[Vec<Room>]) -> Vec<Vec<Room>> {
    let mut left: Vec<&[Room]> = by_store.iter().map(Vec::as_slice).collect();
    let mut sets = Vec::new();
    while !left.is_empty() {
        let firsts = left.remove(0).iter();
        let largest = firsts
            .map(|first| gather(sharing, first, &left))
            .max_by_key(Vec::len);
        if let Some(set) = largest.filter(|set| set.len() > 1) {
            let is_taken = |room: &Room| set.iter().any(|taken| taken.store == room.store);
            left.retain(|rooms| !rooms.iter().any(is_taken));
            sets.push(set);
        }
    }
    sets
}

/// `first`, and from each of the other stores a room that excludes all those before it, if it has one.
fn gather(sharing: &Sharing, first: &Room, others: &[&[Room]]) -> Vec<Room> {
    let mut set = vec![first.clone()];
    for rooms in others {
        let fits = |room: &&Room| {
            let is_counted =
                |node| (set.iter().chain([*room])).any(|room| room.states.contains(&node));
            sharing.allot(is_counted).1 == 1
        };
        let found = rooms.iter().find(fits).cloned();
        set.extend(found);
    }
    set
}
