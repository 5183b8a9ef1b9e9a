//! A `defer` rule holds a clone of the input.

use crate::code::{Splice, Tokens};
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::{ends, ident};
use crate::ir::Body;
use crate::names::plain;
use proc_macro2::Ident;
use statescript_syntax::text;
use syn::Type;

/// The input type and the name of its `Verdict`, if it is held. A generic one is left to a bound.
fn probed<'a>(cx: &Context<'a>) -> Option<(&'a Type, Ident)> {
    let (Body::Machine(machine), Some(input)) = (&cx.item.body, &cx.item.input) else {
        return None;
    };
    if !machine.defers() || is_generic(cx.item, input) {
        return None;
    }
    // rustc shows it. That of a node begins with `check_of`, so the two cannot clash.
    let name = format!("check_that_{}_can_defer", plain(&cx.item.header.name));
    Some((input, ident(&name)))
}

/// The input type, as the machine stores it.
pub fn held_type(cx: &Context) -> Tokens {
    let (runtime, input) = (&cx.runtime, cx.input_type());
    match probed(cx) {
        Some((_, verdict)) => code!(<#verdict as #runtime::Admit<#input>>::State),
        None => input.tokens(),
    }
}

pub fn verdict(cx: &Context) -> Tokens {
    let Some((written, verdict)) = probed(cx) else {
        return Tokens::new();
    };
    let (runtime, lints, input) = (&cx.runtime, &cx.lints, cx.input_type());
    let (name, (start, end)) = (text::code(&written.tokens().stream()), ends(written));
    let probe = code!(<#runtime::Probe<(), #input>>);
    let arguments = code_at!(end=> (#probe::HAS_SIZE, #probe::CAN_BE_HELD, #name));
    let check = code_at!(start=> require_holdable #arguments;);
    let check = code!({ use #runtime::{Otherwise as _, require_holdable}; #check true });
    code!(#lints type #verdict = #runtime::Verdict<#check>;)
}
