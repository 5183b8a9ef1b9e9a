//! Wires, rules and jumps as arrows with one tail and one head: what every picture is drawn from.

use super::{Info, Jump, Node, NodeKind, Origin, PortKind, Rule, Source, Target, Wire};
use core::fmt;

/// What an arrow can touch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Node(Node),
    Start,
    Halt,
    /// The source of every `_` rule.
    Any,
    /// The keyword of a jump.
    Jump(Jump),
    /// The loose end of a wire that has no target.
    Nowhere(Wire),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A wire that owns what it starts.
    Owning,
    /// Any other wire into a node or `halt`, and a rule that changes state.
    Event,
    Abort,
    /// A rule that stays in its state, or a jump.
    Aside,
}

#[derive(Clone, Copy)]
pub(crate) enum Statement {
    Wire(Wire, Option<Target>),
    Rule(Rule),
    #[cfg_attr(
        not(feature = "inspector"),
        expect(dead_code, reason = "only the inspector reads it")
    )]
    Jump(Jump),
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: End,
    pub to: End,
    pub style: Style,
    pub statement: Statement,
}

impl Info {
    pub(crate) fn edges(&'static self) -> impl Iterator<Item = Edge> {
        let wires = self.wires().flat_map(wire_edges);
        let rules = self.rules().flat_map(rule_edges);
        wires.chain(rules).chain(self.jumps().map(jump_edge))
    }

    /// All that its edges touch, each once, and any node that they do not.
    pub(crate) fn ends(&'static self) -> impl Iterator<Item = End> {
        let shared = [End::Any, End::Halt]
            .into_iter()
            .filter(|&end| self.edges().any(|edge| edge.from == end || edge.to == end));
        let loose = self.wires().filter(|wire| wire.targets().next().is_none());
        [End::Start]
            .into_iter()
            .chain(self.nodes().map(End::Node))
            .chain(shared)
            .chain(self.jumps().map(End::Jump))
            .chain(loose.map(End::Nowhere))
    }
}

impl From<Target> for End {
    fn from(target: Target) -> Self {
        match target {
            Target::Enter(node) | Target::Restart(node) | Target::Abort(node) => Self::Node(node),
            Target::Halt => Self::Halt,
        }
    }
}

fn wire_edges(wire: Wire) -> impl Iterator<Item = Edge> {
    let (from, owns) = match wire.source() {
        Source::Start => (End::Start, true),
        Source::Port(node, port) => (End::Node(node), port.kind == PortKind::Subgraph),
        Source::OtherExits(node) => (End::Node(node), false),
    };
    let no_target = wire.targets().next().is_none().then_some(None);
    let targets = wire.targets().map(Some).chain(no_target);
    targets.map(move |target| Edge {
        from,
        to: target.map_or(End::Nowhere(wire), End::from),
        style: match target {
            Some(Target::Abort(_)) => Style::Abort,
            Some(Target::Enter(_) | Target::Restart(_)) if owns => Style::Owning,
            _ => Style::Event,
        },
        statement: Statement::Wire(wire, target),
    })
}

fn rule_edges(rule: Rule) -> impl Iterator<Item = Edge> {
    let marker = match rule.origin() {
        Origin::Start => Some(End::Start),
        Origin::Any => Some(End::Any),
        Origin::Nodes | Origin::Exit(_) | Origin::OtherExits => None,
    };
    let nodes = rule.nodes().filter(move |_| marker.is_none());
    nodes.map(End::Node).chain(marker).map(move |from| {
        let (to, style) = match rule.target() {
            Some(target) => (target.into(), Style::Event),
            None => (from, Style::Aside),
        };
        Edge {
            from,
            to,
            style,
            statement: Statement::Rule(rule),
        }
    })
}

fn jump_edge(jump: Jump) -> Edge {
    Edge {
        from: End::Jump(jump),
        to: End::Node(jump.target()),
        style: Style::Aside,
        statement: Statement::Jump(jump),
    }
}

impl End {
    /// Its title.
    pub fn write_name(self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self {
            Self::Node(node) => out.write_str(node.name()),
            Self::Start => out.write_str("start"),
            Self::Halt => out.write_str("halt"),
            Self::Any => out.write_str("any state"),
            Self::Jump(jump) => write!(out, "jump {}", jump.keyword()),
            Self::Nowhere(_) => out.write_str("no node"),
        }
    }
}

/// Displays as an identifier that is unique in its item, and has none of the user's words.
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Node(node) => write!(f, "n{}", node.index()),
            Self::Start => f.write_str("start"),
            Self::Halt => f.write_str("halt"),
            Self::Any => f.write_str("any"),
            Self::Jump(jump) => write!(f, "j{}", jump.index()),
            Self::Nowhere(wire) => write!(f, "w{}", wire.index()),
        }
    }
}

impl Edge {
    /// A wire's port and input, or a rule's priority and trigger. It may be empty.
    pub fn write_label(self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self.statement {
            Statement::Wire(wire, target) => write_wire_label(out, wire, target),
            Statement::Rule(rule) => {
                write!(out, "[{}]", rule.priority())?;
                if rule.origin() == Origin::Any {
                    rule.write_exceptions(out)?;
                }
                rule.write_trigger(out)?;
                match rule.target() {
                    Some(_) => Ok(()),
                    None => out.write_str(" (stays)"),
                }
            }
            Statement::Jump(_) => Ok(()),
        }
    }
}

fn write_wire_label(out: &mut dyn fmt::Write, wire: Wire, target: Option<Target>) -> fmt::Result {
    let port = match wire.source() {
        Source::Port(node, port) if node.kind() != NodeKind::Action => port.name,
        Source::OtherExits(_) => "other exits",
        Source::Start | Source::Port(..) => "",
    };
    out.write_str(port)?;
    if let Some(reasons) = wire.reasons() {
        write!(out, "({reasons})")?;
    }
    let gap = if port.is_empty() { "" } else { " " };
    match target {
        Some(Target::Restart(_)) => write!(out, "{gap}(restart)"),
        Some(Target::Abort(_)) => write!(out, "{gap}(abort)"),
        _ => Ok(()),
    }
}
