//! Where a statement begins and ends, and which sort it is.

use super::cursor::Cursor;
use super::habits;
use super::parser::Parser;
use crate::diagnostic::{Result, error, list, nearest};
use crate::names::is_keyword;
use crate::tree::Kind;
use proc_macro2::{Delimiter, TokenTree};

pub(super) const HOOKS: [&str; 4] = ["enter", "update", "exit", "check"];
const SHARED: [&str; 7] = ["state", "choice", "param", "var", "input", "update", "pull"];
const GRAPH_ONLY: [&str; 7] = [
    "action",
    "condition",
    "watch",
    "listen",
    "until",
    "join",
    "complete",
];
const MACHINE_ONLY: [&str; 3] = ["defer", "jump", "on_change"];

impl Parser<'_> {
    /// The keyword that begins the statement at the cursor, or `None` for a wire or rule.
    pub(super) fn keyword(&mut self, input: &Cursor) -> Result<Option<&'static str>> {
        let word = input.word(0);
        if is_source(input) {
            return Ok(None);
        }
        if let Some(keyword) = as_keyword(&word) {
            return Ok(Some(keyword));
        }
        if input.is_punct(1, "=") || input.is_colon(1) {
            let help = format!(
                "write `state {word} = value;` for a node, or `var {word}: Type = value;` for data"
            );
            return Err(error(
                input.span(),
                format_args!("the declaration of `{word}` needs a keyword"),
                help,
            ));
        }
        let begins_clause = matches!(
            &*input.word(1),
            "after" | "in" | "if" | "while" | "when" | "do" | "except"
        );
        if begins_clause
            || word == "start"
            || word == "_"
            || input.ident(1).is_none() && !input.is_block(1) && !input.is_block(2)
        {
            return Ok(None);
        }
        let own: &[&str] = if self.kind == Kind::Graph {
            &GRAPH_ONLY
        } else {
            &MACHINE_ONLY
        };
        let problem = format!("unknown statement `{word}`");
        if let Some(help) = habits::advice(input) {
            return Err(error(input.span(), problem, help));
        }
        let keywords = [&SHARED, own].concat();
        let meant = match &*word {
            "let" => Some("var"),
            "const" => Some("param"),
            _ => nearest(&word, &keywords).map(|index| keywords[index]),
        };
        let Some(meant) = meant else {
            let help = format!(
                "write `{word} -> target;` to lead somewhere, or begin with one of {}",
                list(&keywords)
            );
            return Err(error(input.span(), problem, help));
        };
        self.errors.report(
            input.span(),
            problem,
            format_args!("did you mean `{meant}`?"),
        );
        Ok(Some(meant))
    }

    /// Requires a `;`. If the next statement plainly begins here, a missing one loses nothing.
    pub(super) fn end_statement(&mut self, input: &mut Cursor, example: &str) -> Result<()> {
        if input.eat_punct(";") {
            return Ok(());
        }
        if input.is_punct(0, ",") && (input.peek(1).is_none() || input.ident(1).is_some()) {
            self.errors.report(
                input.span(),
                "expected `;`, found `,`",
                "end each statement with `;`",
            );
            input.skip(1);
        } else if begins_statement(input) {
            self.errors.report(
                input.previous_span(),
                "missing `;` at the end of this statement",
                "add `;` after it",
            );
        } else {
            return Err(input.expected("`;`", example));
        }
        Ok(())
    }
}

fn as_keyword(word: &str) -> Option<&'static str> {
    SHARED
        .iter()
        .chain(&GRAPH_ONLY)
        .chain(&MACHINE_ONLY)
        .find(|keyword| **keyword == word)
        .copied()
}

/// Whether the word at the cursor is the source of a wire or rule, even if it is also a keyword.
fn is_source(input: &Cursor) -> bool {
    if input.group(1, Delimiter::Bracket).is_some() {
        return input.is_arrow(2);
    }
    if !input.is_word(1, "on") {
        return input.is_arrow(1) || input.is_punct(1, ".") || input.is_punct(1, "|");
    }
    // Either a pattern follows, or a node named `on` is being declared.
    match input.peek(2) {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
            let inside = Cursor::inside(group);
            if inside.is_empty() {
                input.ident(3).is_some() || input.is_punct(3, ";")
            } else {
                !inside.is_colon(1)
            }
        }
        Some(TokenTree::Punct(punct)) => {
            !matches!(punct.as_char(), ';' | '=') && !input.is_colon(2) && !input.is_arrow(2)
        }
        Some(_) => !input.is_block(2),
        None => false,
    }
}

/// Whether a statement plainly begins at the cursor, or the item ends.
pub(super) fn begins_statement(input: &Cursor) -> bool {
    if input.ident(0).is_none() {
        return input.is_empty() || input.is_punct(0, "#");
    }
    let declares = as_keyword(&input.word(0)).is_some()
        && matches!(
            input.peek(1),
            Some(TokenTree::Ident(_) | TokenTree::Group(_))
        );
    // `hero.health` may be a guard that has lost its `if`.
    let leads_on = || {
        let mut statement =
            (1..).take_while(|&at| input.peek(at).is_some() && !input.is_punct(at, ";"));
        statement.any(|at| input.is_arrow(at) || input.is_word(at, "on"))
    };
    declares || begins_hook(input) || (is_source(input) || input.is_word(1, "except")) && leads_on()
}

/// Whether what stands at the cursor, inside a state's braces, is a statement and not a hook or Rust.
pub(super) fn begins_inner_statement(input: &Cursor) -> bool {
    let word = input.word(0);
    if word.is_empty()
        || !is_source(input) && HOOKS.contains(&&*word)
        || habits::is_check_with_a_type(input)
    {
        return false;
    }
    let is_ours = as_keyword(&word).is_some() && !is_source(input) || input.ident(1).is_some();
    let has_arrow = (1..)
        .take_while(|&at| {
            input.peek(at).is_some() && !input.is_punct(at, ";") && !input.is_block(at)
        })
        .any(|at| input.is_arrow(at));
    begins_statement(input) || (is_ours || has_arrow) && !is_keyword(&word)
}

/// Whether a hook plainly begins at the cursor.
fn begins_hook(input: &Cursor) -> bool {
    let has_argument = input.group(1, Delimiter::Parenthesis).is_some();
    HOOKS.contains(&&*input.word(0)) && input.is_block(1 + usize::from(has_argument))
}

/// Moves to the end of the statement that began at `start`, past at least one token.
pub(super) fn recover(input: &mut Cursor, start: usize) {
    if input.position() == start {
        input.skip(1);
    }
    let mut after_block = matches!(input.since(start).last(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
    while !(input.is_empty() || input.eat_punct(";") || after_block && begins_statement(input)) {
        after_block = input.is_block(0);
        input.skip(1);
    }
}
