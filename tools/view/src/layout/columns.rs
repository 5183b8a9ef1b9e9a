//! Sorts a container's children into parts, and each part into columns.

use super::level::{Level, Link};
use crate::card::Role;

/// A tile, and the link from the column before by which it hangs.
#[derive(Clone, Copy)]
pub struct Slot {
    pub tile: usize,
    pub hung_by: Option<(usize, Link)>,
}

pub type Column = Vec<Slot>;

/// A search from `start`, then from "any state", and then from whatever is left. As each column
/// is in the order of the rows that lead to it, those arrows never cross.
///
/// In a graph a node waits until all that leads to it has a column, so that wires run rightwards.
pub fn parts(level: &Level, is_graph: bool) -> Vec<Vec<Column>> {
    let tiles = &level.tiles;
    let counts = |link: &&Link| !(is_graph && link.is_abort);
    let mut waits_for = vec![0_usize; tiles.len()];
    for link in tiles.iter().flat_map(|tile| &tile.links).filter(counts) {
        waits_for[link.to] += 1;
    }
    let mut roots: Vec<_> = (0..tiles.len()).collect();
    roots.sort_by_key(|&tile| match tiles[tile].role {
        Role::Start | Role::Dot => 0,
        Role::Any => 1,
        Role::Jumps => 2,
        Role::Node if waits_for[tile] == 0 => 3,
        Role::Node | Role::Halt => 4,
    });

    let mut is_placed = vec![false; tiles.len()];
    let mut parts = Vec::new();
    for tile in roots {
        if std::mem::replace(&mut is_placed[tile], true) {
            continue;
        }
        let (mut part, mut column) = (
            Vec::new(),
            vec![Slot {
                tile,
                hung_by: None,
            }],
        );
        while !column.is_empty() {
            let mut next = Vec::new();
            for slot in &column {
                for &link in tiles[slot.tile].links.iter().filter(counts) {
                    waits_for[link.to] -= 1;
                    if !is_placed[link.to] && (!is_graph || waits_for[link.to] == 0) {
                        is_placed[link.to] = true;
                        let hung_by = Some((slot.tile, link));
                        next.push(Slot {
                            tile: link.to,
                            hung_by,
                        });
                    }
                }
            }
            part.push(std::mem::replace(&mut column, next));
        }
        parts.push(part);
    }
    parts
}
