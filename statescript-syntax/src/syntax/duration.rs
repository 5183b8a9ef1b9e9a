//! What follows `after` and `for`.

use super::cursor::Cursor;
use crate::diagnostic::{Result, error};
use crate::fragments;
use crate::ir::Delay;
use proc_macro2::{Delimiter, Literal, TokenTree};

pub fn delay(input: &mut Cursor, keyword: &str) -> Result<Delay> {
    let span = input.span();
    match input.peek(0).cloned() {
        Some(TokenTree::Literal(literal)) => {
            input.skip(1);
            literal_delay(&literal)
        }
        Some(TokenTree::Group(group))
            if matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None)
                && !group.stream().is_empty() =>
        {
            input.skip(1);
            let inside = Cursor::inside(&group);
            match (inside.peek(0), inside.peek(1)) {
                (Some(TokenTree::Literal(literal)), None) => literal_delay(literal),
                _ => Ok(Delay::Expr(fragments::grouped_block(&group).stream())),
            }
        }
        _ => Err(error(
            span,
            format_args!("expected a duration after `{keyword}`"),
            format_args!(
                "write `2s`, `1.5s`, `300ms`, `50us`, or a `Duration` in parentheses: `{keyword} (self.delay)`"
            ),
        )),
    }
}

fn literal_delay(literal: &Literal) -> Result<Delay> {
    let text = literal.to_string();
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '_');
    let number = &text[..text.len() - unit.len()];
    let decimals = match unit {
        "s" => Ok(9),
        "ms" => Ok(6),
        "us" => Ok(3),
        _ if number.is_empty() => Err((
            format!("`{text}` is not a duration"),
            "write `2s`, `300ms` or `50us`".to_owned(),
        )),
        "" => Err((
            format!("the duration `{text}` has no unit"),
            format!("write `{text}s`, `{text}ms` or `{text}us`"),
        )),
        _ => Err((
            format!("unknown unit `{unit}` in the duration `{text}`"),
            "the units are `s`, `ms` and `us`; any other `Duration` goes in parentheses".to_owned(),
        )),
    };
    let decimals = decimals.map_err(|(problem, help)| error(literal.span(), problem, help))?;
    Ok(Delay::Literal {
        nanos: shift_point(number, decimals),
        text,
    })
}

/// `number` times ten to the power of `places`: exact, rounded to the nearest, and saturating.
fn shift_point(number: &str, places: usize) -> u64 {
    let number = number.replace('_', "");
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let kept = fraction.bytes().chain(std::iter::repeat(b'0')).take(places);
    let rounds_up = fraction
        .as_bytes()
        .get(places)
        .is_some_and(|digit| *digit >= b'5');
    whole
        .bytes()
        .chain(kept)
        .fold(0_u64, |sum, digit| {
            sum.saturating_mul(10)
                .saturating_add(u64::from(digit - b'0'))
        })
        .saturating_add(u64::from(rounds_up))
}
