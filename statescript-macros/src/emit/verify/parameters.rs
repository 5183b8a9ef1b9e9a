//! What an inline state stores must have the traits that the item derives.

use crate::emit::context::derives::derived;
use crate::emit::context::{Context, fields};
use crate::emit::tokens::ends;
use crate::names::plain;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use statescript_syntax::text;

/// Without these, the error would come from the derives of hidden types.
pub fn verdicts(cx: &Context) -> TokenStream {
    let Context { runtime, lints, .. } = cx;
    let mut aliases = TokenStream::new();
    for (node, declaration) in cx.item.nodes.iter().enumerate() {
        for param in &declaration.params {
            if let Some(verdict) = fields::verdict(cx, node, param) {
                let probe = probe(cx, &param.ty.to_token_stream());
                aliases.extend(code!(#lints type #verdict = #runtime::Verdict<#probe>;));
            }
        }
    }
    aliases
}

fn probe(cx: &Context, ty: &TokenStream) -> TokenStream {
    let (runtime, item) = (&cx.runtime, plain(&cx.item.header.name));
    let (start, end) = ends(ty);
    let checks = derived(cx).into_iter().map(|which| {
        let message = format!(
            "`{}` is not `{which:?}`, which `{item}` derives\n\
            help: give the parameter a type that is, or remove `{which:?}` from the derive",
            text::code(ty)
        );
        let answer = which.probe_answer();
        let arguments = quote_spanned!(end=> (<#runtime::Probe<#ty, ()>>::#answer, #message));
        quote_spanned!(start=> require #arguments;)
    });
    code!({ use #runtime::{Otherwise as _, require}; #(#checks)* true })
}
