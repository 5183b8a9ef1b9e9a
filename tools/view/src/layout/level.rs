//! The children of one container, as the layout sees them. They go by their index among those.

use crate::card::Role;
use crate::geometry::Rect;

pub const COLUMN_GAP: f64 = 48.0;
pub const STACK_GAP: f64 = 26.0;

pub struct Level {
    pub tiles: Vec<Tile>,
}

pub struct Tile {
    pub rect: Rect,
    pub role: Role,
    /// Whether it may be widened to match its column.
    pub stretches: bool,
    pub is_container: bool,
    /// From the top down.
    pub links: Vec<Link>,
}

/// An arrow to a sibling. Either end may be deep inside a tile.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: usize,
    /// How far below the tops of the two tiles its ends are.
    pub leaves: f64,
    pub arrives: f64,
    pub is_abort: bool,
}
