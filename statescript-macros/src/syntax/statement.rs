//! Tells statements apart, reads the small ones, and recovers from those that are broken.

use super::attribute::Attr;
use super::{Body, Clause, Cursor, Kind, Parser};
use crate::diagnostic::{error, list, nearest};
use crate::ir::{Code, OnChange, Var};
use proc_macro2::{Delimiter, TokenTree};
use syn::Result;

const SHARED: [&str; 5] = ["state", "param", "var", "input", "update"];
const GRAPH_ONLY: [&str; 5] = ["action", "condition", "watch", "listen", "complete"];
const MACHINE_ONLY: [&str; 3] = ["choice", "jump", "on_change"];

impl Parser<'_> {
    pub(super) fn body(&mut self, input: &mut Cursor, kind: Kind) -> Body {
        let mut body = Body::default();
        let mut disabled = Body::default();
        while !input.is_empty() {
            if input.eat_punct(";") {
                continue;
            }
            let attributes = self.attributes(input);
            let into = if attributes.is_enabled {
                &mut body
            } else {
                &mut disabled
            };
            input.open_invisible();
            let start = input.position();
            if let Err(error) = self.statement(input, attributes.list, kind, into) {
                self.errors.push(error);
                recover(input, start);
                into.unread
                    .extend(input.since(start).iter().filter_map(|token| match token {
                        TokenTree::Ident(word) => Some(word.clone()),
                        _ => None,
                    }));
            }
            disabled = Body::default();
        }
        body
    }

    fn statement(
        &mut self,
        input: &mut Cursor,
        attributes: Vec<Attr>,
        kind: Kind,
        body: &mut Body,
    ) -> Result<()> {
        let Some(word) = self.keyword(input, kind)? else {
            let docs = self.docs(attributes);
            body.edges.push(self.edge(input, docs, kind)?);
            return Ok(());
        };
        let keyword = input.span();
        input.skip(1);
        if matches!(
            word,
            "state" | "action" | "condition" | "watch" | "listen" | "choice"
        ) {
            return self.node(input, word, attributes, &mut body.nodes);
        }
        let docs = self.docs(attributes);
        match word {
            "param" | "var" => {
                let is_param = word == "param";
                let example = if is_param {
                    "param power: u32 = 10;"
                } else {
                    "var hits: u32 = 0;"
                };
                let name = input.name(example, self.errors)?;
                if !input.eat_punct(":") {
                    return Err(input.expected("`:` and a type", example));
                }
                let ty = input.ty(example)?;
                // Without its value it is still a field, which other code may use.
                let init = initial_value(input, example);
                body.vars.push(Var {
                    docs,
                    is_param,
                    name,
                    ty,
                    init: init.clone().unwrap_or_default(),
                });
                init?;
                self.end_statement(input, example)
            }
            "input" => {
                const EXAMPLE: &str = "input Event;";
                let value = input.ty(EXAMPLE)?;
                self.set_once(
                    &mut body.input,
                    word,
                    Clause { keyword, value },
                    "join the types in one enum",
                );
                self.end_statement(input, EXAMPLE)
            }
            "complete" => {
                const EXAMPLE: &str = "complete Outcome::Won;";
                let value = input.expression(EXAMPLE)?;
                self.set_once(
                    &mut body.complete,
                    word,
                    Clause { keyword, value },
                    "remove one of them",
                );
                self.end_statement(input, EXAMPLE)
            }
            "update" => {
                let value = self.hook(input, word, keyword)?;
                self.set_once(
                    &mut body.update,
                    word,
                    Clause { keyword, value },
                    "join the two blocks",
                );
                Ok(())
            }
            "on_change" => {
                let value = self.on_change(input)?;
                self.set_once(
                    &mut body.on_change,
                    word,
                    Clause { keyword, value },
                    "join the two blocks",
                );
                Ok(())
            }
            _ => self.jump(input, docs, &mut body.jumps),
        }
    }

    /// The keyword that begins the statement at the cursor, or `None` for a wire or rule.
    fn keyword(&mut self, input: &Cursor, kind: Kind) -> Result<Option<&'static str>> {
        let word = input.word(0);
        if word.is_empty() {
            return Err(input.expected("a statement", "state idle;` or `start -> idle;"));
        }
        if is_source(input) {
            return Ok(None);
        }
        if let Some(keyword) = as_keyword(&word) {
            return Ok(Some(keyword));
        }
        let begins_clause = matches!(&*input.word(1), "after" | "if" | "when" | "do" | "except");
        if begins_clause
            || word == "start"
            || word == "_"
            || input.ident(1).is_none() && !input.is_block(1) && !input.is_block(2)
        {
            return Ok(None);
        }
        let own: &[&str] = if kind == Kind::Graph {
            &GRAPH_ONLY
        } else {
            &MACHINE_ONLY
        };
        let keywords = [&SHARED, own].concat();
        let meant = match &*word {
            "let" => Some("var"),
            "const" => Some("param"),
            _ => nearest(&word, &keywords).map(|index| keywords[index]),
        };
        let problem = format!("unknown statement `{word}`");
        let Some(meant) = meant else {
            let help = match &*word {
                "enter" | "exit" | "check" => {
                    format!("a hook belongs to a state: `state idle {{ {word} {{ .. }} }}`")
                }
                "initial" => "name the first node with `start -> idle;`".to_owned(),
                _ => format!(
                    "write `{word} -> target;` to lead somewhere, or begin with one of {}",
                    list(&keywords)
                ),
            };
            return Err(error(input.span(), problem, help));
        };
        self.errors.report(
            input.span(),
            problem,
            format_args!("did you mean `{meant}`?"),
        );
        Ok(Some(meant))
    }

    fn on_change(&mut self, input: &mut Cursor) -> Result<OnChange> {
        const EXAMPLE: &str = "on_change(from, to) { .. }";
        let Some(group) = input.eat_group(Delimiter::Parenthesis) else {
            return Err(input.expected("two names in parentheses", EXAMPLE));
        };
        let mut names = Cursor::inside(&group);
        let from = names.binding(EXAMPLE, self.errors)?;
        names.punct(",", EXAMPLE)?;
        let to = names.binding(EXAMPLE, self.errors)?;
        names.eat_punct(",");
        names.finish(EXAMPLE)?;
        Ok(OnChange {
            from,
            to,
            block: input.block(EXAMPLE)?,
        })
    }

    fn set_once<T>(
        &mut self,
        slot: &mut Option<Clause<T>>,
        word: &str,
        new: Clause<T>,
        help: &str,
    ) {
        match slot {
            Some(first) => {
                self.errors
                    .duplicate(format_args!("`{word}`"), first.keyword, new.keyword, help)
            }
            None => *slot = Some(new),
        }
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

fn initial_value(input: &mut Cursor, example: &str) -> Result<Code> {
    if !input.eat_punct("=") {
        return Err(input.expected("`=` and an initial value", example));
    }
    input.expression(example)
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
    declares || is_source(input) || input.is_word(1, "except")
}

/// Moves to the end of the statement that began at `start`, past at least one token.
fn recover(input: &mut Cursor, start: usize) {
    if input.position() == start {
        input.skip(1);
    }
    let mut after_block = matches!(input.since(start).last(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
    while !(input.is_empty() || input.eat_punct(";") || after_block && begins_statement(input)) {
        after_block = input.is_block(0);
        input.skip(1);
    }
}
