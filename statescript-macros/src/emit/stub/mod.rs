//! An item that has errors: its types and methods, so that its uses add none.

mod editor;

use super::context::{Context, can_finish, hidden_name};
use super::expand::expand;
use super::tokens::with_words;
use super::verify;
use crate::code::Tokens;
use crate::diagnostic::{Diagnostics, UNKNOWN_TYPE, unknown_type};
use crate::ir::Item;
use crate::resolve::Gaps;

/// With the errors, and the checks that need types too, so that theirs come with the others.
pub fn stub(mut item: Item, gaps: &Gaps, mut errors: Diagnostics) -> Tokens {
    let cx = Context::new(&item, false);
    let Context { runtime, lints, .. } = &cx;
    let (checks, code) = (verify::at_once(&cx, gaps), editor::method(&cx));
    let beside = code! {
        #lints
        #[allow(unexpected_cfgs)]
        const _: () = { use #runtime as __rt; #checks #code };
    };
    // A type with an error in it is unknown to rustc. Behind an alias, that error counts only once.
    let (unknown, first) = (hidden_name(&item, "unknown"), errors.take_first());
    let reports = code!(type #unknown = [(); { #first }]; #errors);
    // A mistake may hide a `halt`, so what nests this must neither need nor miss a `Done`.
    if item.header.exit.is_none() && !can_finish(&item) {
        item.header.exit = Some(unknown_type());
    }
    let stub = expand(&Context::new(&item.into_stub(), true));
    with_words(&code!(#reports #stub #beside), &mut |word| {
        if word == UNKNOWN_TYPE {
            unknown.clone()
        } else {
            word
        }
    })
}
