//! Where the boxes of one item go, and the points that its arrows pass through.

use super::geometry::{Point, Rect, point, times};
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use std::prelude::rust_2024::*;

const MARGIN: f64 = 24.0;
const BOX_GAP: f64 = 30.0;
const RANK_GAP: f64 = 60.0;
const LINK_GAP: f64 = 14.0;

/// Beyond either, a layered layout is too slow to wait for, so the boxes go in a grid.
const MAX_LAYERED_BOXES: usize = 2000;
const MAX_LAYERED_LOOPS: usize = 250;

/// An arrow between two different boxes.
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub label_size: Point,
}

pub struct Route {
    /// The points between its two boxes.
    pub via: Vec<Point>,
    pub label: Rect,
}

pub struct Layout {
    pub boxes: Vec<Rect>,
    pub routes: Vec<Route>,
}

impl Layout {
    pub fn new(sizes: &[Point], links: &[Link]) -> Self {
        let loops = links.len().saturating_sub(sizes.len());
        (sizes.len() <= MAX_LAYERED_BOXES && loops <= MAX_LAYERED_LOOPS)
            .then(|| layered(sizes, links))
            .flatten()
            .unwrap_or_else(|| grid(sizes, links))
    }

    /// The room that it takes, from the origin.
    pub fn size(&self) -> Point {
        let boxes = self.boxes.iter().map(|rect| rect.far());
        let labels = self.routes.iter().map(|route| route.label.far());
        let bends = self.routes.iter().flat_map(|route| route.via.clone());
        let far = (boxes.chain(labels).chain(bends)).fold(Point::default(), |a, b| {
            point(a.along.max(b.along), a.across.max(b.across))
        });
        point(far.along + MARGIN, far.across + MARGIN)
    }
}

fn layered(sizes: &[Point], links: &[Link]) -> Option<Layout> {
    let mut graph = Graph::with_options(GraphOptions {
        directed: true,
        multigraph: true,
        compound: false,
    });
    for (index, size) in sizes.iter().enumerate() {
        let node = NodeLabel {
            width: size.along,
            height: size.across,
            ..NodeLabel::default()
        };
        graph.set_node(index.to_string(), Some(node));
    }
    let key = |index: usize| [links[index].from, links[index].to, index].map(|n| n.to_string());
    for (index, link) in links.iter().enumerate() {
        let edge = EdgeLabel {
            width: link.label_size.along,
            height: link.label_size.across,
            labelpos: LabelPos::Center,
            ..EdgeLabel::default()
        };
        let [from, to, name] = key(index);
        graph.set_edge(from, to, Some(edge), Some(&name));
    }
    let options = LayoutOptions {
        rankdir: RankDir::LR,
        nodesep: BOX_GAP,
        ranksep: RANK_GAP,
        edgesep: LINK_GAP,
        marginx: MARGIN,
        marginy: MARGIN,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut graph, Some(options));

    let boxes = sizes.iter().enumerate().map(|(index, &size)| {
        let node = graph.node(&index.to_string())?;
        let centre = point(node.x?, node.y?);
        Some(Rect { centre, size })
    });
    let routes = links.iter().enumerate().map(|(index, link)| {
        let [from, to, name] = key(index);
        let edge = graph.edge(&from, &to, Some(&name))?;
        let [_, via @ .., _] = &*edge.points else {
            return None;
        };
        let label = Rect {
            centre: point(edge.x.unwrap_or_default(), edge.y.unwrap_or_default()),
            size: link.label_size,
        };
        let via = via.iter().map(|bend| point(bend.x, bend.y)).collect();
        Some(Route { via, label })
    });
    Some(Layout {
        boxes: boxes.collect::<Option<_>>()?,
        routes: routes.collect::<Option<_>>()?,
    })
}

fn grid(sizes: &[Point], links: &[Link]) -> Layout {
    let largest = |side: fn(&Point) -> f64| sizes.iter().map(side).fold(0.0, f64::max);
    let cell = point(
        largest(|size| size.along) + 2.0 * RANK_GAP,
        largest(|size| size.across) + 2.0 * BOX_GAP,
    );
    let per_rank = sizes.len().isqrt().max(1);
    let place = |(index, &size)| {
        let centre = point(
            (times(index / per_rank) + 0.5) * cell.along,
            (times(index % per_rank) + 0.5) * cell.across,
        );
        Rect { centre, size }
    };
    let boxes: Vec<_> = sizes.iter().enumerate().map(place).collect();
    let route = |link: &Link| {
        let (from, to) = (boxes[link.from].centre, boxes[link.to].centre);
        let centre = point(
            from.along.midpoint(to.along),
            from.across.midpoint(to.across),
        );
        let size = link.label_size;
        Route {
            via: Vec::new(),
            label: Rect { centre, size },
        }
    };
    let routes = links.iter().map(route).collect();
    Layout { boxes, routes }
}
