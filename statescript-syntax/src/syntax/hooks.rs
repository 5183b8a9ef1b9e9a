//! `enter { .. }`, `update(dt) { .. }` and their like.

use super::attribute::Attributes;
use super::boundary::{HOOKS, begins_hook, begins_inner_statement, begins_statement};
use super::{Body, Cursor, Parser};
use crate::diagnostic::{error, suggest};
use crate::ir::{Hook, Hooks};
use crate::names;
use proc_macro2::{Delimiter, Group, Span};
use syn::Result;

/// A node's hooks as they were written, before it is known whether it may have a `check`.
#[derive(Default)]
pub struct HookList {
    pub hooks: Hooks,
    pub check: Option<Hook>,
    /// Whether something among them could not be read.
    pub is_broken: bool,
}

impl Parser<'_> {
    /// Reads a state's braces. Statements among the hooks go to `body`.
    pub(super) fn hooks(&mut self, braces: &Group, body: &mut Body) -> HookList {
        let mut input = Cursor::inside(braces);
        let mut list = HookList::default();
        while !input.is_empty() {
            let attributes = self.attributes(&mut input);
            input.open_invisible();
            if begins_inner_statement(&input) {
                self.statement_or_recover(&mut input, attributes, body);
                while input.eat_punct(";") {}
            } else if let Err(error) = self.listed_hook(&mut input, attributes, &mut list) {
                self.errors.push(error);
                list.is_broken = true;
                // What is not a hook is likely plain code, so go on only at what is plainly ours.
                while !(input.is_empty()
                    || begins_hook(&input)
                    || input.is_punct(0, "#")
                    || begins_statement(&input))
                {
                    input.skip(1);
                }
            }
        }
        list
    }

    fn listed_hook(
        &mut self,
        input: &mut Cursor,
        attributes: Attributes,
        list: &mut HookList,
    ) -> Result<()> {
        self.docs(attributes.list);
        let (word, keyword) = (input.word(0), input.span());
        let slot = match &*word {
            "enter" => &mut list.hooks.enter,
            "update" => &mut list.hooks.update,
            "exit" => &mut list.hooks.exit,
            "check" => &mut list.check,
            _ if !word.is_empty()
                && (input.is_block(1) || input.is_block(2))
                && !names::is_keyword(&word) =>
            {
                input.skip(1);
                let help = suggest(word.trim_start_matches("on_"), &HOOKS, "the hooks are");
                return Err(error(keyword, format_args!("unknown hook `{word}`"), help));
            }
            _ => {
                let expected = input.expected(
                    "`enter`, `update`, `exit` or `check`",
                    "state idle { enter { .. } }",
                );
                input.skip(1);
                return Err(expected);
            }
        };
        input.skip(1);
        let hook = self.hook(input, &word, keyword)?;
        let _ = input.eat_punct(";") || input.eat_punct(",");
        match slot {
            _ if !attributes.is_enabled => {}
            Some(first) => self.errors.duplicate(
                format_args!("`{word}` hook"),
                first.keyword,
                keyword,
                "join the two blocks",
            ),
            None => *slot = Some(hook),
        }
        Ok(())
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
            block: input.block(example)?,
        })
    }
}
