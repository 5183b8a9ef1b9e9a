//! Sorts a container's children into parts, and each part into columns.

use super::level::{Level, Link};
use crate::card::Role;
use std::collections::VecDeque;

/// A tile, and the link from the column before by which it hangs.
#[derive(Clone, Copy)]
pub struct Slot {
    pub tile: usize,
    pub hung_by: Option<(usize, Link)>,
}

pub type Column = Vec<Slot>;

/// Ways to make parts, with the clearest first. Containers are so unlike in size that columns of
/// them can be mostly empty, so they may begin parts of their own, and the largest may come first.
pub fn plans(level: &Level, is_graph: bool) -> Vec<Vec<Vec<Column>>> {
    let mut plans = vec![parts(level, is_graph, false)];
    if level.tiles.iter().any(|tile| tile.is_container) {
        let apart = parts(level, is_graph, true);
        let height = |part: &Vec<Column>| level.tiles[part[0][0].tile].rect.height;
        let mut by_height = apart.clone();
        by_height[1..].sort_by(|a, b| height(b).total_cmp(&height(a)));
        plans.extend([apart, by_height]);
    }
    plans
}

/// A search from `start`, then from "any state", and then from whatever is left. As each column
/// is in the order of the rows that lead to it, those arrows never cross.
///
/// In a graph a node waits until all that leads to it has a column, so that wires run rightwards.
fn parts(level: &Level, is_graph: bool, sets_containers_apart: bool) -> Vec<Vec<Column>> {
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
    let mut set_apart = VecDeque::new();
    let mut roots = roots.into_iter();
    while let Some(tile) = set_apart.pop_front().or_else(|| roots.next()) {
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
                    if is_placed[link.to] || (is_graph && waits_for[link.to] > 0) {
                        continue;
                    }
                    let follows_dot = tiles[slot.tile].role == Role::Dot;
                    if sets_containers_apart && tiles[link.to].is_container && !follows_dot {
                        set_apart.push_back(link.to);
                    } else {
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
