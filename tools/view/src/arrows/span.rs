//! The two ends of an arrow, and what is in its way.

use crate::card::{Card, Role, lifted, lineage};
use crate::geometry::{Point, Rect, point};

/// How near an arrow may pass to a card.
const CLEARANCE: f64 = 3.0;

/// The least room between two cards for an arrow that goes straight across.
const LEAST_GAP: f64 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    fn of(self, rect: &Rect) -> f64 {
        if self == Self::Left {
            rect.x
        } else {
            rect.right()
        }
    }
}

pub struct Span<'a> {
    cards: &'a [Card],
    pub from: usize,
    pub to: usize,
    row: usize,
}

impl<'a> Span<'a> {
    pub fn new(cards: &'a [Card], from: usize, row: usize, to: usize) -> Self {
        Self {
            cards,
            from,
            to,
            row,
        }
    }

    pub fn target(&self) -> Rect {
        self.cards[self.to].rect
    }

    /// A container's rows are on its right, so its arrows can leave only there.
    pub fn tail(&self, side: Side) -> Option<Point> {
        let card = &self.cards[self.from];
        let is_one_sided = card.is_container() || card.role == Role::Dot;
        (side == Side::Right || !is_one_sided)
            .then(|| point(side.of(&card.rect), card.rect.y + card.row_middle(self.row)))
    }

    pub fn head(&self, side: Side) -> Point {
        let card = &self.cards[self.to];
        // On a container's right, the first row is level with the title.
        let is_beside_rows = side == Side::Right && card.is_container();
        let depth = if is_beside_rows {
            card.header_size().1 + 12.0
        } else {
            card.entry()
        };
        point(side.of(&card.rect), card.rect.y + depth)
    }

    pub fn is_forward(&self) -> bool {
        self.target().x >= self.cards[self.from].rect.right() + LEAST_GAP
    }

    pub fn is_backward(&self) -> bool {
        self.target().right() + LEAST_GAP <= self.cards[self.from].rect.x
    }

    /// The innermost container that holds both ends.
    fn container(&self) -> usize {
        let outermost = lifted(self.cards, self.from, self.to).map_or(self.from, |pair| pair.0);
        self.cards[outermost].parent
    }

    /// What the arrow must stay inside.
    pub fn bounds(&self) -> Rect {
        let container = &self.cards[self.container()];
        // Regions are as wide as their block, so the way between two may lie outside it.
        if container.is_parallel {
            self.cards[container.parent].rect
        } else {
            container.rect
        }
    }

    /// What the arrow must not cross within `area`. Of a container that it must enter or leave,
    /// that is the text of the header and what else it holds.
    pub fn obstacles(&self, area: &Rect) -> Vec<Rect> {
        let around = |end| lineage(self.cards, end).skip(1);
        let mut passable: Vec<_> = around(self.from).chain(around(self.to)).collect();
        passable.sort_unstable();
        passable.dedup();
        let headers = passable
            .iter()
            .flat_map(|&card| self.cards[card].header_parts());
        let mut found: Vec<_> = headers.filter(|part| part.overlaps(area)).collect();
        for &container in passable.iter().chain(&[crate::card::ROOT]) {
            for &card in &self.cards[container].children {
                let rect = &self.cards[card].rect;
                if rect.overlaps(area) && !passable.contains(&card) {
                    let is_end = card == self.from || card == self.to;
                    found.push(rect.grown(if is_end { -1.0 } else { CLEARANCE }));
                }
            }
        }
        found
    }
}

/// Whether a line through these points, which are close or level, touches none of `obstacles`.
pub fn is_clear(points: &[Point], obstacles: &[Rect]) -> bool {
    points.windows(2).all(|pair| {
        let piece = Rect::between(pair[0], pair[1]);
        !obstacles.iter().any(|obstacle| obstacle.overlaps(&piece))
    })
}
