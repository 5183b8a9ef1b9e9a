//! The user's tokens as text.

use crate::ir::{Code, Delay, Node, NodeKind};
use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenTree};
use syn::ext::IdentExt;

pub fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// The word that declares the node.
pub fn keyword(node: &Node) -> &'static str {
    match node.kind {
        NodeKind::Typed { .. } | NodeKind::Inline { .. } => "state",
        NodeKind::Watch(_) => "watch",
        NodeKind::Listen(_) => "listen",
        NodeKind::Action(_) => "action",
        NodeKind::Condition(_) => "condition",
        NodeKind::Choice | NodeKind::Computed { .. } => "choice",
        NodeKind::Until(_) => "until",
        NodeKind::Join => "join",
    }
}

/// What follows the node's `=`, if it has one.
pub fn definition(node: &Node) -> String {
    match &node.kind {
        NodeKind::Typed { init: expr, .. }
        | NodeKind::Watch(expr)
        | NodeKind::Condition(expr)
        | NodeKind::Computed { value: expr, .. }
        | NodeKind::Until(expr) => code(expr),
        NodeKind::Listen(listen) => match &listen.guard {
            Some(guard) => format!("{} if {}", code(&listen.pattern), code(guard)),
            None => code(&listen.pattern),
        },
        NodeKind::Inline { .. } | NodeKind::Action(_) | NodeKind::Choice | NodeKind::Join => {
            String::new()
        }
    }
}

pub fn delay(delay: &Delay) -> String {
    match delay {
        Delay::Literal { text, .. } => text.clone(),
        Delay::Expr(expr) => format!("({})", code(expr)),
    }
}

/// The code on one line, with a space wherever the source has any.
///
/// `to_string` would not do: it guesses, and gives `Timer :: secs` and `! done`.
pub fn code(code: &Code) -> String {
    let mut text = String::new();
    write_code(&mut text, code.clone());
    text
}

fn write_code(text: &mut String, code: Code) {
    let mut may_have_gap_after = None;
    for token in code {
        if may_have_gap_after.is_some_and(|previous| !touches(previous, token.span())) {
            text.push(' ');
        }
        may_have_gap_after = Some(token.span());
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace if group.stream().is_empty() => ("{", "}"),
                    Delimiter::Brace => ("{ ", " }"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                write_code(text, group.stream());
                text.push_str(close);
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                if punct.spacing() == Spacing::Joint {
                    may_have_gap_after = None;
                }
            }
            word => text.push_str(&word.to_string()),
        }
    }
}

fn touches(left: Span, right: Span) -> bool {
    if let Some((left, right)) = in_source(left).zip(in_source(right)) {
        let end = left.end();
        return end.column() == right.column() && end.line() == right.line();
    }
    // In a tool, which turns on proc-macro2's `span-locations`.
    let length = |span: Option<Span>| Some(span?.source_text()?.len());
    let apart = length(Some(left)).zip(length(Some(right)));
    apart.is_some_and(|(first, second)| length(left.join(right)) == Some(first + second))
}

/// Only rustc knows where a span is, and unit tests run without it.
pub fn in_source(span: Span) -> Option<proc_macro::Span> {
    proc_macro::is_available().then(|| span.unwrap())
}
