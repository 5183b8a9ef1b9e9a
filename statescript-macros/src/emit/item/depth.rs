//! Keeps deeply nested graphs within rustc's default recursion limit.
//!
//! rustc lays a type out by recursing into its fields, and a graph stores a state eight types deep,
//! which would allow only 16 levels. An empty array of the state, as the first field, has it laid
//! out at half that depth. The real field then finds that layout in the cache.

use super::parts::Field;
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::tokens::ident;
use crate::ir::Body;

/// The field that takes no room and its value, for a graph with typed states.
pub fn nested_first(cx: &Context) -> Option<(Field, Tokens)> {
    let types = cx.types.all.iter().filter(|ty| !ty.is_exit_only);
    let types: Vec<_> = types.map(|ty| &ty.name).collect();
    if types.is_empty() || matches!(cx.item.body, Body::Machine(_)) {
        return None;
    }
    let values = types.iter().map(|_| code!([]));
    Some((
        Field::new(ident("__nested"), code!((#([#types; 0],)*))),
        code!((#(#values,)*)),
    ))
}

/// That field, as in a struct expression.
pub fn nested_value(cx: &Context) -> Option<Tokens> {
    nested_first(cx).map(|(Field { name, .. }, value)| code!(#name: #value,))
}
