//! The checks of a user's constants, whose values only rustc knows.

use crate::code::Tokens;
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::ends;
use crate::ir::Code;
use proc_macro2::Ident;

/// Has rustc evaluate the runtime's `check` of a `usize`: as an item, or else as a statement if the
/// constant is `generic`. Gives nothing for a constant of the other kind.
pub fn check_constant(
    cx: &Context,
    constant: &Code,
    check: &str,
    arguments: &Tokens,
    generic: bool,
) -> Tokens {
    if is_generic(cx.item, constant) != generic {
        return Tokens::new();
    }
    let (start, end) = ends(constant);
    let (check, arguments) = (Ident::new(check, start), code_at!(end=> (#arguments)));
    // As a generic argument, one of another type gets the same error as where it is stored, and so no second.
    let check = code_at!(start=> __rt::#check::<{ #constant }> #arguments);
    match generic {
        true => code!(const { #check };),
        false => code!(const _: () = #check;),
    }
}

/// The check of `held = N`.
pub fn room_to_hold(cx: &Context, generic: bool) -> Tokens {
    let room = cx.item.header.options.held.as_ref();
    // The front end has judged a literal.
    let Some(room) = room.filter(|&room| syn::parse2::<syn::Lit>(room.clone()).is_err()) else {
        return Tokens::new();
    };
    check_constant(cx, room, "check_room_to_hold", &code!(), generic)
}
