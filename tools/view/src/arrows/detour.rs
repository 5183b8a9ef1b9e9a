//! An arrow that goes round cards: out of its row, up or down to a free lane, along that, and in.

use super::span::{Side, Span, is_clear};
use super::way::Way;
use crate::geometry::{Point, Rect, point};

/// How far from a card an arrow turns. It goes further out if another has turned there.
const TURNS: [f64; 4] = [16.0, 23.0, 30.0, 37.0];

/// How far a lane keeps from a card, and from another lane.
const LANE_CLEARANCE: f64 = 10.0;
const LANE_GAP: f64 = 6.0;

/// How far from both its ends an arrow looks for a lane.
const REACH: f64 = 700.0;

/// What a corner, two corners close together, leaving by the left and running on another arrow cost, as lengths.
const CORNER_COST: f64 = 30.0;
const KINK_COST: f64 = 150.0;
const LEFT_COST: f64 = 40.0;
const OVERLAP_COST: f64 = 400.0;

/// The straight pieces of the detours so far, and their targets. Arrows to one target may merge.
#[derive(Clone, Default)]
pub struct Lanes(Vec<(Rect, usize)>);

impl Lanes {
    /// Keeps detours off the straight part of a curve.
    pub fn take_for(&mut self, way: &Way, target: usize) {
        if let Way::Curve { tail, bezier } = way
            && *tail != bezier[0]
        {
            self.0.push((Rect::between(*tail, bezier[0]), target));
        }
    }
}

/// The heights between two others.
type Range = (f64, f64);

/// The last leg of a detour: upright at `x`, from a lane in `range`, and then through `points`.
struct Approach {
    x: f64,
    range: Range,
    points: Vec<Point>,
}

pub fn find(span: &Span<'_>, lanes: &mut Lanes) -> Option<Way> {
    let ends = Rect::between(span.tail(Side::Right)?, span.head(Side::Left)).union(&span.target());
    let area = ends.grown(REACH);
    let others = lanes
        .0
        .iter()
        .filter(|(piece, to)| *to != span.to && piece.overlaps(&area));
    let search = Search {
        span,
        bounds: span.bounds().grown(-4.0),
        area,
        obstacles: span.obstacles(&area),
        others: others.map(|(piece, _)| *piece).collect(),
    };
    let mut best: Option<(f64, Vec<Point>)> = None;
    for turn in TURNS {
        for (side, points) in search.routes(turn) {
            let cost = search.cost(side, &points);
            let is_better = best.as_ref().is_none_or(|best| cost < best.0);
            if is_better && is_clear(&points, &search.obstacles) {
                best = Some((cost, points));
            }
        }
        if best
            .as_ref()
            .is_some_and(|best| search.overlaps(&best.1) == 0.0)
        {
            break;
        }
    }
    let (_, points) = best?;
    lanes
        .0
        .extend(pieces(&points).map(|piece| (piece, span.to)));
    Some(Way::Corners(points))
}

fn pieces(points: &[Point]) -> impl Iterator<Item = Rect> {
    points
        .windows(2)
        .map(|pair| Rect::between(pair[0], pair[1]))
}

struct Search<'a> {
    span: &'a Span<'a>,
    bounds: Rect,
    area: Rect,
    obstacles: Vec<Rect>,
    /// The pieces of other detours.
    others: Vec<Rect>,
}

impl Search<'_> {
    fn routes(&self, turn: f64) -> Vec<(Side, Vec<Point>)> {
        let (approaches, mut routes) = (self.approaches(turn), Vec::new());
        for side in [Side::Right, Side::Left] {
            let Some(tail) = self.span.tail(side) else {
                continue;
            };
            let out = point(tail.x + side.sign() * turn, tail.y);
            let Some((top, bottom)) = self.room_at(out) else {
                continue;
            };
            for Approach { x, range, points } in &approaches {
                let range = (top.max(range.0), bottom.min(range.1));
                if let Some(y) = self.lane((out.x, *x), range, (tail.y, points[0].y)) {
                    let route = [&[tail, out, point(out.x, y), point(*x, y)], &points[..]].concat();
                    routes.extend(straightened(&route).map(|route| (side, route)));
                }
            }
        }
        routes
    }

    fn approaches(&self, turn: f64) -> Vec<Approach> {
        let sideways = [Side::Left, Side::Right].map(|side| {
            let head = self.span.head(side);
            let out = point(head.x + side.sign() * turn, head.y);
            (out, vec![out, head], (f64::MIN, f64::MAX))
        });
        let rect = self.span.target();
        let tail = self.span.tail(Side::Right).unwrap_or_default();
        let inset = (2.0 * turn).min(rect.width / 2.0);
        let x = tail.x.clamp(rect.x + inset, rect.right() - inset);
        let (above, below) = (rect.y - TURNS[0], rect.bottom() + TURNS[0]);
        let upright = [
            (point(x, above), vec![point(x, rect.y)], (f64::MIN, above)),
            (
                point(x, below),
                vec![point(x, rect.bottom())],
                (below, f64::MAX),
            ),
        ];
        let all = sideways.into_iter().chain(upright);
        let approaches = all.filter_map(|(out, points, limits)| {
            let (top, bottom) = self.room_at(out)?;
            let range = (top.max(limits.0), bottom.min(limits.1));
            Some(Approach {
                x: out.x,
                range,
                points,
            })
        });
        approaches.collect()
    }

    /// How far up and down from a point nothing is in the way.
    fn room_at(&self, at: Point) -> Option<Range> {
        let (bounds, area) = (self.bounds, self.area);
        let mut range = (bounds.y.max(area.y), bounds.bottom().min(area.bottom()));
        for rect in self
            .obstacles
            .iter()
            .filter(|rect| rect.x < at.x && at.x < rect.right())
        {
            if rect.y > at.y {
                range.1 = range.1.min(rect.y);
            } else {
                range.0 = range.0.max(rect.bottom());
            }
        }
        (range.0 <= at.y && bounds.x <= at.x && at.x <= bounds.right()).then_some(range)
    }

    /// The free height in `range`, between two `x`s, that is least out of the way between two `y`s.
    fn lane(&self, (x0, x1): (f64, f64), range: Range, (y0, y1): (f64, f64)) -> Option<f64> {
        if range.0 > range.1 {
            return None;
        }
        let area = Rect::between(
            point(x0, range.0 - LANE_CLEARANCE),
            point(x1, range.1 + LANE_CLEARANCE),
        );
        let blocks = |rect: &Rect, by: f64| (rect.y - by, rect.bottom() + by);
        let cards = self.obstacles.iter().filter(|rect| rect.overlaps(&area));
        let lanes = self
            .others
            .iter()
            .filter(|piece| piece.height == 0.0 && piece.overlaps(&area));
        let cards = cards.map(|rect| blocks(rect, LANE_CLEARANCE));
        let mut blocked: Vec<_> = cards
            .chain(lanes.map(|piece| blocks(piece, LANE_GAP)))
            .collect();
        blocked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        blocked.push((range.1, f64::MAX));

        let (mut free, mut top) = (Vec::new(), range.0);
        for (from, to) in blocked {
            let bottom = from.min(range.1);
            if top <= bottom {
                free.extend([y0, y1].map(|y| y.clamp(top, bottom)));
            }
            top = top.max(to);
        }
        let cost = |y: f64| {
            let corners = if y == y0 || y == y1 { 0.0 } else { CORNER_COST };
            (y - y0).abs() + (y - y1).abs() + corners
        };
        free.into_iter()
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    fn cost(&self, side: Side, points: &[Point]) -> f64 {
        let length: f64 = pieces(points)
            .map(|piece| piece.width + piece.height + CORNER_COST)
            .sum();
        let is_kink = pieces(points).any(|piece| piece.width + piece.height < LANE_CLEARANCE);
        let length = length + if is_kink { KINK_COST } else { 0.0 };
        length + self.overlaps(points) + if side == Side::Left { LEFT_COST } else { 0.0 }
    }

    /// The cost of the upright pieces that run on another arrow's.
    fn overlaps(&self, points: &[Point]) -> f64 {
        let is_shared = |piece: &Rect| {
            let near = piece.grown(LANE_GAP / 2.0);
            piece.width == 0.0
                && self
                    .others
                    .iter()
                    .any(|other| other.width == 0.0 && other.overlaps(&near))
        };
        pieces(points)
            .filter(is_shared)
            .fold(0.0, |sum, _| sum + OVERLAP_COST)
    }
}

/// The route without the points that are no corner, unless it doubles back on itself.
fn straightened(route: &[Point]) -> Option<Vec<Point>> {
    let mut kept: Vec<Point> = Vec::new();
    for &next in route {
        if kept.last() == Some(&next) {
            continue;
        }
        if let [.., before, at] = kept[..] {
            let onwards = (at.x - before.x) * (next.x - at.x) + (at.y - before.y) * (next.y - at.y);
            if onwards < 0.0 {
                return None;
            } else if onwards > 0.0 {
                kept.pop();
            }
        }
        kept.push(next);
    }
    Some(kept)
}
