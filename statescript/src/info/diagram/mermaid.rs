//! Mermaid's flowchart language.

use super::{Id, Language, Text, has_label, write_caption};
use crate::info::edge::{Edge, End, Style};
use crate::info::{Info, NodeKind};
use crate::trace::Level;
use core::fmt::{self, Write};

#[derive(Clone, Copy, Debug)]
pub(super) struct Mermaid;

impl Language for Mermaid {
    const CLOSE_NESTED: &str = "end";
    const CLOSE: &str = "";

    fn open(out: &mut dyn Write, _: &Info) -> fmt::Result {
        out.write_str("flowchart LR")
    }

    fn open_nested(out: &mut dyn Write, level: Level) -> fmt::Result {
        write!(out, "subgraph in{} [\"", level.first)?;
        Quoted::new(out).write_str(level.item.name())?;
        out.write_str("\"]")
    }

    fn node(out: &mut dyn Write, id: Id) -> fmt::Result {
        let (open, close) = match id.end {
            End::Node(node) => match node.kind() {
                NodeKind::Action => ("[", "]"),
                NodeKind::Condition | NodeKind::Choice => ("{{", "}}"),
                NodeKind::State | NodeKind::Watch | NodeKind::Listen => ("(", ")"),
            },
            End::Start => ("((", "))"),
            End::Halt => ("(((", ")))"),
            End::Any | End::Jump(_) | End::Nowhere(_) => ("([", "])"),
        };
        write!(out, "{id}{open}\"")?;
        write_caption(&mut Quoted::new(out), id.end)?;
        write!(out, "\"{close}")
    }

    fn edge(out: &mut dyn Write, from: Id, to: Id, edge: Edge) -> fmt::Result {
        let arrow = match edge.style {
            Style::Owning => "==>",
            Style::Event => "-->",
            Style::Abort => "-.-x",
            Style::Aside => "-.->",
        };
        write!(out, "{from} {arrow}")?;
        if has_label(edge) {
            out.write_str("|\"")?;
            edge.write_label(&mut Quoted::new(out))?;
            out.write_str("\"|")?;
        }
        write!(out, " {to}")
    }

    fn tether(out: &mut dyn Write, state: Id, start: Id) -> fmt::Result {
        write!(out, "{state} -.- {start}")
    }
}

/// Characters that Mermaid, or the Markdown, HTML and TeX in its labels, would act on.
const MARKUP: &str = "#$%*\\`~|";

/// What Mermaid looks for even between quotes, spaces aside. Escaping the last character hides it.
const KEYWORDS: [&str; 9] = [
    "style",
    "classDef",
    ":fa-",
    "](",
    "://",
    "directionT",
    "directionB",
    "directionL",
    "directionR",
];

/// The inside of a quoted label.
struct Quoted<'a> {
    out: &'a mut dyn Write,
    /// The latest characters that were not spaces, with room for the longest keyword.
    recent: [u8; 10],
    in_word: bool,
}

impl<'a> Quoted<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            recent: [0; 10],
            in_word: false,
        }
    }

    /// Takes the next character, and says whether it must be written by number.
    fn is_special(&mut self, c: char) -> bool {
        let may_open_emphasis = c == '_' && !self.in_word;
        self.in_word = c.is_alphanumeric();
        if c.is_whitespace() {
            return c != ' ';
        }
        self.recent[0] = u8::try_from(c).unwrap_or_default();
        self.recent.rotate_left(1);
        let ends_keyword = |keyword: &&str| self.recent.ends_with(keyword.as_bytes());
        may_open_emphasis
            || c.is_control()
            || MARKUP.contains(c)
            || KEYWORDS.iter().any(ends_keyword)
    }
}

impl Write for Quoted<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars()
            .try_for_each(|c| match (c, self.is_special(c)) {
                ('"', _) => self.out.write_str("#quot;"),
                ('&', _) => self.out.write_str("#amp;"),
                ('<', _) => self.out.write_str("#lt;"),
                ('>', _) => self.out.write_str("#gt;"),
                (_, true) => write!(self.out, "#{};", u32::from(c)),
                (_, false) => self.out.write_char(c),
            })
    }
}

impl Text for Quoted<'_> {
    fn line_break(&mut self) -> fmt::Result {
        self.in_word = false;
        self.out.write_str("<br>")
    }
}
