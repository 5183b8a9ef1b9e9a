//! `enter { .. }`, `update(dt) { .. }` and their like.

use super::boundary::{HOOKS, begins_statement};
use super::cursor::Cursor;
use super::habits;
use super::parser::Parser;
use crate::diagnostic::{Result, error, suggest};
use crate::ir::{Hook, OnChange};
use crate::names;
use crate::tree::Form;
use proc_macro2::{Delimiter, Span};

/// What is not a hook is likely plain code, so this goes on only at what is plainly ours.
pub(super) fn recover(input: &mut Cursor) {
    while !begins_statement(input) {
        input.skip(1);
    }
}

impl Parser<'_> {
    /// A hook in a state's braces.
    pub(super) fn state_hook(&mut self, input: &mut Cursor) -> Result<Form> {
        let (word, keyword) = (input.word(0), input.span());
        let known = HOOKS.iter().find(|hook| **hook == word);
        let is_like_a_hook = !word.is_empty()
            && (input.is_block(1) || input.is_block(2))
            && !names::is_keyword(&word);
        let mistake = match known {
            Some(_) if habits::is_check_with_a_type(input) => error(
                keyword,
                "the exit type belongs to the state, and not to its `check`",
                "write `state dial -> DialExit { check { .. } }`",
            ),
            Some(word) => {
                input.skip(1);
                let hook = self.hook(input, word, keyword)?;
                let _ = input.eat_punct(";") || input.eat_punct(",");
                return Ok(Form::Hook(word, hook));
            }
            None if is_like_a_hook => {
                let intro =
                    format!("write `state {word}` for a state inside this one; the hooks are");
                let help = suggest(word.trim_start_matches("on_"), &HOOKS, &intro);
                error(keyword, format_args!("unknown hook `{word}`"), help)
            }
            None => input.expected(
                "`enter`, `update`, `exit` or `check`",
                "state idle { enter { .. } }",
            ),
        };
        input.skip(1);
        Err(mistake)
    }

    /// What follows a hook's keyword.
    pub(super) fn hook(&mut self, input: &mut Cursor, word: &str, keyword: Span) -> Result<Hook> {
        let (example, has_argument) = match word {
            "update" => ("update(dt) { .. }", true),
            "exit" => ("exit(reason) { .. }", true),
            "enter" => ("enter { .. }", false),
            _ => ("check { .. }", false),
        };
        let mut argument = None;
        if let Some(group) = input
            .eat_group(Delimiter::Parenthesis)
            .filter(|group| !group.stream().is_empty())
        {
            if !has_argument {
                let help =
                    format!("write `{example}`; the context is in scope by its declared name");
                return Err(error(
                    group.span(),
                    format_args!("`{word}` takes no argument"),
                    help,
                ));
            }
            let mut inside = Cursor::inside(&group);
            argument = Some(inside.binding(example, self.errors)?);
            if !inside.is_empty() {
                return Err(error(
                    inside.span(),
                    format_args!("`{word}` takes one name, without a type"),
                    format_args!("write `{example}`"),
                ));
            }
        }
        Ok(Hook {
            keyword,
            argument,
            block: input.code_block(example)?,
        })
    }

    pub(super) fn on_change(&mut self, input: &mut Cursor) -> Result<OnChange> {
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
            block: input.code_block(EXAMPLE)?,
        })
    }
}
