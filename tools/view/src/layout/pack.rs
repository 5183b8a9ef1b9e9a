//! Folds parts into bands, and puts those on shelves, at the width that can be shown largest.

use super::band;
use super::columns::Column;
use super::level::{COLUMN_GAP, Level};

/// The canvas in a window of 1,280 × 800.
const WINDOW: (f64, f64) = (900.0, 620.0);

/// Room for the arrows from the end of one band to the start of the next.
const SHELF_GAP: f64 = 48.0;

/// A fold costs clarity, so a narrower layout must be shown this much larger to be taken.
const WORTH_FOLDING: f64 = 1.2;

/// Each width that is tried is this share of the one before.
const NARROWING: f64 = 0.88;

pub fn place(level: &mut Level, parts: &[Vec<Column>], good_zoom: f64) {
    let zoom =
        |(width, height): (f64, f64)| (WINDOW.0 / width).min(WINDOW.1 / height).min(good_zoom);
    let widths = parts.iter().map(|part| width_of(level, part));
    let (widest, total) = widths.fold((0.0_f64, 0.0), |(widest, total), width| {
        (widest.max(width), total + width + COLUMN_GAP)
    });

    let mut best = (widest, zoom(shelve(level, parts, widest)));
    let mut limit = total;
    while limit > WINDOW.0 / 2.0 && best.1 < good_zoom {
        let handicap = if limit < widest { WORTH_FOLDING } else { 1.0 };
        if WINDOW.0 / limit > best.1 * NARROWING {
            let size = shelve(level, parts, limit);
            if zoom(size) / handicap > best.1 {
                best = (limit, zoom(size) / handicap);
            }
            // It only gets taller from here.
            if WINDOW.1 / size.1 < best.1 * NARROWING {
                break;
            }
        }
        limit *= NARROWING;
    }
    shelve(level, parts, best.0);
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

/// Places all tiles, and gives the size that they take.
fn shelve(level: &mut Level, parts: &[Vec<Column>], limit: f64) -> (f64, f64) {
    let (mut x, mut y) = (0.0, 0.0);
    let (mut width, mut height) = (0.0_f64, 0.0_f64);
    for part in parts {
        for (index, columns) in fold(level, part, limit).into_iter().enumerate() {
            let rect = band::place(level, columns);
            if x > 0.0 && (index > 0 || x + rect.width > limit) {
                (x, y) = (0.0, height + SHELF_GAP);
            }
            for slot in columns.iter().flatten() {
                let tile = &mut level.tiles[slot.tile].rect;
                (tile.x, tile.y) = (tile.x + x, tile.y + y - rect.y);
            }
            (width, height) = (width.max(x + rect.width), height.max(y + rect.height));
            x += rect.width + COLUMN_GAP;
        }
    }
    (width, height)
}
