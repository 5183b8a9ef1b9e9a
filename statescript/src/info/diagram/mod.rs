//! One walk over an item and all that is nested in it, which each diagram language spells its own way.

mod dot;
mod mermaid;

use super::edge::{Edge, End};
use super::{Info, Node, write_joined};
use crate::trace::Level;
use core::fmt::{self, Write};

/// The most characters of a node's definition that a diagram shows.
const CODE_WIDTH: usize = 48;

impl Info {
    /// The item, and all that is nested in it, as a Mermaid flowchart.
    #[must_use]
    pub fn mermaid(&'static self) -> impl fmt::Display + fmt::Debug + Copy {
        Diagram(self, mermaid::Mermaid)
    }

    /// The item, and all that is nested in it, in Graphviz's DOT language.
    #[must_use]
    pub fn dot(&'static self) -> impl fmt::Display + fmt::Debug + Copy {
        Diagram(self, dot::Dot)
    }
}

/// Each method writes one line, without its indent or its end.
trait Language {
    fn open(out: &mut dyn Write, item: &Info) -> fmt::Result;
    fn open_nested(out: &mut dyn Write, level: Level) -> fmt::Result;
    fn node(out: &mut dyn Write, id: Id) -> fmt::Result;
    fn edge(out: &mut dyn Write, from: Id, to: Id, edge: Edge) -> fmt::Result;
    /// The line from a state to the `start` of the item that is nested in it.
    fn tether(out: &mut dyn Write, state: Id, start: Id) -> fmt::Result;

    const CLOSE_NESTED: &str;
    const CLOSE: &str;
}

#[derive(Clone, Copy, Debug)]
struct Diagram<L>(&'static Info, L);

impl<L: Language> fmt::Display for Diagram<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        L::open(f, self.0)?;
        let level = Level::outermost(self.0);
        draw::<L>(f, Scope { level, depth: 1 })?;
        writeln!(f, "{}", L::CLOSE)
    }
}

/// The item that is being drawn.
#[derive(Clone, Copy)]
struct Scope {
    level: Level,
    depth: usize,
}

impl Scope {
    fn new_line(self, out: &mut dyn Write) -> fmt::Result {
        write!(out, "\n{:1$}", "", 4 * self.depth)
    }

    fn id(self, end: End) -> Id {
        Id { scope: self, end }
    }
}

/// Displays as an identifier that is unique in the diagram.
#[derive(Clone, Copy)]
struct Id {
    scope: Scope,
    end: End,
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scope.level.first {
            0 => write!(f, "{}", self.end),
            first => write!(f, "in{first}_{}", self.end),
        }
    }
}

fn draw<L: Language>(out: &mut dyn Write, scope: Scope) -> fmt::Result {
    let item = scope.level.item;
    for end in item.ends() {
        scope.new_line(out)?;
        if let End::Node(node) = end
            && let Some(level) = scope.level.inside(node.index())
        {
            let inner = Scope {
                level,
                depth: scope.depth + 1,
            };
            L::open_nested(out, level)?;
            inner.new_line(out)?;
            L::node(out, scope.id(end))?;
            draw::<L>(out, inner)?;
            inner.new_line(out)?;
            L::tether(out, scope.id(end), inner.id(End::Start))?;
            scope.new_line(out)?;
            out.write_str(L::CLOSE_NESTED)?;
        } else {
            L::node(out, scope.id(end))?;
        }
    }
    for edge in item.edges() {
        scope.new_line(out)?;
        L::edge(out, scope.id(edge.from), scope.id(edge.to), edge)?;
    }
    Ok(())
}

/// Writes the user's words so that the language takes them as text.
trait Text: Write {
    fn line_break(&mut self) -> fmt::Result;
}

/// An end's name and, for a node, a line each for its definition, its tag and its bans.
fn write_caption(out: &mut impl Text, end: End) -> fmt::Result {
    end.write_name(out)?;
    match end {
        End::Node(node) => write_details(out, node),
        _ => Ok(()),
    }
}

fn write_details(out: &mut impl Text, node: Node) -> fmt::Result {
    if let Some(code) = node.code() {
        out.line_break()?;
        match code.char_indices().nth(CODE_WIDTH) {
            Some((cut, _)) => write!(out, "{}…", &code[..cut])?,
            None => out.write_str(code)?,
        }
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

fn has_label(edge: Edge) -> bool {
    /// Fails at the first character.
    struct Refuse;

    impl Write for Refuse {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.is_empty().then_some(()).ok_or(fmt::Error)
        }
    }

    edge.write_label(&mut Refuse).is_err()
}
