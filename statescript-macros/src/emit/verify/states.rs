//! A node's type must be a state that fits the item's context, input and derives.

use crate::code::{Splice, Tokens};
use crate::emit::context::derives::derived;
use crate::emit::context::state_types::StateType;
use crate::emit::context::{Context, is_generic};
use crate::emit::tokens::{ends, ident, only_if};
use crate::names::plain;
use proc_macro2::Ident;
use statescript_syntax::text;

/// Probes each type once, so that one which does not fit gives a single error.
pub fn verdicts(cx: &Context) -> Tokens {
    let Context { runtime, lints, .. } = cx;
    let aliases = cx.types.all.iter().filter_map(|ty| {
        let verdict = ty.verdict.as_ref()?;
        let probe = if ty.is_exit_only {
            probe_exits(cx, &ty.written)
        } else {
            probe(cx, ty)
        };
        let alias = &ty.alias;
        let alias = only_if(!alias.is_empty(), || code!(#lints #alias));
        Some(code!(#lints type #verdict = #runtime::Verdict<#probe>; #alias))
    });
    aliases.collect()
}

/// Like [`probe`], for the type of a choice.
fn probe_exits(cx: &Context, ty: &Tokens) -> Tokens {
    let runtime = &cx.runtime;
    let message = format!(
        "`{}` has no exits for a choice to take\n\
        help: use a `Result`, an `Option`, or an enum with `#[derive(ExitEvents)]`",
        text::code(&ty.stream())
    );
    let (start, end) = ends(ty);
    let arguments = code_at!(end=> (<#runtime::Probe<#ty, ()>>::IS_EXITS, #message));
    let check = code_at!(start=> require #arguments;);
    code!({ use #runtime::{Otherwise as _, require}; #check true })
}

/// A constant expression that is `true`, or fails at the type with what is wrong with it.
fn probe(
    cx: &Context,
    StateType {
        written: ty,
        is_generic: is_generic_type,
        ..
    }: &StateType,
) -> Tokens {
    let (runtime, header) = (&cx.runtime, &cx.item.header);
    let (state, item) = (text::code(&ty.stream()), plain(&header.name));
    let text = |ty: &syn::Type| text::code(&ty.tokens().stream());
    let is_state = if *is_generic_type {
        may_be_state(cx, ty)
    } else {
        code!(<#runtime::Probe<#ty, ()>>::IS_STATE)
    };
    let kind = if *is_generic_type {
        code!(<#runtime::Probe<(), ()>>::KIND)
    } else {
        code!(<#runtime::Probe<#ty, ()>>::KIND)
    };
    let mut demands = vec![("require_state", code!(#is_state, kind, #state))];
    if !is_generic_type && !is_generic(cx.item, &cx.context_type) {
        let (context, name) = (&cx.context_type, text(&header.context_type));
        let fits = code!(<#runtime::Probe<#ty, #context>>);
        let arguments = code!(#fits::BEHAVES, #fits::IS_ITEM, kind, #state, #name, #item);
        demands.push(("require_behavior", arguments));
    }
    if let Some(input) = cx
        .item
        .input
        .as_ref()
        .filter(|input| !is_generic_type && !is_generic(cx.item, input))
    {
        let (sent, name) = (cx.input_type(), text(input));
        // Only a box needs the context to tell, and its own is not generic.
        let is_known = !is_generic(cx.item, &cx.context_type);
        let context = is_known.then_some(&cx.context_type);
        let hears = code!(<#runtime::Probe<#ty, #sent, #context>>::HEARS);
        let message = format!(
            "`{state}` takes another type of input than `{name}`, which `{item}` is sent\nhelp: give both the same `input` type"
        );
        demands.push(("require", code!(#hears, #message)));
    }
    let (start, end) = ends(ty);
    let checks = demands.iter().map(|(check, arguments)| {
        let check = Ident::new(check, start);
        let arguments = code_at!(end=> (#arguments));
        code_at!(start=> #check #arguments;)
    });
    let derives = only_if(!is_generic_type, || require_derives(cx, ty));
    code!({
 use #runtime::{Otherwise as _, require, require_behavior, require_state};
 let kind = #kind;
 #(#checks)* #derives true })
}

/// Statements that fail unless the type has each standard trait that the item derives.
fn require_derives(cx: &Context, ty: &Tokens) -> Tokens {
    let (runtime, derived) = (&cx.runtime, derived(cx));
    let (state, item) = (text::code(&ty.stream()), plain(&cx.item.header.name));
    let traits = derived.iter().map(|which| {
        let name = format!("{which:?}");
        let answer = which.probe_answer();
        code!((#name, <#runtime::Probe<#ty, ()>>::#answer))
    });
    let (start, end) = ends(ty);
    let kind = ident("kind");
    let arguments = code_at!(end=> (#kind, #state, #item, &[#(#traits),*]));
    let call = code_at!(start=> require_derives #arguments;);
    only_if(
        !derived.is_empty(),
        || code!(use #runtime::require_derives; #call),
    )
}

/// Whether some instance of a generic type may be a `State`.
fn may_be_state(cx: &Context, ty: &Tokens) -> Tokens {
    let (runtime, vars) = (&cx.runtime, cx.applied(&cx.vars_name));
    let (generics, _, bounds) = cx.item.header.generics.split_for_impl();
    let bounds = bounds.into_iter().flat_map(|bounds| &bounds.predicates);
    code!({
        use #runtime::Undecided as _;
        enum __Key {}
        impl #generics #runtime::Case<u8, #vars> for __Key
        where #(#bounds,)* #ty: #runtime::State {}
        #runtime::may_hold(|| #runtime::case::<__Key, _, _>(0).overflowing_abs())
    })
}
