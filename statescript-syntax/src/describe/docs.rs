//! The text of doc comments, as rustdoc reads it.

use proc_macro2::Span;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// What one attribute adds to a doc comment.
pub enum Fragment<'a> {
    /// Without the comment's margin.
    Text(String, Span),
    /// A macro call, such as `concat!(..)`, whose text only rustc can work out.
    Computed(&'a Expr),
    /// `#[doc(hidden)]` and its like.
    Setting(&'a Attribute),
}

pub fn fragments(attributes: &[Attribute]) -> Vec<Fragment<'_>> {
    let mut fragments: Vec<_> = attributes.iter().map(fragment).collect();
    let margins = fragments.iter().filter_map(|fragment| match fragment {
        Fragment::Text(text, _) => margin(text),
        _ => None,
    });
    let margin = margins.min().unwrap_or_default();
    for fragment in &mut fragments {
        if let Fragment::Text(text, _) = fragment {
            *text = unindent(text, margin);
        }
    }
    fragments
}

/// All of the doc comment that is written out.
pub fn text(attributes: &[Attribute]) -> String {
    let texts = fragments(attributes).into_iter();
    let texts = texts.filter_map(|fragment| match fragment {
        Fragment::Text(text, _) => Some(text),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn fragment(attribute: &Attribute) -> Fragment<'_> {
    let Meta::NameValue(doc) = &attribute.meta else {
        return Fragment::Setting(attribute);
    };
    match &doc.value {
        Expr::Lit(ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Fragment::Text(as_line_comments(&text.value()), text.span()),
        computed => Fragment::Computed(computed),
    }
}

/// The text of a `/** .. */` as it would be after `///`: a macro gets it with its stars and indent.
fn as_line_comments(text: &str) -> String {
    let Some((first, rest)) = text.split_once('\n') else {
        return text.to_owned();
    };
    let rest = rest.trim_end();
    let is_starred = |line: &str| matches!(line.split_whitespace().next(), None | Some("*"));
    let rest = if rest.starts_with([' ', '\t']) && rest.lines().all(is_starred) {
        let lines = rest.lines().map(|line| line.trim_start().get(1..));
        Vec::from_iter(lines.map(Option::unwrap_or_default)).join("\n")
    } else {
        rest.to_owned()
    };
    let rest = unindent(&rest, margin(&rest).unwrap_or_default());
    let first = Some(first.trim()).filter(|first| !first.is_empty());
    let lines = first.into_iter().chain(rest.lines());
    Vec::from_iter(lines.map(|line| format!(" {line}"))).join("\n")
}

/// The least indent of the lines that are not blank.
fn margin(text: &str) -> Option<usize> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    lines.map(indent).min()
}

fn unindent(text: &str, margin: usize) -> String {
    let lines = text.lines().map(|line| line.get(margin..));
    Vec::from_iter(lines.map(Option::unwrap_or_default)).join("\n")
}
