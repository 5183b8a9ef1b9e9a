//! Places a run of columns side by side, with each tile as near to its neighbours as there is room.

use super::columns::Column;
use super::level::{COLUMN_GAP, Level, STACK_GAP};
use crate::card::Role;
use crate::geometry::{Rect, times};

const AFTER_DOT: f64 = 26.0;

/// The width of a column, and the gap after it.
pub fn extent(level: &Level, column: &Column) -> (f64, f64) {
    let tiles = || column.iter().map(|slot| &level.tiles[slot.tile]);
    let width = tiles().map(|tile| tile.rect.width).fold(0.0, f64::max);
    let is_plain_dot = tiles().all(|tile| tile.role == Role::Dot && tile.links.len() == 1);
    (width, if is_plain_dot { AFTER_DOT } else { COLUMN_GAP })
}

/// Gives the rectangle that the tiles then take.
pub fn place(level: &mut Level, columns: &[Column]) -> Rect {
    let mut x = 0.0;
    for column in columns {
        let (width, gap) = extent(level, column);
        let stretching = column.iter().map(|slot| &level.tiles[slot.tile]);
        let stretching = stretching.filter(|tile| tile.stretches);
        let common = stretching.map(|tile| tile.rect.width).fold(0.0, f64::max);
        for slot in column {
            let tile = &mut level.tiles[slot.tile];
            tile.rect.x = x;
            if tile.stretches {
                tile.rect.width = common;
            }
        }
        stack(level, column, &vec![0.0; column.len()]);
        x += width + gap;
    }
    // Children go to their parents, parents spread out to face them, and children settle again.
    hang(level, columns);
    for pair in columns.windows(2).rev() {
        face(level, &pair[0], &pair[1]);
    }
    hang(level, columns);
    let rects = columns
        .iter()
        .flatten()
        .map(|slot| level.tiles[slot.tile].rect);
    rects.reduce(|a, b| a.union(&b)).unwrap_or_default()
}

fn hang(level: &mut Level, columns: &[Column]) {
    for column in columns.iter().skip(1) {
        let links = column.iter().filter_map(|slot| slot.hung_by);
        let wishes =
            links.map(|(from, link)| level.tiles[from].rect.y + link.leaves - link.arrives);
        let wishes: Vec<_> = wishes.collect();
        stack(level, column, &wishes);
    }
}

fn face(level: &mut Level, column: &Column, next: &Column) {
    let mut links = next.iter().filter_map(|slot| slot.hung_by).peekable();
    let wish = |tile: usize| {
        let (mut sum, mut count) = (0.0, 0);
        while let Some((_, link)) = links.next_if(|&(from, _)| from == tile) {
            sum += level.tiles[link.to].rect.y + link.arrives - link.leaves;
            count += 1;
        }
        if count == 0 {
            level.tiles[tile].rect.y
        } else {
            sum / times(count)
        }
    };
    let wishes: Vec<_> = column.iter().map(|slot| slot.tile).map(wish).collect();
    stack(level, column, &wishes);
}

/// Puts each tile's top as near to its wish as the column's order allows: tiles that would
/// overlap move as one run, to the mean of their wishes.
fn stack(level: &mut Level, column: &Column, wishes: &[f64]) {
    let (mut offsets, mut offset) = (Vec::new(), 0.0);
    // For each run: the sum of its wishes less their offsets, and its length.
    let mut runs: Vec<(f64, usize)> = Vec::new();
    for (slot, wish) in column.iter().zip(wishes) {
        let mut run = (wish - offset, 1);
        while let Some(above) = runs.pop_if(|it| it.0 / times(it.1) > run.0 / times(run.1)) {
            run = (above.0 + run.0, above.1 + run.1);
        }
        runs.push(run);
        offsets.push(offset);
        offset += level.tiles[slot.tile].rect.height + STACK_GAP;
    }
    let bases = runs
        .iter()
        .flat_map(|&(sum, count)| vec![(sum / times(count)).round(); count]);
    for ((slot, base), offset) in column.iter().zip(bases).zip(offsets) {
        level.tiles[slot.tile].rect.y = base + offset;
    }
}
