//! A card, its rows, and the room that they take.

use crate::geometry::{Point, Rect, point, times};
use crate::text::{self, FAR_TITLE_SIZE, ROW_SIZE, TITLE_SIZE};

pub const PADDING: f64 = 8.0;
pub const TITLE_HEIGHT: f64 = 24.0;
pub const NOTE_HEIGHT: f64 = 15.0;
pub const ROW_HEIGHT: f64 = 18.0;
/// The room beside a title, for the time in the state.
pub const TIME_WIDTH: f64 = 52.0;
/// Between a row's trigger and its target, which may become a pill.
pub const ROW_GAP: f64 = 10.0;

const WIDTH: f64 = 186.0;
/// Rows may widen a card this far in a small item, and a name in any.
const ROOMY_WIDTH: f64 = 280.0;
/// Enough for a large name and one line below it.
const MIN_HEIGHT: f64 = 56.0;
const MIN_HEADER_HEIGHT: f64 = 34.0;
const DOT_SIZE: f64 = 14.0;
const HALT_SIZE: (f64, f64) = (84.0, 32.0);

/// The card that holds all others, and is not drawn.
pub const ROOT: usize = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Node,
    /// The source of `start` statements that need rows.
    Start,
    /// The source of `start` statements that need none.
    Dot,
    Any,
    Jumps,
    Halt,
}

/// A node, or what stands in for one. Cards go by their index, and come after their parent.
#[derive(Debug, Default)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub role: Role,
    /// Its class in the style sheet.
    pub kind: &'static str,
    pub notes: Vec<String>,
    pub rows: Vec<Row>,
    pub parent: usize,
    pub children: Vec<usize>,
    /// Whether its children are regions.
    pub is_parallel: bool,
    /// Whether its children are joined by wires.
    pub holds_graph: bool,
    pub is_pool: bool,
    /// Whether it has a nested item, be that open or closed.
    pub nests: bool,
    /// Whether its item is small enough for wide cards and all its arrows.
    pub in_small_item: bool,
    /// Where the user has put it among its siblings.
    pub given_place: Option<Point>,
    /// Where it is among its siblings.
    pub place: Point,
    pub rect: Rect,
}

/// One target of a statement, or a port that has no wire.
#[derive(Debug, Default)]
pub struct Row {
    pub trigger: String,
    /// The target's name, or what happens instead.
    pub outcome: String,
    pub target: Option<usize>,
    pub statement: Option<String>,
    pub port: Option<String>,
    /// The whole statement, which a tooltip shows.
    pub text: String,
    /// The classes of its dot and of its arrow.
    pub kind: &'static str,
    pub arrow_kind: &'static str,
}

impl Card {
    pub fn is_container(&self) -> bool {
        !self.children.is_empty()
    }

    /// The width of its rows, which is all of it unless it is a container.
    pub fn rows_width(&self) -> f64 {
        if !self.is_container() && self.rect.width > 0.0 {
            return self.rect.width;
        }
        let of = |text: &str| text::width(text, ROW_SIZE);
        let rows = self.rows.iter();
        let (mut wanted, mut needed) = (0.0_f64, 0.0_f64);
        for row in rows {
            wanted = wanted.max(of(&row.trigger) + ROW_GAP + of(&row.outcome));
            needed = needed.max(of("after 1s") + ROW_GAP + of(&row.outcome));
        }
        let wanted = self
            .notes
            .iter()
            .map(|note| of(note))
            .fold(wanted, f64::max);
        let is_roomy = self.in_small_item || self.is_container();
        let most = if is_roomy { ROOMY_WIDTH } else { WIDTH };
        let padded = |width: f64| width + 2.0 * PADDING;
        let least = if self.is_container() { 0.0 } else { WIDTH };
        padded(wanted).clamp(least, most).max(padded(needed))
    }

    /// The size of a card that holds no others.
    pub fn own_size(&self) -> (f64, f64) {
        match self.role {
            Role::Dot => return (DOT_SIZE, DOT_SIZE),
            Role::Halt => return HALT_SIZE,
            _ => {}
        }
        let near = text::width(&self.title, TITLE_SIZE) + TIME_WIDTH + 2.0 * PADDING;
        let far = (text::width(&self.title, FAR_TITLE_SIZE) + PADDING).min(ROOMY_WIDTH);
        let height = self.rows_top() + times(self.rows.len()) * ROW_HEIGHT + 4.0;
        (self.rows_width().max(near).max(far), height.max(MIN_HEIGHT))
    }

    /// What a container is called on its header.
    pub fn heading(&self) -> String {
        let suffix = if self.is_parallel { " (parallel)" } else { "" };
        format!("{}{suffix}", self.title)
    }

    /// The width of the name and the notes on the left of a container's header.
    pub fn heading_width(&self) -> f64 {
        let notes = self.notes.iter().map(|note| text::width(note, ROW_SIZE));
        let far = text::width(&self.heading(), FAR_TITLE_SIZE);
        let near = text::width(&self.heading(), TITLE_SIZE) + TIME_WIDTH;
        notes
            .fold(0.0, f64::max)
            .min(ROOMY_WIDTH)
            .max(far)
            .max(near)
            + 2.0 * PADDING
    }

    /// The size of a container's header, which has its rows on the right.
    pub fn header_size(&self) -> (f64, f64) {
        let rows_width = if self.rows.is_empty() {
            0.0
        } else {
            self.rows_width()
        };
        let rows = self.rows_top() + times(self.rows.len()) * ROW_HEIGHT;
        let notes = TITLE_HEIGHT + times(self.notes.len()) * NOTE_HEIGHT + 4.0;
        let height = rows.max(notes).max(MIN_HEADER_HEIGHT);
        (self.heading_width() + rows_width, height)
    }

    fn rows_top(&self) -> f64 {
        if self.is_container() {
            return PADDING;
        }
        TITLE_HEIGHT + 2.0 + times(self.notes.len()) * NOTE_HEIGHT
    }

    /// How far below its top an arrow leaves this row.
    pub fn row_middle(&self, row: usize) -> f64 {
        match self.role {
            Role::Dot => DOT_SIZE / 2.0,
            _ => self.rows_top() + (times(row) + 0.5) * ROW_HEIGHT,
        }
    }

    /// How far below its top an arrow arrives.
    pub fn entry(&self) -> f64 {
        if self.role == Role::Halt || self.is_container() {
            HALT_SIZE.1 / 2.0
        } else {
            TITLE_HEIGHT / 2.0
        }
    }

    /// The parts of a container's header that have text.
    pub fn header_parts(&self) -> impl Iterator<Item = Rect> {
        let Rect { x, y, .. } = self.rect;
        let (width, height) = self.header_size();
        let heading = point(x + self.heading_width(), y + height);
        let rows = point(
            self.rect.right() - (width - self.heading_width()),
            y + height,
        );
        let parts = [
            Rect::between(point(x, y), heading),
            Rect::between(point(self.rect.right(), y), rows),
        ];
        parts.into_iter().filter(|part| part.width > 0.0)
    }
}

/// The card and those around it, innermost first and without the root.
pub fn lineage(cards: &[Card], card: usize) -> impl Iterator<Item = usize> {
    let outwards = std::iter::successors(Some(card), |&card| Some(cards[card].parent));
    outwards.take_while(|&card| card != ROOT)
}

/// The siblings that are or hold `from` and `to`. There are none if one holds the other.
pub fn lifted(cards: &[Card], from: usize, to: usize) -> Option<(usize, usize)> {
    let sibling = |a: usize| lineage(cards, to).find(|&b| cards[a].parent == cards[b].parent);
    let pair = lineage(cards, from).find_map(|a| Some((a, sibling(a)?)));
    pair.filter(|(a, b)| a != b)
}
