//! What a guard's tokens give away.

use super::code::Code;
use proc_macro2::{Delimiter, Ident, Spacing, TokenTree};

/// Whether a guard has a `let`, whose bindings reach the block and the arguments.
pub fn binds_names(guard: &Code) -> bool {
    first_let(guard).is_some()
}

/// The first `let` of the guard itself, rather than of an `if` or `while` expression inside it.
pub fn first_let(guard: &Code) -> Option<Ident> {
    let (mut open_conditions, mut in_pattern, mut follows_dot) = (0_usize, false, false);
    for token in guard.clone() {
        match &token {
            TokenTree::Ident(word) if word == "if" || word == "while" => open_conditions += 1,
            TokenTree::Ident(word) if word == "let" && open_conditions == 0 => {
                return Some(word.clone());
            }
            TokenTree::Ident(word) if word == "let" => in_pattern = true,
            TokenTree::Punct(punct) if punct.as_char() == '=' && !follows_dot => in_pattern = false,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace && !in_pattern => {
                open_conditions = open_conditions.saturating_sub(1);
            }
            _ => {}
        }
        follows_dot = matches!(token, TokenTree::Punct(dot) if dot.as_char() == '.' && dot.spacing() == Spacing::Joint);
    }
    None
}
