//! The box that stands for a node: a title, notes, a row for each port and each arrow back to
//! itself, and the item that is nested in it if that is open.

use super::details;
use super::geometry::times;
use super::text::{self, LINE_HEIGHT, SMALL_CHAR, TITLE_CHAR};
use super::{Scene, arrow_key, kind_name};
use crate::info::edge::{Edge, End, Statement};
use crate::info::node::FIRST_OWN_PORT;
use crate::info::{ItemKind, Node, NodeKind, Port, Source};
use crate::trace::Level;
use serde_json::{Value, json};
use std::format;
use std::prelude::rust_2024::*;

const TITLE_HEIGHT: f64 = 28.0;
const ROW_HEIGHT: f64 = 18.0;
const PADDING: f64 = 10.0;
const FOOT: f64 = 5.0;

/// The room beside a state's title for its time, and for the button that opens it.
const TIME_WIDTH: f64 = 56.0;
const BUTTON_WIDTH: f64 = 22.0;

/// The port that an edge leaves by. Those of `node._` share one row.
pub type Outlet = Option<Port>;

pub struct Card {
    end: End,
    title: String,
    notes: Vec<String>,
    pub outlets: Vec<Outlet>,
    loops: Vec<(String, Edge)>,
    inner: Option<Scene>,
}

/// The row that an edge leaves by, if its source has rows.
pub fn outlet(edge: &Edge) -> Option<Outlet> {
    let Statement::Wire(wire, _) = edge.statement else {
        return None;
    };
    match wire.source() {
        Source::Port(node, port) => (node.kind() != NodeKind::Action).then_some(Some(port)),
        Source::OtherExits(_) => Some(None),
        Source::Start => None,
    }
}

fn outlet_name(outlet: Outlet) -> &'static str {
    outlet.map_or("other exits", |port| port.name)
}

impl Card {
    /// `leaving` has the edges that start at it.
    pub fn new(end: End, leaving: &[Edge], inner: Option<Scene>) -> Self {
        let (loops, others): (Vec<_>, Vec<_>) = leaving.iter().partition(|edge| edge.to == end);
        let mut outlets: Vec<_> = others.iter().filter_map(outlet).collect();
        let mut notes = Vec::new();
        if let End::Node(node) = end {
            notes = self::notes(node);
            if node.item().kind() == ItemKind::Graph {
                // The four ports that every state has are shown only if they are wired.
                let is_condition = node.kind() == NodeKind::Condition;
                let own = |port: &Port| is_condition || port.index >= FIRST_OWN_PORT;
                outlets.extend(node.ports().filter(own).map(Some));
            }
        }
        outlets.sort_by_key(|outlet| outlet.map_or(usize::MAX, |port| port.index));
        outlets.dedup();
        let label = |edge: Edge| text::clip(&text::written(|out| edge.write_label(out)));
        Self {
            end,
            title: text::written(|out| end.write_name(out)),
            notes,
            outlets,
            loops: (loops.into_iter())
                .map(|edge| (format!("↻ {}", label(edge)), edge))
                .collect(),
            inner,
        }
    }

    fn node(&self) -> Option<Node> {
        match self.end {
            End::Node(node) => Some(node),
            _ => None,
        }
    }

    /// The width and the height.
    pub fn size(&self) -> (f64, f64) {
        let beside_title = self.node().map_or(0.0, |node| {
            node.tag().map_or(0.0, |_| TIME_WIDTH) + node.nested().map_or(0.0, |_| BUTTON_WIDTH)
        });
        let title = text::width(&self.title) * TITLE_CHAR + beside_title;
        let rows = (self.notes.iter().map(String::as_str))
            .chain(self.outlets.iter().map(|&outlet| outlet_name(outlet)))
            .chain(self.loops.iter().map(|(label, _)| label.as_str()));
        let widest = rows.fold(title, |widest, row| {
            widest.max(text::width(row) * SMALL_CHAR)
        });
        let (inner_width, inner_height) = self.inner.as_ref().map_or((0.0, 0.0), |it| it.size);
        (
            (widest.max(inner_width) + 2.0 * PADDING).ceil(),
            self.rows_end() + inner_height + self.inner.as_ref().map_or(0.0, |_| PADDING),
        )
    }

    /// How far down the port is that `edge` leaves by, if it has one.
    pub fn port_middle(&self, edge: &Edge) -> Option<f64> {
        let outlet = outlet(edge)?;
        let row = self.outlets.iter().position(|&it| it == outlet)?;
        Some(self.row_middle(row))
    }

    /// How far down the middle of a row is. Loops follow outlets.
    fn row_middle(&self, row: usize) -> f64 {
        TITLE_HEIGHT + times(self.notes.len()) * LINE_HEIGHT + (times(row) + 0.5) * ROW_HEIGHT
    }

    fn rows_end(&self) -> f64 {
        let end = self.row_middle(self.outlets.len() + self.loops.len()) - ROW_HEIGHT / 2.0;
        if end > TITLE_HEIGHT { end + FOOT } else { end }
    }

    pub fn into_json(self, level: Level, (x, y): (f64, f64)) -> Value {
        let (width, height) = self.size();
        let notes = self.notes.iter().enumerate().map(|(line, note)| {
            json!({ "text": note, "y": TITLE_HEIGHT + (times(line) + 0.3) * LINE_HEIGHT })
        });
        let ports = self.outlets.iter().enumerate().map(|(row, &outlet)| {
            let kind = outlet.map_or("exit".to_owned(), |port| kind_name(port.kind));
            json!({ "text": outlet_name(outlet), "kind": kind, "y": self.row_middle(row) })
        });
        let loops = self.loops.iter().enumerate().map(|(row, (label, edge))| {
            let y = self.row_middle(self.outlets.len() + row);
            json!({ "text": label, "statement": arrow_key(level, edge), "y": y })
        });
        let node = self.node();
        let mut card = json!({
            "x": x, "y": y, "width": width, "height": height,
            "kind": node.map_or("marker".to_owned(), |node| kind_name(node.kind())),
            "node": node.map(|node| level.path(node.index()).position()),
            "title": self.title,
            "notes": notes.collect::<Vec<_>>(),
            "ports": ports.collect::<Vec<_>>(),
            "loops": loops.collect::<Vec<_>>(),
            "nests": node.is_some_and(|node| node.nested().is_some()),
            "details": node.map(details::of_node),
        });
        let top = self.rows_end();
        if let Some(inner) = self.inner {
            card["inner"] = json!({ "x": (width - inner.size.0) / 2.0, "y": top });
            card["inner"]["scene"] = inner.json;
        }
        card
    }
}

fn notes(node: Node) -> Vec<String> {
    let tag = node.written_tag().map(|tag| format!("#{tag}"));
    let bans: Vec<_> = node.bans().map(|tag| tag.as_str()).collect();
    let bans = (!bans.is_empty()).then(|| format!("bans {}", bans.join(", ")));
    let notes = [node.code(), tag.as_deref(), bans.as_deref()];
    notes.into_iter().flatten().map(text::clip).collect()
}
