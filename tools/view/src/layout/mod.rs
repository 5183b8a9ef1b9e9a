//! Gives each card its size and its place, innermost containers first.
//!
//! A container's children fall into parts of columns (`columns`). Long parts are folded into bands
//! (`band`), and those are packed (`pack`). Cards that the user has placed stay put (`given`).

mod band;
mod columns;
mod given;
mod level;
mod pack;

use crate::card::{Card, ROOT, Role, lifted, lineage};
use crate::geometry::{Rect, point};
use level::{Level, Link, Tile};
use pack::Window;

/// Around all that a container holds. Arrows go round cards through it.
const INSET: f64 = 28.0;
const BELOW_HEADER: f64 = 14.0;

/// The canvas in a browser of 1,280 × 800, at a zoom at which rows can be read.
const WINDOW: Window = Window(1200.0, 850.0);

/// Which shape suits a container depends on its neighbours, so an item is laid out with each.
const INNER_WINDOWS: [Window; 4] = [
    Window(1300.0, 900.0),
    Window(1100.0, 1400.0),
    Window(1700.0, 700.0),
    Window(850.0, 1400.0),
];
const MAX_CARDS_TO_TRY_ALL: usize = 200;

/// A row, and the siblings that hold its two ends.
struct Crossing {
    card: usize,
    row: usize,
    target: usize,
    siblings: (usize, usize),
}

pub fn arrange(cards: &mut [Card]) {
    let mut crossings: Vec<_> = cards.iter().map(|_| Vec::new()).collect();
    for (card, source) in cards.iter().enumerate() {
        for (row, target) in source.rows.iter().map(|row| row.target).enumerate() {
            let Some(target) = target else { continue };
            if let Some(siblings) = lifted(cards, card, target) {
                let crossing = Crossing {
                    card,
                    row,
                    target,
                    siblings,
                };
                crossings[cards[siblings.0].parent].push(crossing);
            }
        }
    }
    let has_choice =
        cards.len() <= MAX_CARDS_TO_TRY_ALL && cards.iter().skip(1).any(Card::is_container);
    let mut best = (0.0, INNER_WINDOWS[0]);
    for window in INNER_WINDOWS.into_iter().filter(|_| has_choice) {
        place_all(cards, &crossings, window);
        let zoom = WINDOW.zoom((cards[ROOT].rect.width, cards[ROOT].rect.height));
        if zoom > best.0 {
            best = (zoom, window);
        }
    }
    place_all(cards, &crossings, best.1);
}

fn place_all(cards: &mut [Card], crossings: &[Vec<Crossing>], inner_window: Window) {
    for card in (0..cards.len()).rev() {
        cards[card].rect = Rect::default();
        let (width, height) = if card != ROOT && !cards[card].is_container() {
            cards[card].own_size()
        } else if cards[card].is_parallel {
            stack_regions(cards, card)
        } else {
            fill(
                cards,
                card,
                &crossings[card],
                if card == ROOT { WINDOW } else { inner_window },
            )
        };
        (cards[card].rect.width, cards[card].rect.height) = (width, height);
    }
    // Until now, each was measured from its parent's corner.
    for card in 1..cards.len() {
        let parent = &cards[cards[card].parent];
        let (outer, is_region) = (
            parent.rect,
            parent.is_parallel && cards[card].is_container(),
        );
        let rect = &mut cards[card].rect;
        (rect.x, rect.y) = (rect.x + outer.x, rect.y + outer.y);
        if is_region {
            rect.width = outer.width;
        }
    }
}

fn stack_regions(cards: &mut [Card], block: usize) -> (f64, f64) {
    let (mut width, mut y) = cards[block].header_size();
    for child in cards[block].children.clone() {
        let inset = if cards[child].is_container() {
            0.0
        } else {
            INSET
        };
        let rect = &mut cards[child].rect;
        (rect.x, rect.y) = (inset, y + inset / 2.0);
        y += rect.height + inset;
        width = width.max(rect.width + 2.0 * inset);
    }
    (width, y)
}

/// Places a container's children, and gives its size.
fn fill(
    cards: &mut [Card],
    container: usize,
    crossings: &[Crossing],
    window: Window,
) -> (f64, f64) {
    let children = cards[container].children.clone();
    let mut level = level_of(cards, &children, crossings);
    let plans = columns::plans(&level, cards[container].holds_graph);
    let given: Vec<_> = children
        .iter()
        .map(|&child| cards[child].given_place)
        .collect();
    pack::place(&mut level, &plans, window);
    given::apply(&mut level, &given);

    let (header_width, top) = match container {
        ROOT => (0.0, INSET),
        _ => {
            let (width, height) = cards[container].header_size();
            (width, height + BELOW_HEADER)
        }
    };
    let rects = level.tiles.iter().map(|tile| tile.rect);
    let all = rects.reduce(|a, b| a.union(&b)).unwrap_or_default();
    for (&child, tile) in children.iter().zip(&level.tiles) {
        cards[child].place = point(tile.rect.x, tile.rect.y);
        cards[child].rect = tile.rect;
        cards[child].rect.x += INSET - all.x;
        cards[child].rect.y += top - all.y;
    }
    (
        (all.width + 2.0 * INSET).max(header_width),
        top + all.height + INSET,
    )
}

fn level_of(cards: &[Card], children: &[usize], crossings: &[Crossing]) -> Level {
    let tile = |&child: &usize| Tile {
        rect: cards[child].rect,
        role: cards[child].role,
        stretches: !cards[child].is_container()
            && !matches!(cards[child].role, Role::Dot | Role::Halt),
        is_container: cards[child].is_container(),
        links: Vec::new(),
    };
    let mut tiles: Vec<_> = children.iter().map(tile).collect();
    let tile_of = |card: usize| children.partition_point(|&child| child < card);
    let depth_in = |card: usize, outer: usize| -> f64 {
        let inner = lineage(cards, card).take_while(|&card| card != outer);
        inner.map(|card| cards[card].rect.y).sum()
    };
    for &Crossing {
        card,
        row,
        target,
        siblings: (from, to),
    } in crossings
    {
        tiles[tile_of(from)].links.push(Link {
            to: tile_of(to),
            leaves: depth_in(card, from) + leaves(&cards[card], row),
            arrives: depth_in(target, to) + cards[target].entry(),
            is_abort: cards[card].rows[row].arrow_kind == "abort",
        });
    }
    for tile in &mut tiles {
        tile.links.sort_by(|a, b| a.leaves.total_cmp(&b.leaves));
    }
    Level { tiles }
}

/// As if the first row were level with the title, or a chain would sink with each card.
fn leaves(card: &Card, row: usize) -> f64 {
    match card.role {
        Role::Dot => card.row_middle(row),
        _ => card.row_middle(row) - card.row_middle(0) + card.entry(),
    }
}
