//! Graphviz's DOT language.

use super::language::{Ends, Language};
use crate::info::flowchart::{Label, Shape, Style, Text};
use core::fmt::{self, Display, Write};

pub(super) const DOT: Language = Language {
    open,
    open_frame,
    node,
    edge,
    tether,
    close_frame: "}",
    close: "\n}",
};

#[inline]
fn open(out: &mut dyn Write, name: &str) -> fmt::Result {
    writeln!(out, "digraph \"{name}\" {{")?;
    out.write_str(concat!(
        "    graph [rankdir=LR, fontname=Helvetica, style=\"rounded,dashed\"];\n",
        "    node [fontname=Helvetica, fontsize=11, shape=box];\n",
        "    edge [fontname=Helvetica, fontsize=10];",
    ))
}

#[inline]
fn open_frame(out: &mut dyn Write, id: &dyn Display, title: Label) -> fmt::Result {
    write!(out, "subgraph cluster_{id} {{ label=\"")?;
    title(&mut Quoted(out))?;
    out.write_str("\";")
}

#[inline]
fn node(out: &mut dyn Write, id: &dyn Display, shape: Shape, caption: Label) -> fmt::Result {
    let look = match shape {
        Shape::State => "style=rounded",
        Shape::Action => "shape=box",
        Shape::Branch => "shape=hexagon",
        Shape::Join => "shape=invtrapezium",
        Shape::Start => "shape=circle",
        Shape::Halt => "shape=doublecircle",
        Shape::Marker => "shape=oval, style=dashed",
    };
    write!(out, "{id} [{look}, label=\"")?;
    caption(&mut Quoted(out))?;
    out.write_str("\"];")
}

#[inline]
fn edge(out: &mut dyn Write, [from, to]: Ends, style: Style, label: Option<Label>) -> fmt::Result {
    let look = match style {
        Style::Owning => "style=bold, color=\"#2563eb\", dir=both, arrowtail=diamond",
        Style::Event => "style=solid",
        Style::Abort => "style=dashed, color=\"#dc2626\", arrowhead=tee",
        Style::Aside => "style=dotted",
    };
    write!(out, "{from} -> {to} [{look}, label=\"")?;
    if let Some(label) = label {
        label(&mut Quoted(out))?;
    }
    out.write_str("\"];")
}

#[inline]
fn tether(out: &mut dyn Write, [state, inner]: Ends) -> fmt::Result {
    write!(out, "{state} -> {inner} [style=dotted, arrowhead=none];")
}

/// The inside of a quoted label.
struct Quoted<'a>(&'a mut dyn Write);

impl Write for Quoted<'_> {
    #[inline]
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
    #[inline]
    fn line_break(&mut self) -> fmt::Result {
        self.0.write_str("\\n")
    }
}
