//! Wires, rules and jumps as arrows with one tail and one head: what every picture is drawn from.

pub(crate) use super::flowchart::Style;
use super::{Info, Jump, Node, Origin, PortKind, Rule, Source, Target, Wire};
use core::fmt;

/// What an arrow can touch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Node(Node),
    /// That of a block, or of the item.
    Start(Option<Node>),
    Halt,
    /// The source of every `_` rule of a block, or of the top level.
    Any(Option<Node>),
    /// The keyword of a jump.
    Jump(Jump),
    /// The loose end of a wire that has no target.
    Nowhere(Wire),
}

#[derive(Clone, Copy)]
pub(crate) enum Statement {
    Wire(Wire),
    Rule(Rule),
    Jump,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: End,
    pub to: End,
    pub style: Style,
    pub statement: Statement,
    /// The word after the dot in its target, such as `abort` or `resume`.
    pub input: Option<&'static str>,
}

impl Info {
    #[inline]
    pub(crate) fn edges(&'static self) -> impl Iterator<Item = Edge> {
        let wires = self.wires().flat_map(wire_edges);
        let rules = self.rules().flat_map(rule_edges);
        wires.chain(rules).chain(self.jumps().map(jump_edge))
    }

    /// What is drawn directly in a block, or at the top level.
    #[inline]
    pub(crate) fn ends_in(&'static self, block: Option<Node>) -> impl Iterator<Item = End> {
        let start = (!block.is_some_and(Node::is_parallel)).then_some(End::Start(block));
        let nodes = self.nodes().filter(move |node| node.parent() == block);
        let is_any = |rule: Rule| rule.written_in() == block && rule.origin() == Origin::Any;
        let any = self.rules().any(is_any).then_some(End::Any(block));
        let at_top = block.is_none().then(|| {
            let halts = self.edges().any(|edge| edge.to == End::Halt);
            let loose = self.wires().filter(|wire| wire.targets().next().is_none());
            (halts.then_some(End::Halt).into_iter())
                .chain(self.jumps().map(End::Jump))
                .chain(loose.map(End::Nowhere))
        });
        (start.into_iter().chain(nodes.map(End::Node)))
            .chain(any)
            .chain(at_top.into_iter().flatten())
    }
}

impl From<Target> for End {
    #[inline]
    fn from(target: Target) -> Self {
        target.node().map_or(Self::Halt, Self::Node)
    }
}

/// Each target, or `None` once if there is none.
#[inline]
fn or_none(targets: impl Iterator<Item = Target> + Clone) -> impl Iterator<Item = Option<Target>> {
    let none = targets.clone().next().is_none().then_some(None);
    targets.map(Some).chain(none)
}

#[inline]
fn wire_edges(wire: Wire) -> impl Iterator<Item = Edge> {
    let (from, owns) = match wire.source() {
        Source::Start => (End::Start(None), true),
        Source::Port(node, port) => (End::Node(node), port.kind == PortKind::Subgraph),
        Source::OtherExits(node) => (End::Node(node), false),
    };
    or_none(wire.targets()).map(move |target| Edge {
        from,
        to: target.map_or(End::Nowhere(wire), End::from),
        style: match target {
            Some(Target::Abort(_)) => Style::Abort,
            Some(Target::Enter(_) | Target::Restart(_)) if owns => Style::Owning,
            _ => Style::Event,
        },
        statement: Statement::Wire(wire),
        input: target.and_then(Target::input),
    })
}

#[inline]
fn rule_edges(rule: Rule) -> impl Iterator<Item = Edge> {
    let marker = match rule.origin() {
        Origin::Start => Some(End::Start(rule.written_in())),
        Origin::Any => Some(End::Any(rule.written_in())),
        Origin::Nodes | Origin::Exit(_) | Origin::OtherExits => None,
    };
    let nodes = rule.nodes().filter(move |_| marker.is_none());
    nodes.map(End::Node).chain(marker).flat_map(move |from| {
        or_none(rule.targets()).map(move |target| Edge {
            from,
            to: target.map_or(from, End::from),
            style: target.map_or(Style::Aside, |_| Style::Event),
            statement: Statement::Rule(rule),
            input: target.and_then(Target::input),
        })
    })
}

#[inline]
fn jump_edge(jump: Jump) -> Edge {
    Edge {
        from: End::Jump(jump),
        to: End::Node(jump.target()),
        style: Style::Aside,
        statement: Statement::Jump,
        input: jump.entry().input(),
    }
}

impl End {
    /// Its title.
    #[inline]
    pub fn write_name(self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self {
            Self::Node(node) => out.write_str(node.name()),
            Self::Start(_) => out.write_str("start"),
            Self::Halt => out.write_str("halt"),
            Self::Any(_) => out.write_str("any state"),
            Self::Jump(jump) => write!(out, "jump {}", jump.keyword()),
            Self::Nowhere(_) => out.write_str("no node"),
        }
    }
}

/// Displays as an identifier that is unique in its item, and has none of the user's words.
impl fmt::Display for End {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Node(node) => write!(f, "n{}", node.index()),
            Self::Start(None) => f.write_str("start"),
            Self::Start(Some(block)) => write!(f, "n{}_start", block.index()),
            Self::Halt => f.write_str("halt"),
            Self::Any(None) => f.write_str("any"),
            Self::Any(Some(block)) => write!(f, "n{}_any", block.index()),
            Self::Jump(jump) => write!(f, "j{}", jump.index()),
            Self::Nowhere(wire) => write!(f, "w{}", wire.index()),
        }
    }
}

impl Edge {
    /// A wire's port, or a rule's priority and trigger, and then the input. It may be empty.
    #[inline]
    pub fn write_label(self, out: &mut dyn fmt::Write) -> fmt::Result {
        let mut remark = self.input;
        match self.statement {
            Statement::Wire(wire) => {
                out.write_str(port_label(wire))?;
                if let Some(reasons) = wire.reasons() {
                    write!(out, "({reasons})")?;
                }
            }
            Statement::Rule(rule) => {
                write!(out, "[{}]", rule.priority())?;
                if rule.origin() == Origin::Any {
                    rule.write_exceptions(out)?;
                }
                rule.write_trigger(out)?;
                if rule.target().is_none() {
                    remark = Some(if rule.defers() { "defers" } else { "stays" });
                }
            }
            Statement::Jump => {}
        }
        let gap = if self.has_trigger() { " " } else { "" };
        remark.map_or(Ok(()), |remark| write!(out, "{gap}({remark})"))
    }

    #[inline]
    pub fn has_label(self) -> bool {
        self.has_trigger() || self.input.is_some()
    }

    #[inline]
    fn has_trigger(self) -> bool {
        match self.statement {
            Statement::Wire(wire) => !port_label(wire).is_empty(),
            Statement::Rule(_) => true,
            Statement::Jump => false,
        }
    }
}

#[inline]
fn port_label(wire: Wire) -> &'static str {
    match wire.source() {
        Source::Port(node, port) if !node.has_one_output() => port.name,
        Source::OtherExits(_) => "other exits",
        Source::Start | Source::Port(..) => "",
    }
}
