//! The lists of options in `#[graph(..)]` and `#[state(..)]`.

use super::cursor::Cursor;
use crate::diagnostic::{Diagnostics, Result, error, suggest};
use proc_macro2::{Ident, Span};
use syn::{Path, Type};

/// Reads lists of `key` and `key = value`, where each key may appear once.
pub struct Keys {
    valid: &'static [&'static str],
    example: &'static str,
    seen: Vec<Ident>,
}

impl Keys {
    pub fn new(valid: &'static [&'static str], example: &'static str) -> Self {
        Self {
            valid,
            example,
            seen: Vec::new(),
        }
    }

    /// Calls `value` after each valid key, to read what belongs to it.
    pub fn read(
        &mut self,
        input: Cursor,
        errors: &mut Diagnostics,
        mut value: impl FnMut(&str, Span, &mut Cursor, &mut Diagnostics) -> Result<()>,
    ) {
        let mut input = input;
        while !input.is_empty() {
            let read = self.key(&mut input, errors).and_then(|(key, span)| {
                value(key, span, &mut input, errors)?;
                input.separator(self.example)
            });
            if errors.keep(read).is_none() {
                while !input.is_empty() && !input.eat_punct(",") {
                    if input.is_punct(0, "<") {
                        input.skip_angles()
                    } else {
                        input.skip(1)
                    }
                }
            }
        }
    }

    /// A misspelt key is reported, and read as the one that was meant.
    fn key(
        &mut self,
        input: &mut Cursor,
        errors: &mut Diagnostics,
    ) -> Result<(&'static str, Span)> {
        input.open_invisible();
        let key = input
            .eat_ident()
            .ok_or_else(|| input.expected("an option", self.example))?;
        let word = key.to_string();
        let Some(valid) = self.valid.iter().find(|valid| **valid == word) else {
            let help = suggest(&word, self.valid, "the options here are");
            let unknown = error(key.span(), format_args!("unknown option `{word}`"), help);
            let Some(meant) = crate::diagnostic::nearest(&word, self.valid) else {
                return Err(unknown);
            };
            errors.push(unknown);
            return Ok((self.valid[meant], key.span()));
        };
        if let Some(first) = self.seen.iter().find(|seen| **seen == key) {
            errors.duplicate(
                format_args!("option `{word}`"),
                first.span(),
                key.span(),
                "remove one of them",
            );
        }
        let span = key.span();
        self.seen.push(key);
        Ok((valid, span))
    }
}

/// The `= path` after `crate`.
pub fn crate_path(input: &mut Cursor) -> Result<Path> {
    const EXAMPLE: &str = "crate = my_engine::statescript";
    input.punct("=", EXAMPLE)?;
    input.open_invisible();
    let expected = input.expected("a path", EXAMPLE);
    match input.ty(EXAMPLE) {
        Ok(Type::Path(ty))
            if ty.qself.is_none()
                && ty
                    .path
                    .segments
                    .iter()
                    .all(|segment| segment.arguments.is_none()) =>
        {
            Ok(ty.path)
        }
        _ => Err(expected),
    }
}
