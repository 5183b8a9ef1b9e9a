//! The statements in an item's or a state's braces.

use super::boundary::{self, begins_inner_statement, begins_statement};
use super::cursor::Cursor;
use super::hooks;
use super::parser::Parser;
use crate::diagnostic::{Result, unknown_type};
use crate::ir::{Code, Var};
use crate::tree::{Contents, Form, Guess, Statement};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

impl Parser<'_> {
    pub(super) fn contents(&mut self, braces: Group) -> Contents {
        let mut input = Cursor::inside(&braces);
        let mut statements = Vec::new();
        while !input.is_empty() {
            if !input.eat_punct(";") {
                statements.push(self.statement(&mut input));
            }
        }
        Contents { braces, statements }
    }

    fn statement(&mut self, input: &mut Cursor) -> Statement {
        let first = input.position();
        let attributes = self.attributes(input);
        input.open_invisible();
        let (start, keyword) = (input.position(), input.span());
        let is_hook = self.depth > 0 && !begins_inner_statement(input);
        let mut form = Form::Unreadable(if is_hook { Guess::Hook } else { Guess::Other });
        let read = if is_hook {
            self.state_hook(input).map(|hook| form = hook)
        } else {
            self.form(input, &mut form)
        };
        let unread = self.errors.keep(read).is_none().then(|| {
            if is_hook {
                hooks::recover(input);
            } else {
                boundary::recover(input, start);
            }
            words(input.stream_since(start))
        });
        Statement {
            extent: input.extent_since(first),
            attributes,
            keyword,
            form,
            rust: input.take_rust(),
            unread,
        }
    }

    /// Even where it fails, it leaves in `form` as much as was read.
    fn form(&mut self, input: &mut Cursor, form: &mut Form) -> Result<()> {
        if input.ident(0).is_none() {
            *form = Form::Unreadable(Guess::Anything);
            return Err(input.expected("a statement", "state idle;` or `start -> idle;"));
        }
        let (word, keyword) = (self.keyword(input)?, input.span());
        input.skip(usize::from(word.is_some()));
        match word {
            None | Some("defer") => {
                *form = Form::Unreadable(Guess::Edge);
                *form = Form::Edge(Box::new(self.edge(input, word.map(|_| keyword))?));
                Ok(())
            }
            Some("param") => self.var(input, true, form),
            Some("var") => self.var(input, false, form),
            Some("jump") => self.jump(input, form),
            Some("input") => {
                const EXAMPLE: &str = "input Event;";
                *form = Form::Input(Box::new(input.ty(EXAMPLE)?));
                self.end_statement(input, EXAMPLE)
            }
            Some("complete") => {
                const EXAMPLE: &str = "complete Outcome::Won;";
                *form = Form::Complete(input.expression(EXAMPLE)?);
                self.end_statement(input, EXAMPLE)
            }
            Some("pull") => {
                const EXAMPLE: &str = "pull self.inbox.pop_front();";
                *form = Form::Pull(input.expression(EXAMPLE)?);
                self.end_statement(input, EXAMPLE)
            }
            Some(word @ "update") => self
                .hook(input, word, keyword)
                .map(|hook| *form = Form::Hook(word, hook)),
            Some("on_change") => self
                .on_change(input)
                .map(|hook| *form = Form::OnChange(hook)),
            Some(word) => self.node(input, word, form),
        }
    }

    /// Declares the field even if all but its name is broken, since other code may use it.
    fn var(&mut self, input: &mut Cursor, is_param: bool, form: &mut Form) -> Result<()> {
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
        *form = Form::Var(Box::new(Var {
            docs: Vec::new(),
            is_param,
            is_required,
            name,
            ty,
            init: init.clone().unwrap_or_default(),
        }));
        init?;
        self.end_statement(input, example)
    }
}

fn initial_value(input: &mut Cursor, example: &str) -> Result<Code> {
    if !input.eat_punct("=") {
        return Err(input.expected("`=` and an initial value", example));
    }
    input.expression(example)
}

/// With those in braces, which may be the states of a block.
fn words(tokens: TokenStream) -> Vec<Ident> {
    let each = tokens.into_iter().flat_map(|token| match token {
        TokenTree::Ident(word) => vec![word],
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => words(group.stream()),
        _ => Vec::new(),
    });
    each.collect()
}
