//! Cuts a `graph!` into pieces, and says what should stand between each and the one before.

use crate::index::Invocation;
use crate::source::{SourceFile, range, span_range};
use proc_macro2::{Delimiter, Span, TokenTree};
use statescript_syntax::extent::Extent;
use statescript_syntax::syntax::Cursor;
use statescript_syntax::tree::{Contents, Edge, Form, Item, Statement};
use std::ops::Range;

/// One of the language's tokens, an attribute, or a run of the user's Rust.
pub struct Piece {
    pub bytes: Range<usize>,
    pub lead: Lead,
    /// The levels of indent that it has if it begins a line.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    Nothing,
    Space,
    /// A space, unless the author broke the line there.
    SpaceOrLine,
    /// A new line, after an opening brace or an attribute.
    Line,
    /// A new line, or one blank line if the author left any.
    Paragraph,
    BlankLine,
    /// A new line for a closing brace. Comments before it belong inside.
    Close,
}

/// Those after the opening bracket, up to and with the closing one.
pub fn pieces(invocation: &Invocation) -> Vec<Piece> {
    let mut cutter = Cutter {
        file: &invocation.site.file,
        pieces: Vec::new(),
    };
    let mut input = Cursor::inside(&invocation.body);
    let items = invocation.items.iter().filter_map(|it| it.item.as_ref());
    for (position, item) in items.enumerate() {
        let lead = if position == 0 {
            Lead::Line
        } else {
            Lead::BlankLine
        };
        cutter.item(&mut input, item, lead);
        cutter.semicolons(&mut input, 1);
    }
    cutter.push(invocation.body.span_close(), Lead::Close, 0);
    cutter.pieces
}

struct Cutter<'a> {
    file: &'a SourceFile,
    pieces: Vec<Piece>,
}

/// What the tokens of an item's header or of a statement are read with.
struct Run<'a> {
    end: usize,
    rust: &'a [Extent],
    contents: Option<&'a Contents>,
    /// Where each `after` and `for` of a rule ends, since a delay may be in parentheses.
    before_delay: Vec<usize>,
    depth: usize,
}

impl Cutter<'_> {
    fn push(&mut self, span: Span, lead: Lead, depth: usize) {
        let bytes = span_range(self.file, span);
        self.pieces.push(Piece { bytes, lead, depth });
    }

    /// Takes the next token, and those after it that begin before `end`, as one piece.
    fn take(&mut self, input: &mut Cursor, end: usize, lead: Lead, depth: usize) {
        let mut bytes = span_range(self.file, input.span());
        input.skip(1);
        while !input.is_empty() && input.span().byte_range().start < end {
            bytes.end = span_range(self.file, input.span()).end;
            input.skip(1);
        }
        self.pieces.push(Piece { bytes, lead, depth });
    }

    fn semicolons(&mut self, input: &mut Cursor, depth: usize) {
        while input.is_punct(0, ";") {
            self.take(input, 0, Lead::Nothing, depth + 1);
        }
    }

    fn item(&mut self, input: &mut Cursor, item: &Item, lead: Lead) {
        let run = Run {
            end: range(item.extent).end,
            rust: &item.rust,
            contents: item.contents.as_ref(),
            before_delay: Vec::new(),
            depth: 1,
        };
        self.run(input, &run, lead, Lead::Line);
    }

    fn statement(&mut self, input: &mut Cursor, statement: &Statement, lead: Lead, depth: usize) {
        let (contents, before_delay) = match &statement.form {
            Form::Node(node) => (node.contents.as_ref(), Vec::new()),
            Form::Edge(edge) => (None, before_delays(edge)),
            _ => (None, Vec::new()),
        };
        let run = Run {
            end: range(statement.extent).end,
            rust: &statement.rust,
            contents,
            before_delay,
            depth,
        };
        let after_attribute = if lead == Lead::Space {
            lead
        } else {
            Lead::Line
        };
        self.run(input, &run, lead, after_attribute);
    }

    fn run(&mut self, input: &mut Cursor, run: &Run, mut lead: Lead, after_attribute: Lead) {
        while input.is_punct(0, "#") {
            let end = input.peek(1).map_or(0, |it| it.span().byte_range().end);
            self.take(input, end, lead, run.depth);
            lead = after_attribute;
        }
        self.take(input, 0, lead, run.depth);
        let mut follows_where = false;
        while let Some(token) = input
            .peek(0)
            .filter(|it| it.span().byte_range().start < run.end)
        {
            let start = token.span().byte_range().start;
            if let Some(contents) = run
                .contents
                .filter(|it| it.braces.span().byte_range().start == start)
            {
                let lead = if follows_where {
                    Lead::SpaceOrLine
                } else {
                    Lead::Space
                };
                self.contents(contents, lead, run.depth);
                input.skip(1);
                continue;
            }
            let rust = run
                .rust
                .iter()
                .map(|it| range(*it))
                .filter(|it| it.start == start);
            let rust_end = rust.map(|it| it.end).max();
            let lead = match rust_end {
                Some(_) if run.depth == 1 && input.is_punct(0, "<") && self.previous() != "->" => {
                    Lead::Nothing
                }
                Some(_) => Lead::SpaceOrLine,
                None => self.lead_of(token, run),
            };
            follows_where = run.depth == 1 && input.is_word(0, "where");
            let arrow_end = input.is_punct(0, "->").then_some(start + 2);
            let end = rust_end.or(arrow_end).unwrap_or_default();
            self.take(input, end, lead, run.depth + usize::from(!follows_where));
        }
    }

    fn previous(&self) -> &str {
        self.pieces
            .last()
            .map_or("", |it| &self.file.text[it.bytes.clone()])
    }

    /// For one of the language's own tokens.
    fn lead_of(&self, token: &TokenTree, run: &Run) -> Lead {
        let previous_end = self.pieces.last().map_or(0, |it| it.bytes.end);
        match token {
            _ if matches!(self.previous(), "." | "!") => Lead::Nothing,
            TokenTree::Punct(_) if self.previous() == "->" => Lead::Space,
            TokenTree::Punct(punct) if ";,:.".contains(punct.as_char()) => Lead::Nothing,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Lead::Space,
            TokenTree::Group(_) if run.before_delay.contains(&previous_end) => Lead::Space,
            TokenTree::Group(_) => Lead::Nothing,
            _ => Lead::SpaceOrLine,
        }
    }

    fn contents(&mut self, contents: &Contents, lead: Lead, depth: usize) {
        let Contents { braces, statements } = contents;
        let text = &self.file.text[braces.span().byte_range()];
        let is_blank = text[1..text.len() - 1].trim().is_empty();
        let has_only_hooks = statements
            .iter()
            .all(|it| matches!(it.form, Form::Hook(..)));
        let (first, later, close) = match is_blank {
            true => (Lead::Nothing, Lead::Nothing, Lead::Nothing),
            _ if depth > 1 && has_only_hooks && !text.contains('\n') => {
                (Lead::Space, Lead::Space, Lead::Space)
            }
            _ => (Lead::Line, Lead::Paragraph, Lead::Close),
        };
        self.push(braces.span_open(), lead, depth);
        let mut input = Cursor::inside(braces);
        for (position, statement) in statements.iter().enumerate() {
            self.semicolons(&mut input, depth + 1);
            let lead = if position == 0 { first } else { later };
            self.statement(&mut input, statement, lead, depth + 1);
        }
        self.semicolons(&mut input, depth + 1);
        self.push(braces.span_close(), close, depth);
    }
}

fn before_delays(edge: &Edge) -> Vec<usize> {
    let delays = edge.after.iter().chain(&edge.limit);
    delays.map(|delay| delay.keyword.byte_range().end).collect()
}
