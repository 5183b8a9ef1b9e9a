//! An item's statements, and those of them that are neither nodes nor edges.

use super::attribute::{Attr, Attributes};
use super::boundary::{begins_statement, recover};
use super::{Body, Clause, Cursor, Edge, Parser};
use crate::diagnostic::unknown_type;
use crate::ir::{Code, OnChange, Var};
use proc_macro2::{Delimiter, TokenTree};
use syn::{Attribute, Result};

impl Parser<'_> {
    pub(super) fn body(&mut self, input: &mut Cursor) -> Body {
        let mut body = Body::default();
        while !input.is_empty() {
            if !input.eat_punct(";") {
                let attributes = self.attributes(input);
                input.open_invisible();
                self.statement_or_recover(input, attributes, &mut body);
            }
        }
        body
    }

    pub(super) fn statement_or_recover(
        &mut self,
        input: &mut Cursor,
        attributes: Attributes,
        body: &mut Body,
    ) {
        let mut disabled = Body::default();
        let into = if attributes.is_enabled {
            body
        } else {
            &mut disabled
        };
        let start = input.position();
        if let Err(error) = self.statement(input, attributes.list, into) {
            self.errors.push(error);
            recover(input, start);
            into.unread
                .extend(input.since(start).iter().filter_map(|token| match token {
                    TokenTree::Ident(word) => Some(word.clone()),
                    _ => None,
                }));
        }
    }

    fn statement(
        &mut self,
        input: &mut Cursor,
        attributes: Vec<Attr>,
        body: &mut Body,
    ) -> Result<()> {
        if input.ident(0).is_none() {
            body.lost_source = true;
            return Err(input.expected("a statement", "state idle;` or `start -> idle;"));
        }
        let (word, keyword) = (self.keyword(input)?, input.span());
        input.skip(usize::from(word.is_some()));
        let Some(word) = word.filter(|word| *word != "defer") else {
            let edge = self
                .edge(input, word.map(|_| keyword))
                .inspect_err(|_| body.lost_target = true)?;
            body.edges.push(Edge {
                docs: self.docs(attributes),
                ..edge
            });
            return Ok(());
        };
        if matches!(
            word,
            "state" | "action" | "condition" | "watch" | "listen" | "choice" | "until" | "join"
        ) {
            return self.node(input, word, attributes, body);
        }
        if !self.open.is_empty() {
            let help = match word {
                "param" | "var" => {
                    "move it out of the braces, or give the state a parameter: `state name(value: Type = default)`"
                }
                _ => "move it out of the braces",
            };
            let problem = format!("`{word}` belongs to the whole item, not to a state");
            self.errors.report(keyword, problem, help);
        }
        let docs = self.docs(attributes);
        match word {
            "param" | "var" => self.var(input, docs, word == "param", &mut body.vars),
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
            "pull" => {
                const EXAMPLE: &str = "pull self.inbox.pop_front();";
                let value = input.expression(EXAMPLE)?;
                let help = "join them: `pull first.or_else(|| second);`";
                self.set_once(&mut body.pull, word, Clause { keyword, value }, help);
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

    /// Declares the field even if all but its name is broken, since other code may use it.
    fn var(
        &mut self,
        input: &mut Cursor,
        docs: Vec<Attribute>,
        is_param: bool,
        vars: &mut Vec<Var>,
    ) -> Result<()> {
        let example = if is_param {
            "param power: u32 = 10;"
        } else {
            "var hits: u32 = 0;"
        };
        let name = input.name(example, self.errors)?;
        let ty = if input.eat_punct(":") {
            input.ty(example)
        } else {
            Err(input.expected("`:` and a type", example))
        };
        let is_required =
            is_param && ty.is_ok() && (input.is_punct(0, ";") || begins_statement(input));
        let init = match &ty {
            Ok(_) if is_required => Ok(Code::new()),
            Ok(_) => initial_value(input, example),
            Err(error) => Err(error.clone()),
        };
        let ty = ty.unwrap_or_else(|_| unknown_type());
        vars.push(Var {
            docs,
            is_param,
            is_required,
            name,
            ty,
            init: init.clone().unwrap_or_default(),
        });
        init?;
        self.end_statement(input, example)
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
}

fn initial_value(input: &mut Cursor, example: &str) -> Result<Code> {
    if !input.eat_punct("=") {
        return Err(input.expected("`=` and an initial value", example));
    }
    input.expression(example)
}
