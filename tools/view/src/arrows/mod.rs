//! Which rows get an arrow, and the way that each takes.
//!
//! An arrow is shown if one short curve is clear of all cards. A small item's other arrows, and the
//! one way in to a state that would have none, go round the cards. The rest are hidden until their
//! card is selected, and their rows name the target in a pill.

mod curve;
mod detour;
mod span;
mod way;

use crate::card::{Card, Role, lifted};
use detour::Lanes;
use span::Span;
pub use way::Way;

const MAX_FORWARD: f64 = 560.0;
const MAX_OTHERWISE: f64 = 120.0;

/// With more cards than this, a hidden arrow is one curve, whatever it passes behind.
const MAX_CARDS_FOR_HIDDEN_DETOURS: usize = 80;

pub struct Arrow {
    pub card: usize,
    pub row: usize,
    pub target: usize,
    pub way: Way,
    pub is_shown: bool,
}

/// The arrows, in the order of their cards and rows. There are none once `is_abandoned`.
pub fn route(cards: &[Card], is_abandoned: &dyn Fn() -> bool) -> Option<Vec<Arrow>> {
    let (mut arrows, mut lanes) = (Vec::new(), Lanes::default());
    let mut has_way_in = vec![false; cards.len()];
    for (card, source) in cards.iter().enumerate() {
        if is_abandoned() {
            return None;
        }
        for (row, target) in source.rows.iter().map(|row| row.target).enumerate() {
            let has_arrow =
                |&target: &usize| target == card || lifted(cards, card, target).is_some();
            let Some(target) = target.filter(has_arrow) else {
                continue;
            };
            let span = Span::new(cards, card, row, target);
            let limit = if span.is_forward() {
                MAX_FORWARD
            } else {
                MAX_OTHERWISE
            };
            let shown = curve::clear(&span, limit).inspect(|way| lanes.take_for(way, target));
            has_way_in[target] |= shown.is_some() && target != card;
            let is_shown = shown.is_some();
            let way = shown.unwrap_or_else(|| curve::plain(&span));
            arrows.push(Arrow {
                card,
                row,
                target,
                way,
                is_shown,
            });
        }
    }

    let span = |arrow: &Arrow| Span::new(cards, arrow.card, arrow.row, arrow.target);
    let mut shortest_first: Vec<_> = arrows.iter_mut().filter(|arrow| !arrow.is_shown).collect();
    shortest_first.sort_by(|a, b| a.way.reach().total_cmp(&b.way.reach()));
    for arrow in shortest_first {
        if is_abandoned() {
            return None;
        }
        let (source, is_loop) = (&cards[arrow.card], arrow.target == arrow.card);
        // A dot has no row for a pill.
        arrow.is_shown = source.role == Role::Dot;
        if (arrow.is_shown || source.in_small_item || !(is_loop || has_way_in[arrow.target]))
            && let Some(way) = any_clear_way(&span(arrow), &mut lanes)
        {
            (arrow.way, arrow.is_shown) = (way, true);
            has_way_in[arrow.target] |= !is_loop;
        }
    }

    if cards.len() <= MAX_CARDS_FOR_HIDDEN_DETOURS {
        for of_one_card in arrows.chunk_by_mut(|a, b| a.card == b.card) {
            let mut lanes = lanes.clone();
            for arrow in of_one_card.iter_mut().filter(|arrow| !arrow.is_shown) {
                if let Some(way) = any_clear_way(&span(arrow), &mut lanes) {
                    arrow.way = way;
                }
            }
        }
    }
    Some(arrows)
}

fn any_clear_way(span: &Span<'_>, lanes: &mut Lanes) -> Option<Way> {
    let forward = span
        .is_forward()
        .then(|| curve::clear(span, f64::MAX))
        .flatten();
    forward
        .or_else(|| detour::find(span, lanes))
        .or_else(|| curve::clear(span, f64::MAX))
}
