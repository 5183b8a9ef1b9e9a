//! Cuts a state's type from the expression that builds it.

use super::cursor::Cursor;
use super::types::parse_type;
use crate::diagnostic::{Result, error_over};
use crate::ir::Code;
use crate::names;
use proc_macro2::{Delimiter, Ident};
use syn::Type;

/// The leading path of `init`, up to its first capitalised segment.
pub fn infer(state: &Ident, init: &Code) -> Result<Type> {
    leading_type(&mut Cursor::over(init.clone())).ok_or_else(|| {
        error_over(
            init,
            format_args!("cannot tell the type of `{state}` from this expression"),
            format_args!("write `state {state}: Type = ..`; only a value that begins with its type, as `Timer::secs(1)` does, can go without"),
        )
    })
}

fn leading_type(input: &mut Cursor) -> Option<Type> {
    input.open_invisible();
    if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
        return leading_type(&mut Cursor::inside(&group));
    }
    if input.eat_punct("<") {
        let start = input.position();
        while !input.is_empty() && !input.is_punct(0, ">") && !input.is_word(0, "as") {
            if input.is_punct(0, "<") {
                input.skip_angles()
            } else {
                input.skip(1)
            }
        }
        return parse_type(input.stream_since(start), "").ok();
    }
    input.eat_punct("::");
    loop {
        let segment = names::plain(&input.eat_ident()?);
        if segment
            .trim_start_matches('_')
            .starts_with(char::is_uppercase)
        {
            let is_constructed = input.is_punct(0, "::")
                || input.is_block(0)
                || input.group(0, Delimiter::Parenthesis).is_some();
            if is_constant(&segment) && !is_constructed {
                return None;
            }
            break;
        }
        if !input.eat_punct("::") {
            return None;
        }
    }
    if input.is_punct(0, "::") && input.is_punct(2, "<") {
        input.skip(2);
        input.skip_angles();
    }
    parse_type(input.stream_since(0), "").ok()
}

/// A single capital, as in `A` or `S1`, is more likely a unit struct.
fn is_constant(name: &str) -> bool {
    !name.contains(char::is_lowercase) && name.matches(char::is_uppercase).count() > 1
}
