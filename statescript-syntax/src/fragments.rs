//! What `macro_rules!` templates leave in an item: fragments, and `self` from several places.
//!
//! rustc ignores the invisible group around a fragment once a macro has handled it, which would make
//! `$sum * 2` wrong. So where the grouping matters it is written out, and later stages are free.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

/// Joins `tokens`, with parentheses around each fragment, at any depth, that a neighbour would split.
pub fn grouped(tokens: &[TokenTree]) -> TokenStream {
    rewritten(tokens, &parenthesised).unwrap_or_else(|| tokens.iter().cloned().collect())
}

/// As [`grouped`], for what is inside `block`.
pub fn grouped_block(block: &Group) -> Group {
    rewritten_group(block, &parenthesised).unwrap_or_else(|| block.clone())
}

/// As [`grouped`], for a token of a type, where only brackets can hold an expression.
pub fn grouped_inside(token: &TokenTree) -> TokenTree {
    match token {
        TokenTree::Group(group) => grouped_block(group).into(),
        other => other.clone(),
    }
}

/// Gives each `self` the hygiene of `this`, so that a template and its caller mean the same one.
pub fn with_one_self(tokens: &[TokenTree], this: Span) -> Option<TokenStream> {
    // Spans cannot be compared but through their text.
    let wanted = format!("{this:?}");
    rewritten(tokens, &|tokens, at| match &tokens[at] {
        TokenTree::Ident(word)
            if word == "self" && format!("{:?}", word.span().located_at(this)) != wanted =>
        {
            let mut word = word.clone();
            word.set_span(word.span().resolved_at(this));
            Some(word.into())
        }
        _ => None,
    })
}

/// Gives the replacement for the token at an index, if it needs one.
type Rewrite<'a> = &'a dyn Fn(&[TokenTree], usize) -> Option<TokenTree>;

/// Gives nothing if nothing changes, so that all else reaches rustc untouched.
fn rewritten(tokens: &[TokenTree], rewrite: Rewrite) -> Option<TokenStream> {
    let mut changed: Option<Vec<TokenTree>> = None;
    for (at, token) in tokens.iter().enumerate() {
        let replaced = rewrite(tokens, at);
        let inside = match replaced.as_ref().unwrap_or(token) {
            TokenTree::Group(group) => rewritten_group(group, rewrite).map(TokenTree::Group),
            _ => None,
        };
        if let Some(new) = inside.or(replaced) {
            changed.get_or_insert_with(|| tokens.to_vec())[at] = new;
        }
    }
    changed.map(TokenStream::from_iter)
}

fn rewritten_group(group: &Group, rewrite: Rewrite) -> Option<Group> {
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let mut new = Group::new(group.delimiter(), rewritten(&tokens, rewrite)?);
    new.set_span(group.span());
    Some(new)
}

fn parenthesised(tokens: &[TokenTree], at: usize) -> Option<TokenTree> {
    let fragment = match &tokens[at] {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => group,
        _ => return None,
    };
    let (before, after) = (&tokens[..at], &tokens[at + 1..]);
    let is_split = match shape(fragment) {
        Shape::Whole => false,
        Shape::Negative => is_postfix(after),
        Shape::Compound => binds_to_the_right(before) || is_postfix(after) || is_infix(after),
    };
    is_split.then(|| {
        let mut group = Group::new(Delimiter::Parenthesis, fragment.stream());
        // As generated code, needless parentheses are not linted.
        group.set_span(fragment.span().resolved_at(Span::mixed_site()));
        group.into()
    })
}

enum Shape {
    /// No neighbour can split it, or it is a statement or an item, which takes no parentheses.
    Whole,
    /// `-5`, which takes no parentheses as the end of a range pattern.
    Negative,
    Compound,
}

fn shape(fragment: &Group) -> Shape {
    const STATEMENTS: [&str; 13] = [
        "let", "pub", "fn", "use", "struct", "enum", "impl", "trait", "type", "static", "mod",
        "extern", "const",
    ];
    let tokens: Vec<_> = fragment.stream().into_iter().collect();
    let is_loose = |token: &TokenTree| match token {
        TokenTree::Punct(punct) => !matches!(punct.as_char(), ':' | '\''),
        TokenTree::Ident(word) => ["as", "return", "break"].iter().any(|loose| word == loose),
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Literal(_) => false,
    };
    match &tokens[..] {
        [TokenTree::Group(inner)] if inner.delimiter() == Delimiter::None => shape(inner),
        [TokenTree::Literal(number)] if number.to_string().starts_with('-') => Shape::Negative,
        [minus, TokenTree::Literal(_)] if symbol(Some(minus)) == '-' => Shape::Negative,
        [] | [_] => Shape::Whole,
        [TokenTree::Ident(first), ..] if STATEMENTS.iter().any(|word| first == word) => {
            Shape::Whole
        }
        [first, .., last] if symbol(Some(first)) == '#' || symbol(Some(last)) == ';' => {
            Shape::Whole
        }
        _ if !tokens.iter().any(is_loose)
            || syn::parse2::<syn::TypePath>(fragment.stream()).is_ok() =>
        {
            Shape::Whole
        }
        _ => Shape::Compound,
    }
}

/// The character of a punctuation mark, or a space for any other token.
fn symbol(token: Option<&TokenTree>) -> char {
    match token {
        Some(TokenTree::Punct(punct)) => punct.as_char(),
        _ => ' ',
    }
}

/// The same, but only if the next mark is joined to it.
fn joined_symbol(token: Option<&TokenTree>) -> char {
    match token {
        Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint => punct.as_char(),
        _ => ' ',
    }
}

/// Whether `tokens` end in an operator, or in a word after which a struct literal needs parentheses.
fn binds_to_the_right(tokens: &[TokenTree]) -> bool {
    let mut backwards = tokens.iter().rev();
    let (last, joined) = (backwards.next(), joined_symbol(backwards.next()));
    match (last, symbol(last)) {
        (Some(TokenTree::Ident(word)), _) => ["mut", "const", "if", "while", "match", "in"]
            .iter()
            .any(|keyword| word == keyword),
        (_, '=') => "=!<>.".contains(joined),
        (_, '>') => !"-=".contains(joined),
        (_, last) => "+-*/%^&|<!.@".contains(last),
    }
}

/// Whether `tokens` begin with a field, a method, a call, an index or `?`.
fn is_postfix(tokens: &[TokenTree]) -> bool {
    match (tokens.first(), symbol(tokens.first())) {
        (Some(TokenTree::Group(group)), _) => matches!(
            group.delimiter(),
            Delimiter::Parenthesis | Delimiter::Bracket
        ),
        (first, '.') => joined_symbol(first) != '.' || symbol(tokens.get(1)) != '.',
        (_, first) => first == '?',
    }
}

fn is_infix(tokens: &[TokenTree]) -> bool {
    match (tokens.first(), symbol(tokens.first())) {
        (Some(TokenTree::Ident(word)), _) => word == "as" || word == "else",
        (first, '=') => joined_symbol(first) == '=' && symbol(tokens.get(1)) == '=',
        (_, first) => "+-*/%^&|<>!.".contains(first),
    }
}
