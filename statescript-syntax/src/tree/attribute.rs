//! An attribute that has not been interpreted yet.

use proc_macro2::{Group, Span, TokenStream};

/// One `#[..]` or doc comment, known by the first word of its path.
#[derive(Clone)]
pub struct Attr {
    pub name: String,
    /// The span of that word.
    pub span: Span,
    pub brackets: Group,
    /// What is in the brackets, or the part of a `cfg_attr` that this stands for.
    pub content: TokenStream,
}
