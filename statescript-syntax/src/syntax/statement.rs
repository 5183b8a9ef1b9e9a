//! An item's statements, and those of them that are neither nodes nor edges.

use super::attribute::Attr;
use super::boundary::recover;
use super::{Body, Clause, Cursor, Edge, Kind, Parser};
use crate::diagnostic::unknown_type;
use crate::ir::{Code, OnChange, Var};
use proc_macro2::{Delimiter, TokenTree};
use syn::{Attribute, Result};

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
        if input.ident(0).is_none() {
            body.lost_source = true;
            return Err(input.expected("a statement", "state idle;` or `start -> idle;"));
        }
        let Some(word) = self.keyword(input, kind)? else {
            let edge = self
                .edge(input, kind)
                .inspect_err(|_| body.lost_target = true)?;
            body.edges.push(Edge {
                docs: self.docs(attributes),
                ..edge
            });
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
        let init = ty.clone().and_then(|_| initial_value(input, example));
        let ty = ty.unwrap_or_else(|_| unknown_type());
        vars.push(Var {
            docs,
            is_param,
            is_required: false,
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
