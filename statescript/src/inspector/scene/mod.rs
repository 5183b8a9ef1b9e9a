//! An item laid out as boxes and arrows for the page to draw. `page/types.d.ts` has the shapes.

mod arrows;
mod card;
mod details;
mod geometry;
mod layout;
mod pen;
#[cfg(test)]
mod tests;
mod text;

use crate::Info;
use crate::info::edge::{Edge, End, Statement, Style};
use crate::info::{ItemKind, Jump, Origin, PortKind, Target};
use crate::trace::Level;
use card::Card;
use geometry::{Flow, Point, Rect, times};
use layout::{Layout, Link};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::prelude::rust_2024::*;
use std::{fmt, format, vec};

/// The room around a label's text.
const LABEL_PADDING: f64 = 4.0;

/// The picture of `item`, with the nested items at the `open` positions drawn in place.
pub fn draw(item: &'static Info, open: &BTreeSet<usize>) -> Value {
    Scene::new(Level::outermost(item), open).json
}

/// The name by which the timeline refers to a wire or a rule.
pub fn statement_key(level: Level, index: usize) -> String {
    format!("{}s{index}", level.first)
}

pub fn jump_key(level: Level, jump: Jump) -> String {
    format!("{}j{}", level.first, jump.index())
}

fn arrow_key(level: Level, edge: &Edge) -> String {
    match edge.statement {
        Statement::Wire(wire, _) => statement_key(level, wire.index()),
        Statement::Rule(rule) => statement_key(level, rule.index()),
        Statement::Jump(jump) => jump_key(level, jump),
    }
}

/// A variant's name as a class of the style sheet.
fn kind_name(kind: impl fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase()
}

struct Scene {
    /// The width and the height.
    size: (f64, f64),
    json: Value,
}

impl Scene {
    fn new(level: Level, open: &BTreeSet<usize>) -> Self {
        let flow = match level.item.kind() {
            ItemKind::Graph => Flow::Rightward,
            ItemKind::Machine => Flow::Downward,
        };
        let ends: Vec<_> = level.item.ends().collect();
        let places: HashMap<_, _> = ends.iter().map(End::to_string).zip(0..).collect();
        let place = |end: End| places[&end.to_string()];

        let mut leaving = vec![Vec::new(); ends.len()];
        let mut statements = serde_json::Map::new();
        for edge in level.item.edges() {
            leaving[place(edge.from)].push(edge);
            statements.insert(
                arrow_key(level, &edge),
                details::of_statement(edge.statement),
            );
        }
        let mut cards: Vec<_> = (ends.iter().zip(&leaving))
            .map(|(&end, leaving)| Card::new(end, leaving, Self::inside(level, end, open)))
            .collect();

        let mut edges = leaving.concat();
        edges.retain(|edge| edge.from != edge.to);
        let link = |edge: &Edge| Link {
            from: place(edge.from),
            to: place(edge.to),
            label_size: label_size(&label(edge), flow),
        };
        let links: Vec<_> = edges.iter().map(link).collect();
        let sizes = cards.iter().map(Card::size);
        let sizes: Vec<_> = sizes.map(|(x, y)| flow.point(x, y)).collect();
        let layout = Layout::new(&sizes, &links);

        untangle_outlets(&mut cards, &edges, &links, &layout);
        let port = |(edge, link): (&Edge, &Link)| cards[link.from].port_middle(edge);
        let ports: Vec<_> = edges.iter().zip(&links).map(port).collect();
        let paths = arrows::paths(&layout, &links, &ports, flow);

        let size = flow.xy(layout.size());
        let mut json = json!({ "width": size.0, "height": size.1, "statements": statements });
        json["details"] = details::of_item(level.item);
        json["arrows"] = (edges.iter().zip(&paths).zip(&layout.routes))
            .map(|((edge, path), route)| arrow(level, flow, edge, path, route.label))
            .collect();
        json["cards"] = (cards.into_iter().zip(&layout.boxes))
            .map(|(card, rect)| card.into_json(level, flow.xy(rect.near())))
            .collect();
        Self { size, json }
    }

    /// The scene of the item that is nested at `end`, if that is open.
    fn inside(level: Level, end: End, open: &BTreeSet<usize>) -> Option<Self> {
        let End::Node(node) = end else { return None };
        let inner = level.inside(node.index())?;
        let is_open = open.contains(&inner.owner()?.position());
        is_open.then(|| Self::new(inner, open))
    }
}

/// Puts each card's ports in the order of where their wires go, so that those do not cross.
fn untangle_outlets(cards: &mut [Card], edges: &[Edge], links: &[Link], layout: &Layout) {
    let mut headings = HashMap::new();
    for (index, (edge, link)) in edges.iter().zip(links).enumerate() {
        let heading = arrows::heading(layout, links, index, true);
        headings.insert((link.from, card::outlet(edge)), heading);
    }
    for (place, card) in cards.iter_mut().enumerate() {
        let heading = |outlet| headings.get(&(place, Some(outlet))).unwrap_or(&f64::MAX);
        card.outlets
            .sort_by(|&a, &b| heading(a).total_cmp(heading(b)));
    }
}

/// The lines of an arrow's label. A wire's port is named on its card instead.
fn label(edge: &Edge) -> Vec<String> {
    let Statement::Wire(wire, target) = edge.statement else {
        return text::wrap(&text::written(|out| edge.write_label(out)));
    };
    let input = match target {
        Some(Target::Restart(_)) => "restart",
        Some(Target::Abort(_)) => "abort",
        _ => "",
    };
    text::wrap(&format!("{} {input}", wire.reasons().unwrap_or_default()))
}

fn label_size(lines: &[String], flow: Flow) -> Point {
    let widest = lines.iter().map(|line| text::width(line)).reduce(f64::max);
    widest.map_or_else(Point::default, |widest| {
        flow.point(
            (widest * text::SMALL_CHAR).ceil() + 2.0 * LABEL_PADDING,
            times(lines.len()) * text::LINE_HEIGHT + LABEL_PADDING,
        )
    })
}

fn arrow(level: Level, flow: Flow, edge: &Edge, path: &str, label_rect: Rect) -> Value {
    let leaves_by_exit = match edge.statement {
        Statement::Rule(rule) => matches!(rule.origin(), Origin::Exit(_) | Origin::OtherExits),
        _ => card::outlet(edge).is_some_and(|it| it.is_none_or(|port| port.kind == PortKind::Exit)),
    };
    let kind = match (edge.style, edge.statement) {
        (Style::Owning, _) => "subgraph",
        (Style::Abort, _) => "abort",
        (Style::Aside, _) => "jump",
        (Style::Event, _) if leaves_by_exit => "exit",
        (Style::Event, Statement::Rule(_)) => "rule",
        (Style::Event, _) => "event",
    };
    let from = match (edge.from, edge.statement) {
        (End::Node(node), Statement::Rule(_)) => Some(level.path(node.index()).position()),
        _ => None,
    };
    let ((x, y), (width, height)) = (flow.xy(label_rect.near()), flow.xy(label_rect.size));
    json!({
        "statement": arrow_key(level, edge),
        "from": from,
        "kind": kind,
        "path": path,
        "label": { "x": x, "y": y, "width": width, "height": height, "lines": label(edge) },
    })
}
