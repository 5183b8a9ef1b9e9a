// Mermaid's flowchart language, for the sketch in rustdoc and for `Info::mermaid`.
//
// The runtime compiles this same file, through `__flowchart!`, which spares every user's build a
// crate. So it may use only `core`, and have no inner attribute.

use core::fmt::{self, Display, Write};

pub const OPEN: &str = "flowchart LR";
pub const CLOSE_FRAME: &str = "end";

#[derive(Clone, Copy)]
pub enum Shape {
    State,
    Action,
    Branch,
    Join,
    Start,
    Halt,
    /// What is not a node: "any state", a jump, or a loose end.
    Marker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A wire that owns what it starts.
    Owning,
    /// Any other wire into a node or `halt`, and a rule that changes state.
    Event,
    Abort,
    /// A rule that stays in its state, or a jump.
    Aside,
}

/// Writes a label's words, which the language must take as text.
pub type Label<'a> = &'a dyn Fn(&mut dyn Text) -> fmt::Result;

pub trait Text: Write {
    fn line_break(&mut self) -> fmt::Result;
}

#[inline]
pub fn open_frame(out: &mut dyn Write, id: &dyn Display, title: Label) -> fmt::Result {
    write!(out, "subgraph {id} [\"")?;
    title(&mut Quoted::new(out))?;
    out.write_str("\"]")
}

#[inline]
pub fn node(out: &mut dyn Write, id: &dyn Display, shape: Shape, caption: Label) -> fmt::Result {
    let (open, close) = match shape {
        Shape::State => ("(", ")"),
        Shape::Action => ("[", "]"),
        Shape::Branch => ("{{", "}}"),
        Shape::Join => ("[\\", "/]"),
        Shape::Start => ("((", "))"),
        Shape::Halt => ("(((", ")))"),
        Shape::Marker => ("([", "])"),
    };
    write!(out, "{id}{open}\"")?;
    caption(&mut Quoted::new(out))?;
    write!(out, "\"{close}")
}

#[inline]
pub fn edge(
    out: &mut dyn Write,
    [from, to]: [&dyn Display; 2],
    style: Style,
    label: Option<Label>,
) -> fmt::Result {
    let arrow = match style {
        Style::Owning => "==>",
        Style::Event => "-->",
        Style::Abort => "-.-x",
        Style::Aside => "-.->",
    };
    write!(out, "{from} {arrow}")?;
    if let Some(label) = label {
        out.write_str("|\"")?;
        label(&mut Quoted::new(out))?;
        out.write_str("\"|")?;
    }
    write!(out, " {to}")
}

/// The line from a state to what begins inside it.
#[inline]
pub fn tether(out: &mut dyn Write, [state, inner]: [&dyn Display; 2]) -> fmt::Result {
    write!(out, "{state} -.- {inner}")
}

/// Characters that Mermaid, or the Markdown, HTML and TeX in its labels, would act on.
const MARKUP: &str = "#$%*\\`~|";

/// What Mermaid looks for even between quotes, spaces aside. Escaping the last character hides it.
const KEYWORDS: [&str; 8] = [
    "style",
    "classDef",
    "](",
    "://",
    "directionT",
    "directionB",
    "directionL",
    "directionR",
];

/// What Mermaid looks for after it has undone the escapes. Only an element in between hides it.
const LATE_KEYWORDS: [&str; 3] = ["\\n", "$$", ":fa-"];

/// The inside of a quoted label.
struct Quoted<'a> {
    out: &'a mut dyn Write,
    /// The latest characters that were not spaces, with room for the longest keyword.
    recent: [u8; 10],
    in_word: bool,
}

impl<'a> Quoted<'a> {
    #[inline]
    fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            recent: [0; 10],
            in_word: false,
        }
    }

    #[inline]
    fn push(&mut self, c: char) -> fmt::Result {
        let may_open_emphasis = c == '_' && !self.in_word;
        self.in_word = c.is_alphanumeric();
        if c == ' ' {
            return self.out.write_char(c);
        }
        if !c.is_whitespace() {
            self.recent[0] = u8::try_from(c).unwrap_or_default();
            self.recent.rotate_left(1);
        }
        let ends = |keyword: &&str| self.recent.ends_with(keyword.as_bytes());
        let is_special = may_open_emphasis
            || c.is_whitespace()
            || c.is_control()
            || MARKUP.contains(c)
            || KEYWORDS.iter().any(ends);
        if LATE_KEYWORDS.iter().any(ends) {
            self.out.write_str("<i></i>")?;
        }
        match c {
            '"' => self.out.write_str("#quot;"),
            '&' => self.out.write_str("#amp;"),
            '<' => self.out.write_str("#lt;"),
            '>' => self.out.write_str("#gt;"),
            _ if is_special => write!(self.out, "#{};", u32::from(c)),
            _ => self.out.write_char(c),
        }
    }
}

impl Write for Quoted<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.push(c))
    }
}

impl Text for Quoted<'_> {
    #[inline]
    fn line_break(&mut self) -> fmt::Result {
        self.in_word = false;
        self.out.write_str("<br>")
    }
}
