//! Writes pieces out with new white space between them.

use super::pieces::{Lead, Piece};
use crate::lexemes::{comments, shifted};
use crate::source::{SourceFile, indent_of};
use std::ops::Range;

pub struct Printer<'a> {
    pub file: &'a SourceFile,
    pub lexemes: &'a [Range<usize>],
    pub out: &'a mut String,
    /// The indent of the line on which the `graph!` begins.
    pub margin: String,
    pub unit: &'a str,
    pub newline: &'static str,
}

impl Printer<'_> {
    /// Writes all from `start` to the end of the last piece.
    pub fn print(&mut self, mut start: usize, pieces: &[Piece]) {
        for piece in pieces {
            self.gap(start..piece.bytes.start, piece);
            self.piece(piece.bytes.clone());
            start = piece.bytes.end;
        }
    }

    /// Comments keep their order, and whether they begin a line.
    fn gap(&mut self, gap: Range<usize>, next: &Piece) {
        let text = &self.file.text;
        let (mut at, mut has_broken) = (gap.start, false);
        let comment_depth = next.depth + usize::from(next.lead == Lead::Close);
        for comment in comments(text, gap.clone()) {
            let space = &text[at..comment.start];
            if space.contains('\n') {
                self.line(
                    space,
                    is_blank_line(next.lead, has_broken, space),
                    comment_depth,
                );
                has_broken = true;
            } else {
                // Remarks at the ends of lines are often lined up by hand.
                self.out
                    .push_str(if space.is_empty() { " " } else { space });
            }
            self.out.push_str(&text[comment.clone()]);
            at = comment.end;
        }
        let (space, has_comments) = (&text[at..gap.end], at > gap.start);
        let was_broken = space.contains('\n');
        match next.lead {
            Lead::Close => self.line(space, false, next.depth),
            Lead::Nothing if !has_comments => {}
            Lead::Space if !has_comments => self.out.push(' '),
            Lead::Line | Lead::Paragraph | Lead::BlankLine if !has_broken || was_broken => {
                self.line(
                    space,
                    is_blank_line(next.lead, has_broken, space),
                    next.depth,
                );
            }
            _ if was_broken => self.line(space, false, next.depth),
            _ => self.out.push(' '),
        }
    }

    /// The lines that `space` ended keep their own ends, in a file that mixes them.
    fn line(&mut self, space: &str, after_blank_line: bool, depth: usize) {
        let ends = space.split_inclusive('\n').filter(|it| it.ends_with('\n'));
        let ends = ends.map(|it| if it.ends_with("\r\n") { "\r\n" } else { "\n" });
        let ends = ends.chain([self.newline; 2]);
        self.out
            .extend(ends.take(1 + usize::from(after_blank_line)));
        self.out.push_str(&self.margin);
        self.out.push_str(&self.unit.repeat(depth));
    }

    /// Writes a piece, with its later lines moved as far as its first has been.
    fn piece(&mut self, bytes: Range<usize>) {
        let text = &self.file.text[bytes.clone()];
        if !text.contains('\n') {
            return self.out.push_str(text);
        }
        let old = self.file.indent_at(bytes.start);
        let new = last_indent(self.out).to_owned();
        self.out
            .push_str(&shifted(&self.file.text, bytes, self.lexemes, old, &new));
    }
}

/// Whether the line break that replaces `space` leaves a blank line.
fn is_blank_line(lead: Lead, follows_comment_line: bool, space: &str) -> bool {
    let had_one = space.matches('\n').count() > 1;
    match lead {
        Lead::Nothing | Lead::Space | Lead::SpaceOrLine => false,
        Lead::Line => had_one && follows_comment_line,
        Lead::BlankLine => had_one || !follows_comment_line,
        Lead::Paragraph | Lead::Close => had_one,
    }
}

pub fn last_indent(text: &str) -> &str {
    let line = text.rsplit('\n').next().unwrap_or_default();
    indent_of(line.trim_start_matches(crate::source::BOM))
}
