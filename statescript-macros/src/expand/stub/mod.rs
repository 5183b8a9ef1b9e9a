//! An item that has errors: its types and methods, so that its uses add none.

mod editor;

use super::{Context, expand, verify};
use crate::ir::Item;
use crate::resolve::Gaps;
use proc_macro2::TokenStream;

/// With the checks that need types too, so that their errors come with the others.
pub fn stub(item: Item, gaps: &Gaps) -> TokenStream {
    let cx = Context::new(&item, false);
    let Context { runtime, lints, .. } = &cx;
    let (checks, code) = (verify::at_once(&cx, gaps), editor::method(&cx));
    let beside = code! {
        #lints
        #[allow(unexpected_cfgs)]
        const _: () = { use #runtime as __rt; #checks #code };
    };
    let stub = expand(&Context::new(&item.into_stub(), true));
    code!(#stub #beside)
}
