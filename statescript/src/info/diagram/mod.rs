//! One walk over an item and all that is nested in it, which each diagram language spells its own way.

mod dot;
mod language;

use super::edge::End;
use super::flowchart::{Label, Shape, Text};
use super::{Info, Node, NodeKind, write_joined};
use crate::trace::Level;
use core::fmt::{self, Write};
use language::Language;

/// The most characters of a node's definition that a diagram shows.
const CODE_WIDTH: usize = 48;

impl Info {
    /// The item, and all that is nested in it, as a Mermaid flowchart.
    #[inline]
    #[must_use]
    pub fn mermaid(&'static self) -> impl fmt::Display + fmt::Debug + Copy {
        Diagram(self, &language::MERMAID)
    }

    /// The item, and all that is nested in it, in Graphviz's DOT language.
    #[inline]
    #[must_use]
    pub fn dot(&'static self) -> impl fmt::Display + fmt::Debug + Copy {
        Diagram(self, &dot::DOT)
    }
}

#[derive(Clone, Copy)]
struct Diagram(&'static Info, &'static Language);

impl fmt::Display for Diagram {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(item, language) = *self;
        (language.open)(f, item.name())?;
        let scope = Scope {
            language,
            level: Level::outermost(item),
            depth: 1,
        };
        scope.draw_item(f)?;
        writeln!(f, "{}", language.close)
    }
}

impl fmt::Debug for Diagram {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Diagram").field(self.0).finish()
    }
}

/// The item that is being drawn, and how many frames are around the pen.
#[derive(Clone, Copy)]
struct Scope {
    language: &'static Language,
    level: Level,
    depth: usize,
}

impl Scope {
    #[inline]
    fn draw_item(self, out: &mut dyn Write) -> fmt::Result {
        self.draw_contents(out, None)?;
        for edge in self.level.item.edges() {
            let label: Label = &|out| edge.write_label(out);
            let label = edge.has_label().then_some(label);
            let (from, to) = (self.id(edge.from), self.id(edge.to));
            self.new_line(out)?;
            (self.language.edge)(out, [&from, &to], edge.style, label)?;
        }
        Ok(())
    }

    #[inline]
    fn draw_contents(self, out: &mut dyn Write, block: Option<Node>) -> fmt::Result {
        self.level
            .item
            .ends_in(block)
            .try_for_each(|end| match end {
                End::Node(node) if node.is_block() => self.draw_block(out, node),
                End::Node(node) => match self.level.inside(node.index()) {
                    Some(level) => self.draw_nested(out, node, level),
                    None => self.draw_end(out, end),
                },
                _ => self.draw_end(out, end),
            })
    }

    #[inline]
    fn draw_block(self, out: &mut dyn Write, block: Node) -> fmt::Result {
        let parallel = if block.is_parallel() {
            " (parallel)"
        } else {
            ""
        };
        let title: Label = &|out| write!(out, "{block}{parallel}");
        let inside = self.open_frame(out, &self.id(format_args!("b{}", block.index())), title)?;
        inside.draw_end(out, End::Node(block))?;
        inside.draw_contents(out, Some(block))?;
        if block.is_parallel() {
            let mut regions = block.children().map(End::Node);
            regions.try_for_each(|region| inside.tether(out, block, self.id(region)))?;
        } else {
            inside.tether(out, block, self.id(End::Start(Some(block))))?;
        }
        self.close_frame(out)
    }

    #[inline]
    fn draw_nested(self, out: &mut dyn Write, state: Node, level: Level) -> fmt::Result {
        let title: Label = &|out| out.write_str(level.item.name());
        let inside = self.open_frame(out, &format_args!("in{}", level.first), title)?;
        let nested = Self { level, ..inside };
        inside.draw_end(out, End::Node(state))?;
        nested.draw_item(out)?;
        inside.tether(out, state, nested.id(End::Start(None)))?;
        self.close_frame(out)
    }

    #[inline]
    fn draw_end(self, out: &mut dyn Write, end: End) -> fmt::Result {
        self.new_line(out)?;
        (self.language.node)(out, &self.id(end), shape(end), &|out| {
            write_caption(out, end)
        })
    }

    #[inline]
    fn tether(self, out: &mut dyn Write, state: Node, inner: Id<End>) -> fmt::Result {
        self.new_line(out)?;
        (self.language.tether)(out, [&self.id(End::Node(state)), &inner])
    }

    #[inline]
    fn open_frame(
        self,
        out: &mut dyn Write,
        id: &dyn fmt::Display,
        title: Label,
    ) -> Result<Self, fmt::Error> {
        self.new_line(out)?;
        (self.language.open_frame)(out, id, title)?;
        let depth = self.depth + 1;
        Ok(Self { depth, ..self })
    }

    #[inline]
    fn close_frame(self, out: &mut dyn Write) -> fmt::Result {
        self.new_line(out)?;
        out.write_str(self.language.close_frame)
    }

    #[inline]
    fn new_line(self, out: &mut dyn Write) -> fmt::Result {
        write!(out, "\n{:1$}", "", 4 * self.depth)
    }

    #[inline]
    fn id<T>(self, local: T) -> Id<T> {
        let level = self.level.first;
        Id { level, local }
    }
}

/// Displays as an identifier that is unique in the diagram.
struct Id<T> {
    level: usize,
    /// Unique in its item.
    local: T,
}

impl<T: fmt::Display> fmt::Display for Id<T> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            0 => write!(f, "{}", self.local),
            level => write!(f, "in{level}_{}", self.local),
        }
    }
}

#[inline]
fn shape(end: End) -> Shape {
    match end {
        End::Node(node) => match node.kind() {
            NodeKind::State | NodeKind::Watch | NodeKind::Listen | NodeKind::Until => Shape::State,
            NodeKind::Action => Shape::Action,
            NodeKind::Condition | NodeKind::Choice => Shape::Branch,
            NodeKind::Join => Shape::Join,
        },
        End::Start(_) => Shape::Start,
        End::Halt => Shape::Halt,
        End::Any(_) | End::Jump(_) | End::Nowhere(_) => Shape::Marker,
    }
}

/// An end's name and, for a node, a line each for its definition, its pool, its tag and its bans.
#[inline]
fn write_caption(out: &mut dyn Text, end: End) -> fmt::Result {
    end.write_name(out)?;
    match end {
        End::Node(node) => write_details(out, node),
        _ => Ok(()),
    }
}

#[inline]
fn write_details(out: &mut dyn Text, node: Node) -> fmt::Result {
    if let Some(code) = node.code() {
        out.line_break()?;
        match code.char_indices().nth(CODE_WIDTH) {
            Some((cut, _)) => write!(out, "{}…", &code[..cut])?,
            None => out.write_str(code)?,
        }
    }
    if let Some(size) = node.pool() {
        out.line_break()?;
        write!(out, "pool of {size}")?;
    }
    if let Some(tag) = node.written_tag() {
        out.line_break()?;
        write!(out, "tag {tag}")?;
    }
    if node.bans().next().is_some() {
        out.line_break()?;
        out.write_str("bans ")?;
        write_joined(out, node.bans(), ", ")?;
    }
    Ok(())
}
