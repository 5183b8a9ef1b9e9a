//! An item that has errors: its types and methods, so that its uses add none.

mod editor;

use super::context::can_finish;
use super::{Context, expand, verify};
use crate::diagnostic::{Diagnostics, unknown_type};
use crate::ir::Item;
use crate::resolve::Gaps;
use proc_macro2::TokenStream;

/// With the checks that need types too, so that their errors come with the others.
pub fn stub(mut item: Item, gaps: &Gaps, errors: &Diagnostics) -> TokenStream {
    let cx = Context::new(&item, false);
    let Context { runtime, lints, .. } = &cx;
    let (checks, code) = (verify::at_once(&cx, gaps), editor::method(&cx));
    let beside = code! {
        #lints
        #[allow(unexpected_cfgs)]
        const _: () = { use #runtime as __rt; #checks #code };
    };
    // A mistake may hide a `halt`, so what nests this must neither need nor miss a `Done`.
    if item.header.exit.is_none() && !can_finish(&item) {
        item.header.exit = errors.first().map(unknown_type);
    }
    let stub = expand(&Context::new(&item.into_stub(), true));
    code!(#stub #beside)
}
