//! The line that each arrow takes: straight through a rank, and curved only in the gaps between
//! ranks, so that it crosses no box.

use super::geometry::{Flow, Point, Rect, point, times};
use super::layout::{Layout, Link, Route};
use std::format;
use std::prelude::rust_2024::*;

/// How far from its box an arrow turns round, when it leaves a port to go backwards.
const TURN: f64 = 14.0;

/// The widest gap between the ends of arrows on one side of a box.
const END_GAP: f64 = 16.0;

/// Where one end of an arrow meets its box.
#[derive(Clone, Copy)]
pub enum Socket {
    /// On the far side, this far across.
    Port(f64),
    /// On the side that faces the arrow, spread around this far across, within the second length.
    Spread(f64, f64),
}

/// The SVG path of each link. `socket(link, box)` says where it meets that box.
pub fn paths(
    layout: &Layout,
    links: &[Link],
    flow: Flow,
    socket: impl Fn(usize, usize) -> Socket,
) -> Vec<String> {
    let ranks = Ranks::new(layout);
    let mut tips: Vec<_> = (0..links.len())
        .flat_map(|link| [true, false].map(|is_tail| Tip::new(layout, links, link, is_tail)))
        .map(|tip| Tip {
            socket: socket(tip.link, tip.at),
            ..tip
        })
        .collect();
    spread(&mut tips);
    let path = |(tips, route): (&[Tip], &Route)| {
        let (tail, head) = (tips[0], tips[1]);
        let mut pen = Pen::new(flow);
        tail.leave(layout.boxes[tail.at], &ranks, &mut pen);
        for &bend in &route.via {
            let half = tail.direction * ranks.half_length(bend.along);
            if half != 0.0 {
                pen.curve_to(point(bend.along - half, bend.across));
                pen.line_to(point(bend.along + half, bend.across));
            }
        }
        let (side, outside) = head.side_and_outside(layout.boxes[head.at], &ranks);
        pen.curve_to(outside);
        pen.line_to(side);
        pen.path
    };
    tips.chunks(2).zip(&layout.routes).map(path).collect()
}

/// Where a link heads first when it leaves `from` or, going backwards, `to`.
pub fn heading(layout: &Layout, links: &[Link], link: usize, is_tail: bool) -> f64 {
    let via = &layout.routes[link].via;
    let (bend, other) = if is_tail {
        (via.first(), links[link].to)
    } else {
        (via.last(), links[link].from)
    };
    bend.unwrap_or(&layout.boxes[other].centre).across
}

/// One end of an arrow.
#[derive(Clone, Copy)]
struct Tip {
    link: usize,
    /// Its box.
    at: usize,
    /// 1 if the arrow is on the box's far side, and -1 if it is on its near side.
    direction: f64,
    heading: f64,
    socket: Socket,
    /// How far it is moved to make room for the other ends on its side.
    shift: f64,
}

impl Tip {
    fn new(layout: &Layout, links: &[Link], link: usize, is_tail: bool) -> Self {
        let Link { from, to, .. } = links[link];
        let forwards = layout.boxes[from].centre.along <= layout.boxes[to].centre.along;
        Self {
            link,
            at: if is_tail { from } else { to },
            direction: if forwards == is_tail { 1.0 } else { -1.0 },
            heading: heading(layout, links, link, is_tail),
            socket: Socket::Port(0.0),
            shift: 0.0,
        }
    }

    /// The point on its box, and the point straight out from it where the box's rank ends.
    fn side_and_outside(self, rect: Rect, ranks: &Ranks) -> (Point, Point) {
        let (Socket::Port(offset) | Socket::Spread(offset, _)) = self.socket;
        let across = rect.near().across + offset + self.shift;
        let out = |half: f64| point(rect.centre.along + self.direction * half, across);
        let rank = ranks.half_length(rect.centre.along);
        (out(rect.size.along / 2.0), out(rank))
    }

    fn leave(self, rect: Rect, ranks: &Ranks, pen: &mut Pen) {
        let (side, outside) = self.side_and_outside(rect, ranks);
        if matches!(self.socket, Socket::Port(_)) && self.direction < 0.0 {
            let edge = rect.far().along;
            let lane = if self.heading < rect.centre.across {
                rect.near().across - TURN
            } else {
                rect.far().across + TURN
            };
            pen.move_to(point(edge, side.across));
            let controls = [side.across, lane].map(|across| point(edge + 2.0 * TURN, across));
            pen.bezier_to(controls, point(edge, lane));
            pen.line_to(point(outside.along, lane));
        } else {
            pen.move_to(side);
            pen.line_to(outside);
        }
    }
}

/// Moves apart the ends that share a side of a box, in an order in which they do not cross.
fn spread(tips: &mut [Tip]) {
    let mut loose: Vec<_> = tips
        .iter_mut()
        .filter(|tip| matches!(tip.socket, Socket::Spread(..)))
        .collect();
    let side = |tip: &Tip| (tip.at, tip.direction > 0.0);
    loose.sort_by(|a, b| side(a).cmp(&side(b)).then(a.heading.total_cmp(&b.heading)));
    for tips in loose.chunk_by_mut(|a, b| side(a) == side(b)) {
        let count = times(tips.len());
        for (place, tip) in tips.iter_mut().enumerate() {
            if let Socket::Spread(_, room) = tip.socket {
                tip.shift = (times(place) - (count - 1.0) / 2.0) * END_GAP.min(room / count);
            }
        }
    }
}

/// The centre of each rank of boxes or labels, and half of its length.
struct Ranks(Vec<(f64, f64)>);

impl Ranks {
    fn new(layout: &Layout) -> Self {
        let labels = layout.routes.iter().map(|route| &route.label);
        let rects = layout.boxes.iter().chain(labels);
        let mut ranks: Vec<_> = rects
            .map(|rect| (rect.centre.along.round(), rect.size.along / 2.0))
            .collect();
        ranks.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
        ranks.dedup_by_key(|rank| rank.0);
        Self(ranks)
    }

    fn half_length(&self, along: f64) -> f64 {
        let found = (self.0).binary_search_by(|rank| rank.0.total_cmp(&along.round()));
        found.map_or(0.0, |index| self.0[index].1)
    }
}

/// Writes an SVG path.
struct Pen {
    flow: Flow,
    at: Point,
    path: String,
}

impl Pen {
    fn new(flow: Flow) -> Self {
        Self {
            flow,
            at: Point::default(),
            path: String::new(),
        }
    }

    fn move_to(&mut self, end: Point) {
        self.command('M', &[end]);
    }

    fn line_to(&mut self, end: Point) {
        // A line of no length has no direction for the arrowhead to take.
        if (end.along - self.at.along).abs() > 0.5 {
            self.command('L', &[end]);
        }
    }

    /// An S that starts and ends in the direction of flow.
    fn curve_to(&mut self, end: Point) {
        let middle = self.at.along.midpoint(end.along);
        let controls = [self.at, end].map(|end| point(middle, end.across));
        self.bezier_to(controls, end);
    }

    fn bezier_to(&mut self, [first, second]: [Point; 2], end: Point) {
        self.command('C', &[first, second, end]);
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        self.path.push(letter);
        for &point in points {
            let (x, y) = self.flow.xy(point);
            self.path += &format!("{x:.1} {y:.1} ");
            self.at = point;
        }
    }
}
