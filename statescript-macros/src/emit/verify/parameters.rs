//! What an inline state stores must have the traits that the item derives.

use crate::code::{Splice, Tokens};
use crate::emit::context::derives::derived;
use crate::emit::context::{Context, fields};
use crate::emit::tokens::ends;
use crate::names::plain;
use statescript_syntax::text;

/// Without these, the error would come from the derives of hidden types.
pub fn verdicts(cx: &Context) -> Tokens {
    let Context { runtime, lints, .. } = cx;
    let mut aliases = Tokens::new();
    for (node, declaration) in cx.item.nodes.iter().enumerate() {
        for param in &declaration.params {
            if let Some(verdict) = fields::verdict(cx, node, param) {
                let probe = probe(cx, &param.ty.tokens());
                aliases.push(code!(#lints type #verdict = #runtime::Verdict<#probe>;));
            }
        }
    }
    aliases
}

fn probe(cx: &Context, ty: &Tokens) -> Tokens {
    let (runtime, item) = (&cx.runtime, plain(&cx.item.header.name));
    let (start, end) = ends(ty);
    let checks = derived(cx).into_iter().map(|which| {
        let message = format!(
            "`{}` is not `{which:?}`, which `{item}` derives\n\
            help: give the parameter a type that is, or remove `{which:?}` from the derive",
            text::code(&ty.stream())
        );
        let answer = which.probe_answer();
        let arguments = code_at!(end=> (<#runtime::Probe<#ty, ()>>::#answer, #message));
        code_at!(start=> require #arguments;)
    });
    code!({ use #runtime::{Otherwise as _, require}; #(#checks)* true })
}
