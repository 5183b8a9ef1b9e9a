//! The Mermaid diagram in a generated type's rustdoc.
//!
//! rustdoc needs its text before rustc knows any type, so this is a sketch of one item from what
//! is written. `INFO.mermaid()` draws the whole.

use super::flowchart::{self, Label, Shape, Style};
use super::text;
use crate::ir::{
    Body, Destination, Entry, Graph, Item, Machine, NodeId, NodeKind, Origin, Outlet, OwnPort,
    Resume, Rule, Source, Target,
};
use std::collections::HashSet;
use std::fmt::{self, Write};

pub fn sketch(item: &Item) -> String {
    let mut sketch = Sketch {
        item,
        out: flowchart::OPEN.to_owned(),
        depth: 1,
        markers: HashSet::new(),
    };
    sketch.draw().expect("a string takes any text");
    sketch.out
}

struct Sketch<'a> {
    item: &'a Item,
    out: String,
    depth: usize,
    /// The ids of those that have been drawn.
    markers: HashSet<String>,
}

impl Sketch<'_> {
    fn draw(&mut self) -> fmt::Result {
        self.contents(None)?;
        match &self.item.body {
            Body::Graph(graph) => self.wires(graph),
            Body::Machine(machine) => self.rules(machine),
        }
    }

    fn new_line(&mut self) -> &mut dyn Write {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(' ', 4 * self.depth));
        &mut self.out
    }

    /// The nodes that are declared in `block`, or at the top level.
    fn contents(&mut self, block: Option<NodeId>) -> fmt::Result {
        for (id, node) in self.item.nodes.iter().enumerate() {
            match (node.parent == block, node.is_block()) {
                (true, true) => self.block(id)?,
                (true, false) => self.node(id)?,
                (false, _) => {}
            }
        }
        Ok(())
    }

    fn block(&mut self, id: NodeId) -> fmt::Result {
        let node = &self.item.nodes[id];
        let parallel = if node.is_parallel { " (parallel)" } else { "" };
        let title: Label = &|out| write!(out, "{}{parallel}", text::name(&node.name));
        flowchart::open_frame(self.new_line(), &format_args!("b{id}"), title)?;
        self.depth += 1;
        self.node(id)?;
        self.contents(Some(id))?;
        let firsts = if node.is_parallel {
            node.children.iter().copied().map(node_id).collect()
        } else {
            vec![self.start(Some(id))?]
        };
        for first in firsts {
            flowchart::tether(self.new_line(), [&node_id(id), &first])?;
        }
        let is_any = |rule: &Rule| rule.is_from_any() && rule.written_in == Some(id);
        if matches!(&self.item.body, Body::Machine(machine) if machine.rules.iter().any(is_any)) {
            self.any(Some(id))?;
        }
        self.depth -= 1;
        self.new_line().write_str(flowchart::CLOSE_FRAME)
    }

    fn node(&mut self, id: NodeId) -> fmt::Result {
        let node = &self.item.nodes[id];
        let shape = match node.kind {
            NodeKind::Action(_) => Shape::Action,
            NodeKind::Condition(_) | NodeKind::Choice | NodeKind::Computed { .. } => Shape::Branch,
            NodeKind::Join => Shape::Join,
            _ => Shape::State,
        };
        flowchart::node(self.new_line(), &node_id(id), shape, &|out| {
            out.write_str(&text::name(&node.name))?;
            let Some(size) = &node.pool else {
                return Ok(());
            };
            out.line_break()?;
            write!(out, "pool of {}", text::code(size))
        })
    }

    /// Draws what is not a node the first time that it is needed, and gives its id.
    fn marker(&mut self, id: String, shape: Shape, name: &str) -> Result<String, fmt::Error> {
        if self.markers.insert(id.clone()) {
            flowchart::node(self.new_line(), &id, shape, &|out| out.write_str(name))?;
        }
        Ok(id)
    }

    fn start(&mut self, block: Option<NodeId>) -> Result<String, fmt::Error> {
        self.marker(id_in(block, "start"), Shape::Start, "start")
    }

    fn any(&mut self, block: Option<NodeId>) -> Result<String, fmt::Error> {
        self.marker(id_in(block, "any"), Shape::Marker, "any state")
    }

    fn halt(&mut self) -> Result<String, fmt::Error> {
        self.marker("halt".to_owned(), Shape::Halt, "halt")
    }

    fn edge(&mut self, from: &str, to: &str, style: Style, label: &str) -> fmt::Result {
        let words: Label = &|out| out.write_str(label.trim());
        let label = (!label.is_empty()).then_some(words);
        flowchart::edge(self.new_line(), [&from, &to], style, label)
    }

    fn wires(&mut self, graph: &Graph) -> fmt::Result {
        for wire in &graph.wires {
            let (from, (port, owns)) = match &wire.source {
                Source::Start => (self.start(None)?, (String::new(), true)),
                Source::Node(node, outlet) => (node_id(*node), outlet_label(outlet)),
            };
            let style = if owns { Style::Owning } else { Style::Event };
            for target in &wire.targets {
                let (style, input, to) = match target {
                    Target::Enter(entry) => (style, "", node_id(entry.node)),
                    Target::Restart(entry) => (style, " (restart)", node_id(entry.node)),
                    Target::Abort(node, _) => (Style::Abort, " (abort)", node_id(*node)),
                    Target::Halt(_) => (style, "", self.halt()?),
                };
                self.edge(&from, &to, style, &format!("{port}{input}"))?;
            }
        }
        Ok(())
    }

    fn rules(&mut self, machine: &Machine) -> fmt::Result {
        for (index, rule) in machine.rules.iter().enumerate() {
            let sources = match &rule.from {
                Origin::Start => vec![self.start(rule.written_in)?],
                Origin::Any { .. } => vec![self.any(rule.written_in)?],
                Origin::States(states) => states.iter().copied().map(node_id).collect(),
                Origin::Exit(id, _) | Origin::Choice(id) => vec![node_id(*id)],
            };
            let label = format!("[{}]{}", index + 1, rule_label(self.item, rule));
            for from in &sources {
                match &rule.to {
                    None => self.edge(from, from, Style::Aside, &label)?,
                    Some(Destination::Halt(_)) => {
                        let halt = self.halt()?;
                        self.edge(from, &halt, Style::Event, &label)?;
                    }
                    Some(_) => {}
                }
                for entry in rule.targets() {
                    let label = label.clone() + resume_label(entry);
                    self.edge(from, &node_id(entry.node), Style::Event, &label)?;
                }
            }
        }
        for (index, jump) in machine.jumps.iter().enumerate() {
            let name = format!("jump {}", text::name(&jump.keyword));
            let from = self.marker(format!("j{index}"), Shape::Marker, &name)?;
            let label = resume_label(&jump.to);
            self.edge(&from, &node_id(jump.to.node), Style::Aside, label)?;
        }
        Ok(())
    }
}

fn node_id(node: NodeId) -> String {
    format!("n{node}")
}

fn id_in(block: Option<NodeId>, word: &str) -> String {
    block.map_or_else(|| word.to_owned(), |block| format!("n{block}_{word}"))
}

/// The port's name, and whether it is known to own what it starts.
fn outlet_label(outlet: &Outlet) -> (String, bool) {
    let name = match outlet {
        Outlet::Next => String::new(),
        Outlet::Branch(value) | Outlet::Watched(value) => value.to_string(),
        Outlet::OnActivate => "on_activate".to_owned(),
        Outlet::OnDeactivate(None) => "on_deactivate".to_owned(),
        Outlet::OnDeactivate(Some(reasons)) => format!("on_deactivate({})", text::code(reasons)),
        Outlet::OnAbort => "on_abort".to_owned(),
        Outlet::Subgraph => "subgraph".to_owned(),
        Outlet::Heard => "Heard".to_owned(),
        Outlet::Own(port) => own_port_label(port),
    };
    (
        name,
        matches!(outlet, Outlet::Subgraph | Outlet::Watched(_)),
    )
}

fn own_port_label(port: &OwnPort) -> String {
    match port {
        OwnPort::Named(name, _) => text::name(name),
        OwnPort::Index(index, _) => format!("port {index}"),
        OwnPort::OtherExits(_) => "other exits".to_owned(),
    }
}

fn resume_label(entry: &Entry) -> &'static str {
    match entry.resume {
        None => "",
        Some(Resume::Shallow) => " (resume)",
        Some(Resume::Deep) => " (resume_deep)",
    }
}

fn rule_label(item: &Item, rule: &Rule) -> String {
    let name = |id: NodeId| text::name(&item.nodes[id].name);
    let mut label = match &rule.from {
        Origin::Exit(_, port) => format!(" {}", own_port_label(port)),
        Origin::Any { except } if !except.is_empty() => {
            let names: Vec<_> = except.iter().copied().map(name).collect();
            format!(" except {}", names.join(" | "))
        }
        _ => String::new(),
    };
    let tests = rule.tests.iter().map(|test| {
        let not = if test.is_negated { "!" } else { "" };
        format!("{not}{}", name(test.state))
    });
    let limit = rule.defer.as_ref().and_then(|defer| defer.limit.as_ref());
    let before_guard = if rule.is_sustained { "while" } else { "if" };
    let clauses = [
        ("on", rule.on.as_ref().map(text::code)),
        ("after", rule.after.as_ref().map(text::delay)),
        ("for", limit.map(text::delay)),
        ("in", tests.reduce(|left, right| left + " & " + &right)),
        (before_guard, rule.guard.as_ref().map(text::code)),
    ];
    for (word, text) in clauses {
        if let Some(text) = text {
            label += &format!(" {word} {text}");
        }
    }
    if rule.defer.is_some() {
        label += " (defers)";
    }
    label
}
