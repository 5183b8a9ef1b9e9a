//! How the names that users write are compared and converted.

use proc_macro2::{Ident, TokenStream, TokenTree};

/// The ports that every state has, in index order.
pub const STATE_PORTS: [&str; 4] = ["on_activate", "on_deactivate", "on_abort", "subgraph"];

/// The name as it is shown and compared: `r#move` is `move`.
pub fn plain(name: &Ident) -> String {
    let text = name.to_string();
    text.strip_prefix("r#").map(str::to_owned).unwrap_or(text)
}

/// `gen` is a name up to edition 2021, but a keyword in the code that the macros write.
pub fn for_any_edition(name: Ident) -> Ident {
    if name == "gen" {
        Ident::new_raw("gen", name.span())
    } else {
        name
    }
}

/// `fin_wait_1` as `FinWait1`. Underscores stay where the result would be no identifier.
pub fn camel_case(name: &Ident) -> Ident {
    let text = plain(name);
    let mut camel = String::new();
    for word in text.split('_') {
        let mut letters = word.chars();
        camel.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        camel.extend(letters);
    }
    if camel.is_empty() {
        return name.clone();
    }
    if text.starts_with('_') && !camel.starts_with(|first: char| first.is_ascii_alphabetic()) {
        camel.insert(0, '_');
    } else if camel == "Self" {
        camel.push('_');
    }
    Ident::new(&camel, name.span())
}

/// The first identifier, at any depth, that `wanted` accepts.
pub fn find_ident(tokens: TokenStream, wanted: &impl Fn(&Ident) -> bool) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) => wanted(&ident).then_some(ident),
        TokenTree::Group(group) => find_ident(group.stream(), wanted),
        _ => None,
    })
}

/// Whether `name` is that of the item called `item`, or of its vars or jumps.
pub fn is_declared_by(item: &str, name: &Ident) -> bool {
    matches!(plain(name).strip_prefix(item), Some("" | "Vars" | "Jump"))
}

/// Whether Rust wants `word` written as a raw identifier, or does not allow it as a name at all.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    is_path_keyword(word) || matches!(
        word,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
            | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "if"
            | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut"
            | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
            | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual"
            | "where" | "while" | "yield"
    )
}

/// Whether `word` is one of the keywords that have no raw form.
pub fn is_path_keyword(word: &str) -> bool {
    matches!(word, "self" | "Self" | "super" | "crate" | "$crate" | "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_has_a_variant() {
        let cases = [
            ("fin_wait_1", "FinWait1"),
            ("r#move", "Move"),
            ("état_initial", "ÉtatInitial"),
            ("待機", "待機"),
            ("_hidden", "Hidden"),
            ("_1", "_1"),
            ("__", "__"),
            ("self_", "Self_"),
        ];
        for (name, variant) in cases {
            assert_eq!(camel_case(&syn::parse_str(name).unwrap()), variant);
        }
    }
}
