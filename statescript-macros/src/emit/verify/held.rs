//! The check of `held = N` for a constant, whose value only rustc knows.

use crate::code::Tokens;
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::call_at;

/// An item, or else a statement if the constant is `generic`.
pub fn room_to_hold(cx: &Context, generic: bool) -> Tokens {
    let room = cx.item.header.options.held.as_ref();
    // The front end has judged a literal.
    let room = room.filter(|&room| syn::parse2::<syn::Lit>(room.clone()).is_err());
    let room = room.filter(|room| is_generic(cx.item, room) == generic);
    let check = room.map(|room| call_at(room, "check_room_to_hold", &code!(#room)));
    match check {
        Some(check) if generic => code!(const { #check };),
        Some(check) => code!(const _: () = #check;),
        None => Tokens::new(),
    }
}
