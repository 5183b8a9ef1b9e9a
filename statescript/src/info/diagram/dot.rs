//! Graphviz's DOT language.

use super::{Id, Language, Text, write_caption};
use crate::info::edge::{Edge, End, Style};
use crate::info::{Info, NodeKind};
use crate::trace::Level;
use core::fmt::{self, Write};

#[derive(Clone, Copy, Debug)]
pub(super) struct Dot;

impl Language for Dot {
    const CLOSE_NESTED: &str = "}";
    const CLOSE: &str = "\n}";

    fn open(out: &mut dyn Write, item: &Info) -> fmt::Result {
        writeln!(out, "digraph \"{}\" {{", item.name())?;
        out.write_str(concat!(
            "    graph [rankdir=LR, fontname=Helvetica, style=\"rounded,dashed\"];\n",
            "    node [fontname=Helvetica, fontsize=11, shape=box];\n",
            "    edge [fontname=Helvetica, fontsize=10];",
        ))
    }

    fn open_nested(out: &mut dyn Write, level: Level) -> fmt::Result {
        let (id, name) = (level.first, level.item.name());
        write!(out, "subgraph cluster_{id} {{ label=\"{name}\";")
    }

    fn node(out: &mut dyn Write, id: Id) -> fmt::Result {
        let look = match id.end {
            End::Node(node) => match node.kind() {
                NodeKind::Action => "shape=box",
                NodeKind::Condition | NodeKind::Choice => "shape=hexagon",
                NodeKind::State | NodeKind::Watch | NodeKind::Listen => "style=rounded",
            },
            End::Start => "shape=circle",
            End::Halt => "shape=doublecircle",
            End::Any | End::Jump(_) | End::Nowhere(_) => "shape=oval, style=dashed",
        };
        write!(out, "{id} [{look}, label=\"")?;
        write_caption(&mut Quoted(out), id.end)?;
        out.write_str("\"];")
    }

    fn edge(out: &mut dyn Write, from: Id, to: Id, edge: Edge) -> fmt::Result {
        let look = match edge.style {
            Style::Owning => "style=bold, color=\"#2563eb\", dir=both, arrowtail=diamond",
            Style::Event => "style=solid",
            Style::Abort => "style=dashed, color=\"#dc2626\", arrowhead=tee",
            Style::Aside => "style=dotted",
        };
        write!(out, "{from} -> {to} [{look}, label=\"")?;
        edge.write_label(&mut Quoted(out))?;
        out.write_str("\"];")
    }

    fn tether(out: &mut dyn Write, state: Id, start: Id) -> fmt::Result {
        write!(out, "{state} -> {start} [style=dotted, arrowhead=none];")
    }
}

/// The inside of a quoted label.
struct Quoted<'a>(&'a mut dyn Write);

impl Write for Quoted<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| match c {
            '"' | '\\' => write!(self.0, "\\{c}"),
            '&' => self.0.write_str("&amp;"),
            _ if c.is_control() => self.0.write_char(' '),
            _ => self.0.write_char(c),
        })
    }
}

impl Text for Quoted<'_> {
    fn line_break(&mut self) -> fmt::Result {
        self.0.write_str("\\n")
    }
}
