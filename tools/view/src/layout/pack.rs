//! Folds parts into bands, and packs those at the width that can be shown largest.

use super::band;
use super::columns::Column;
use super::level::{COLUMN_GAP, Level};
use crate::geometry::Rect;

/// Room for the arrows from the end of one band to the start of the next.
const BAND_GAP: f64 = 40.0;

/// A fold, or a container that is set apart, costs clarity. A layout that has one must be shown
/// this much larger to be taken.
const WORTH_FOLDING: f64 = 1.2;
const WORTH_SETTING_APART: f64 = 1.1;

/// Each width that is tried is this share of the one before.
const NARROWING: f64 = 0.93;
const NARROWEST: f64 = 450.0;

/// A band is tried beside this many of those before it.
const MAX_NEIGHBOURS: usize = 8;

/// The width and the height in which a layout would be shown as large as it need be.
#[derive(Clone, Copy)]
pub struct Window(pub f64, pub f64);

impl Window {
    pub fn zoom(self, (width, height): (f64, f64)) -> f64 {
        (self.0 / width).min(self.1 / height).min(1.0)
    }
}

/// `plans` are ways to sort the tiles into parts, with the clearest first.
pub fn place(level: &mut Level, plans: &[Vec<Vec<Column>>], window: Window) {
    let mut best = (0.0, 0, 0.0);
    for (plan, parts) in plans.iter().enumerate() {
        let widths = parts.iter().map(|part| width_of(level, part));
        let (widest, total) = widths.fold((0.0_f64, 0.0), |(widest, total), width| {
            (widest.max(width), total + width + COLUMN_GAP)
        });
        let narrower = std::iter::successors(Some(total), |limit| Some(limit * NARROWING));
        for limit in [widest]
            .into_iter()
            .chain(narrower.take_while(|&limit| limit > NARROWEST))
        {
            let is_folded = limit < widest;
            let handicap = if is_folded { WORTH_FOLDING } else { 1.0 }
                * if plan > 0 { WORTH_SETTING_APART } else { 1.0 };
            let could_be_better = window.zoom((limit * NARROWING, 1.0)) / handicap > best.0;
            if could_be_better {
                let size = pack(level, parts, limit);
                if window.zoom(size) / handicap > best.0 {
                    best = (window.zoom(size) / handicap, plan, limit);
                } else if is_folded && window.1 / size.1 < best.0 {
                    // It only gets taller from here.
                    break;
                }
            }
        }
    }
    pack(level, &plans[best.1], best.2);
}

fn width_of(level: &Level, columns: &[Column]) -> f64 {
    let extents = columns.iter().map(|column| band::extent(level, column));
    let (width, last_gap) = extents.fold((0.0, 0.0), |(sum, _), (width, gap)| {
        (sum + width + gap, gap)
    });
    width - last_gap
}

/// Cuts a part into bands that are no wider than `limit`. Its root is never left alone.
fn fold<'a>(level: &Level, part: &'a [Column], limit: f64) -> Vec<&'a [Column]> {
    let (mut bands, mut start, mut x) = (Vec::new(), 0, 0.0);
    for (index, column) in part.iter().enumerate() {
        let (width, gap) = band::extent(level, column);
        if x + width > limit && index > start.max(1) {
            bands.push(&part[start..index]);
            (start, x) = (index, 0.0);
        }
        x += width + gap;
    }
    bands.push(&part[start..]);
    bands
}

/// Places all tiles, with each band as high as there is room, and gives the size that they take.
fn pack(level: &mut Level, parts: &[Vec<Column>], limit: f64) -> (f64, f64) {
    let mut packed = Vec::<Rect>::new();
    for part in parts {
        for (index, columns) in fold(level, part, limit).into_iter().enumerate() {
            let band = band::place(level, columns);
            // The rest of a folded part goes below it, like the next line of a text.
            let neighbours = if index == 0 { MAX_NEIGHBOURS } else { 0 };
            let beside = packed
                .iter()
                .rev()
                .take(neighbours)
                .map(|other| other.right() + COLUMN_GAP);
            let lefts = [0.0]
                .into_iter()
                .chain(beside.filter(|x| x + band.width <= limit));
            let spots = lefts.map(|x| Rect {
                x,
                y: top_at(&packed, x, band.width),
                ..band
            });
            let spot = spots
                .min_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)))
                .unwrap_or(band);
            for slot in columns.iter().flatten() {
                let tile = &mut level.tiles[slot.tile].rect;
                (tile.x, tile.y) = (tile.x + spot.x, tile.y + spot.y - band.y);
            }
            packed.push(spot);
        }
    }
    let all = packed
        .iter()
        .fold(Rect::default(), |all, band| all.union(band));
    (all.width, all.height)
}

/// The highest that a band can lie, below all that is packed above it.
fn top_at(packed: &[Rect], x: f64, width: f64) -> f64 {
    let above = packed
        .iter()
        .filter(|other| other.x < x + width + COLUMN_GAP && x < other.right() + COLUMN_GAP);
    above
        .map(|other| other.bottom() + BAND_GAP)
        .fold(0.0, f64::max)
}
