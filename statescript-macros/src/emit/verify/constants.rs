//! The checks of a user's constants, whose values only rustc knows.

use crate::code::Tokens;
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::{call_at, only_if};
use crate::ir::Code;

/// Has rustc evaluate `check`: as an item, or else as a statement if the constant is `generic`.
/// Gives nothing for a constant of the other kind.
pub fn check_constant(cx: &Context, constant: &Code, check: &Tokens, generic: bool) -> Tokens {
    only_if(is_generic(cx.item, constant) == generic, || match generic {
        true => code!(const { #check };),
        false => code!(const _: () = #check;),
    })
}

/// The check of `held = N`.
pub fn room_to_hold(cx: &Context, generic: bool) -> Tokens {
    let room = cx.item.header.options.held.as_ref();
    // The front end has judged a literal.
    let Some(room) = room.filter(|&room| syn::parse2::<syn::Lit>(room.clone()).is_err()) else {
        return Tokens::new();
    };
    let check = call_at(room, "check_room_to_hold", &code!(#room));
    check_constant(cx, room, &check, generic)
}
