//! Keeps the places that the user has chosen, and finds room for the cards that have none.

use super::level::{COLUMN_GAP, Level, STACK_GAP};
use crate::geometry::{Point, Rect};

/// Placed cards are moved apart only if they would be nearer than this.
const LEAST_GAP: f64 = 6.0;

pub fn apply(level: &mut Level, given: &[Option<Point>]) {
    if given.iter().all(Option::is_none) {
        return;
    }
    let tiles = &mut level.tiles;
    let mut placed: Vec<_> = (0..)
        .zip(given)
        .filter_map(|(tile, place)| Some((tile, (*place)?)))
        .collect();
    placed.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
    let mut taken = Vec::new();
    for (tile, place) in placed {
        let rect = &mut tiles[tile].rect;
        (rect.x, rect.y) = (place.x, place.y);
        sink(rect, &mut taken, LEAST_GAP);
    }
    let mut is_placed: Vec<_> = given.iter().map(Option::is_some).collect();
    for tile in 0..tiles.len() {
        if is_placed[tile] {
            continue;
        }
        let mut sources = tiles.iter().zip(&is_placed).filter(|source| *source.1);
        let source = sources.find(|(source, _)| source.links.iter().any(|link| link.to == tile));
        if let Some(source) = source.map(|(source, _)| source.rect) {
            (tiles[tile].rect.x, tiles[tile].rect.y) = (source.right() + COLUMN_GAP, source.y);
        }
        sink(&mut tiles[tile].rect, &mut taken, STACK_GAP);
        is_placed[tile] = true;
    }
}

/// Moves a rectangle down until it is clear of those that are taken, and joins them.
fn sink(rect: &mut Rect, taken: &mut Vec<Rect>, gap: f64) {
    while let Some(other) = taken.iter().find(|other| other.grown(gap).overlaps(rect)) {
        rect.y = other.bottom() + STACK_GAP + 1.0;
    }
    taken.push(*rect);
}
