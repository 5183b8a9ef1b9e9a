//! The line that each arrow takes. It bends only where there is no box or label to cross.

use super::geometry::{Flow, Point, Rect, point, times};
use super::layout::{Layout, Link, Route};
use super::pen::Pen;
use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

/// How far from its box an arrow turns round, when it leaves a port to go backwards.
const TURN: f64 = 14.0;

/// The straight end that an arrowhead sits on.
const STUB: f64 = 8.0;

/// The gap that an arrow's end keeps from its neighbours, and from the corners of its box.
const END_GAP: f64 = 14.0;

/// The SVG path of each link. `ports` says how far across its box each leaves, if that is fixed.
pub fn paths(layout: &Layout, links: &[Link], ports: &[Option<f64>], flow: Flow) -> Vec<String> {
    let ranks = Ranks::new(layout);
    let ends = |(link, &port)| {
        [
            Tip::new(layout, links, link, true, port),
            Tip::new(layout, links, link, false, None),
        ]
    };
    let mut tips: Vec<_> = ports.iter().enumerate().flat_map(ends).collect();
    spread(&mut tips);
    let routes = tips.chunks(2).zip(&layout.routes);
    routes
        .map(|(tips, route)| path(tips[0], route, tips[1], &ranks, flow))
        .collect()
}

fn path(tail: Tip, route: &Route, head: Tip, ranks: &Ranks, flow: Flow) -> String {
    let mut pen = Pen::new(flow);
    tail.leave(ranks, &mut pen);
    for (index, &bend) in route.via.iter().enumerate() {
        // Ranks of labels alternate with ranks of boxes, and can be cut across where they are empty.
        let next = route.via.get(index + 1).map_or(head.across, |it| it.across);
        let sweep = [pen.at.across, bend.across, next];
        if index % 2 == 1 || ranks.is_occupied(bend.along, sweep) {
            let half = tail.direction * ranks.half_length(bend.along);
            pen.curve_to(point(bend.along - half, bend.across));
            pen.line_to(point(bend.along + half, bend.across));
        }
    }
    pen.curve_to(head.out_by(ranks.half_length(head.rect.centre.along) + STUB));
    pen.line_to(head.out_by(head.rect.size.along / 2.0));
    pen.path
}

/// How far across a link is headed from its tail, or is coming from at its head.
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
    /// The index of its box.
    at: usize,
    rect: Rect,
    /// 1 if the arrow is on the box's far side, and -1 if it is on its near side.
    direction: f64,
    heading: f64,
    is_port: bool,
    across: f64,
}

impl Tip {
    fn new(layout: &Layout, links: &[Link], link: usize, is_tail: bool, port: Option<f64>) -> Self {
        let Link { from, to, .. } = links[link];
        let forwards = layout.boxes[from].centre.along <= layout.boxes[to].centre.along;
        let at = if is_tail { from } else { to };
        let (rect, heading) = (layout.boxes[at], heading(layout, links, link, is_tail));
        Self {
            at,
            rect,
            direction: if forwards == is_tail { 1.0 } else { -1.0 },
            heading,
            is_port: port.is_some(),
            across: port.map_or(heading, |offset| rect.near().across + offset),
        }
    }

    /// The point on its line that is this far from the middle of its box.
    fn out_by(self, length: f64) -> Point {
        point(
            self.rect.centre.along + self.direction * length,
            self.across,
        )
    }

    /// Draws from its box to the end of the box's rank.
    fn leave(self, ranks: &Ranks, pen: &mut Pen) {
        let (near, far) = (self.rect.near(), self.rect.far());
        let outside = self.out_by(ranks.half_length(self.rect.centre.along));
        if self.is_port && self.direction < 0.0 {
            let lane = if self.heading < self.rect.centre.across {
                near.across - TURN
            } else {
                far.across + TURN
            };
            pen.move_to(point(far.along, self.across));
            let controls = [self.across, lane].map(|across| point(far.along + 2.0 * TURN, across));
            pen.bezier_to(controls, point(far.along, lane));
            pen.line_to(point(outside.along, lane));
        } else {
            pen.move_to(self.out_by(self.rect.size.along / 2.0));
            pen.line_to(outside);
        }
    }
}

/// Puts each end that is not at a port as near its heading as its box and its neighbours allow.
fn spread(tips: &mut [Tip]) {
    let mut loose: Vec<_> = tips.iter_mut().filter(|tip| !tip.is_port).collect();
    let side = |tip: &Tip| (tip.at, tip.direction > 0.0);
    loose.sort_by(|a, b| side(a).cmp(&side(b)).then(a.heading.total_cmp(&b.heading)));
    for tips in loose.chunk_by_mut(|a, b| side(a) == side(b)) {
        let (rect, count) = (tips[0].rect, tips.len());
        let gap = END_GAP.min(rect.size.across / times(count + 1));
        let mut previous = rect.near().across;
        for (place, tip) in tips.iter_mut().enumerate() {
            let latest = rect.far().across - gap * times(count - place);
            tip.across = tip.heading.max(previous + gap).min(latest);
            previous = tip.across;
        }
    }
}

/// The boxes or labels of each rank, by where its middle is.
struct Ranks(BTreeMap<u64, Vec<Rect>>);

impl Ranks {
    fn new(layout: &Layout) -> Self {
        let labels = layout.routes.iter().map(|route| &route.label);
        let mut ranks = BTreeMap::<_, Vec<_>>::new();
        for &rect in layout.boxes.iter().chain(labels) {
            ranks
                .entry(Self::key(rect.centre.along))
                .or_default()
                .push(rect);
        }
        Self(ranks)
    }

    fn key(along: f64) -> u64 {
        along.round().to_bits()
    }

    fn at(&self, along: f64) -> impl Iterator<Item = &Rect> {
        self.0.get(&Self::key(along)).into_iter().flatten()
    }

    fn half_length(&self, along: f64) -> f64 {
        let lengths = self.at(along).map(|rect| rect.size.along);
        lengths.fold(0.0, f64::max) / 2.0
    }

    /// Whether the rank has anything between these places across it.
    fn is_occupied(&self, along: f64, places: [f64; 3]) -> bool {
        self.at(along).any(|rect| {
            places.iter().any(|&across| across >= rect.near().across)
                && places.iter().any(|&across| across <= rect.far().across)
        })
    }
}
