//! The impls of `#[derive(State)]`, `#[derive(ExitEvents)]` and `#[derive(Ports)]`.

use super::item::traits::input_items;
use super::tokens::{declared, generated_at, number, only_if, runtime_path};
use crate::code::{Splice, Tokens};
use crate::ir::derive::{StateDerive, Subject};
use crate::names::plain;
use syn::{Fields, Type};

/// Implements the runtime's trait `name` for the subject, with other items `beside` it.
fn implement(subject: &Subject, name: &Tokens, items: &Tokens, beside: &Tokens) -> Tokens {
    let runtime = runtime_path(subject.crate_path.as_ref());
    let ty = declared(&subject.name);
    let (generics, arguments, bounds) = subject.generics.split_for_impl();
    code! {
        const _: () = {
            use #runtime as __rt;
            #[automatically_derived]
            impl #generics __rt::#name for #ty #arguments #bounds { #items }
            #beside
        };
    }
}

fn names(subject: &Subject) -> Tokens {
    let names = subject.variants.iter().map(|variant| plain(&variant.ident));
    code!(&[#(#names),*])
}

/// The index of the variant that `value` holds. A subject that is broken may have more, or none.
fn variant_index(subject: &Subject, value: &Tokens) -> Tokens {
    let arms = subject.variants.iter().enumerate().map(|(index, variant)| {
        let variant = declared(&variant.ident);
        let index = number(index);
        code!(Self::#variant { .. } => #index,)
    });
    code!(match #value { #(#arms)* _ => 0 })
}

/// The smallest set with room for `count` indices.
pub fn set_type(count: usize) -> Tokens {
    match count {
        0 => code!(()),
        1..=8 => code!(u8),
        9..=16 => code!(u16),
        17..=32 => code!(u32),
        _ => code!(u64),
    }
}

pub fn derive_exit_events(subject: &Subject) -> Tokens {
    let names = names(subject);
    let index = variant_index(subject, &code!(self));
    let payloads = subject.variants.iter().map(|variant| match variant.fields {
        Fields::Unit => code!(Unit),
        Fields::Unnamed(_) => code!(Tuple),
        Fields::Named(_) => code!(Struct),
    });
    let items = code! {
        const NAMES: &'static [&'static str] = #names;
        const PAYLOADS: &'static [__rt::Payload] = &[#(__rt::Payload::#payloads),*];

        #[inline]
        fn __index(&self) -> u16 { #index }
    };
    implement(subject, &code!(ExitEvents), &items, &Tokens::new())
}

pub fn derive_ports(subject: &Subject) -> Tokens {
    let names = names(subject);
    let index = variant_index(subject, &code!(self));
    let count = number(subject.variants.len());
    let set = set_type(subject.variants.len());
    let items = code! {
        const NAMES: &'static [&'static str] = #names;
        const NO_COUNTS: [u32; #count] = [0; #count];
        type Counts = [u32; #count];
        type Set = #set;

        #[inline]
        fn __index(self) -> usize { #index }
    };
    implement(subject, &code!(Ports), &items, &Tokens::new())
}

pub fn derive_state(state: &StateDerive) -> Tokens {
    let subject = &state.subject;
    let or = |ty: &Option<Type>, default| ty.as_ref().map_or(default, Splice::tokens);
    let exits = or(&state.exits, code!(__rt::Never));
    let events = or(&state.events, code!(__rt::NoPorts));
    let subgraphs = or(&state.subgraphs, code!(__rt::NoPorts));
    let variant_names = names(subject);
    let variants = match subject.variants.is_empty() {
        true => code!(()),
        false => code!(u8),
    };
    let clock = if state.timed {
        code!(Nanos)
    } else {
        code!(Untimed)
    };
    let input = input_items(state.input.as_ref());
    let name = plain(&subject.name);
    let bans = &state.bans;
    let bans = only_if(
        !bans.is_empty(),
        || code!(const BANS: &'static [__rt::Tag] = &[#(#bans),*];),
    );
    let variant = only_if(!subject.variants.is_empty(), || {
        let index = variant_index(subject, &code!(self));
        code!(#[inline] fn __variant(&self) -> __rt::Option<usize> { __rt::Some(#index) })
    });
    // A generic type's ports are checked when it is first used, and any other's at once.
    let ty = declared(&subject.name);
    let ports = code!(__rt::ports_of::<Self>(#variant_names));
    let distinct = |ports| code_at!(generated_at(ty.span())=> __rt::distinct_ports(#name, #ports));
    let (ports, checks) = if subject.generics.params.is_empty() {
        let check = distinct(code!(<#ty as __rt::State>::PORTS));
        (ports, code!(const _: __rt::PortNames = #check;))
    } else {
        (distinct(ports), Tokens::new())
    };
    let items = code! {
        type Exit = #exits;
        type Event = #events;
        type Subgraph = #subgraphs;
        type Variants = #variants;
        type Clock = __rt::#clock;
        type Held = __rt::NotHeld;
        #input
        const NAME: &'static str = #name;
        const PORTS: __rt::PortNames = #ports;
        #bans
        #variant
    };
    let (generics, arguments, bounds) = subject.generics.split_for_impl();
    let mut with_context = subject.generics.clone();
    with_context
        .params
        .push(syn::parse_quote!(__C: ?::core::marker::Sized));
    let with_context = with_context.split_for_impl().0;
    let beside = code! {
        impl #generics __rt::MayReplicate for #ty #arguments #bounds {}
        impl #with_context __rt::Nesting<__C> for #ty #arguments #bounds {}
        #checks
    };
    implement(subject, &code!(State), &items, &beside)
}
