//! The declaration of a cell's enum, and its methods.

use super::cell::{Cell, Comparison, Role, Variant};
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::context::derives::{self, StdTrait};
use crate::emit::tokens::only_if;
use proc_macro2::Ident;

/// The derived traits that the storage needs. The machine writes its own `Debug`.
pub fn stored_traits(cx: &Context) -> impl Iterator<Item = StdTrait> {
    let derived = derives::derived(cx).into_iter();
    derived.filter(|which| *which != StdTrait::Debug)
}

impl Cell<'_> {
    fn stand_ins(&self) -> Vec<Ident> {
        let variants = self.variants.iter();
        variants
            .filter_map(|variant| variant.stand_in(self.cx))
            .collect()
    }

    fn field_types(&self, variant: &Variant) -> Tokens {
        let Context {
            runtime,
            state_enum,
            ..
        } = self.cx;
        let state = variant.state.is_none().then(|| code!(state: #state_enum,));
        let value = match (variant.stand_in(self.cx), &variant.value) {
            (Some(stand_in), _) => Some(code!(value: #stand_in,)),
            (None, value) => value.as_ref().map(|value| code!(value: #value,)),
        };
        let clock = variant.has_clock.then(|| code!(clock: #runtime::Nanos,));
        variant.braced(&code!(#state #clock #value))
    }

    pub fn declaration(&self) -> Tokens {
        let declare = |name: &Ident, variant| {
            let fields = self.field_types(variant);
            code!(#name #fields)
        };
        let variants = self.variants.iter();
        let mut running: Vec<_> = variants.map(|it| declare(&it.running, it)).collect();
        let paused = self.variants.iter().filter(|_| self.role == Role::Slot);
        let comparison = self.comparison();
        if comparison.is_some() {
            running.reverse();
        }
        let is_signed = comparison == Some(Comparison::Signed);
        let repr = only_if(is_signed, || code!(#[repr(i8)]));
        let mut lowest = is_signed.then(|| -self.idle_count());
        let paused = paused.map(|it| {
            let (variant, tag) = (declare(&it.paused, it), lowest.take());
            let tag = tag.map(|tag| code!(= #tag));
            code!(#variant #tag)
        });
        let idle = self.idle_variants();
        let (running, others) = (code!(#(#running,)*), code!(#(#paused,)* #(#idle,)*));
        let variants = match comparison {
            Some(Comparison::Unsigned) => code!(#others #running),
            _ => code!(#running #others),
        };
        let (name, lints) = (&self.name, &self.cx.lints);
        let stand_ins = self.stand_ins();
        let derives: Vec<_> = stored_traits(self.cx).map(StdTrait::path).collect();
        let derives = only_if(!derives.is_empty(), || code!(#[derive(#(#derives),*)]));
        code! {
            #lints
            #derives
            #repr
            enum #name<#(#stand_ins),*> { #variants }
        }
    }

    pub fn impls(&self, has_current: bool) -> Tokens {
        let (name, stand_ins, vacant) = (&self.name, self.stand_ins(), self.vacant());
        let take = only_if(
            self.may_be_large,
            || code!(#[inline] fn __take(&mut self) -> Self { __rt::replace(self, #vacant) }),
        );
        let is_lane = !matches!(self.role, Role::Parameters(_));
        let lane = only_if(is_lane, || self.lane_methods(has_current));
        let status = only_if(self.pauses_alone(), || {
            let (phase, swap) = (self.phase(&code!(*self)), self.swap_for_twin(&code!(*self)));
            code! {
                #[inline]
                fn __set_paused(&mut self, paused: bool) {
                    if __rt::Phase::set_paused(&mut #phase, paused) { #swap }
                }
            }
        });
        let methods = code!(#take #lane #status);
        only_if(
            !methods.is_empty(),
            || code!(impl<#(#stand_ins),*> #name<#(#stand_ins),*> { #methods }),
        )
    }

    /// A pattern for the variant, running or paused.
    fn either(&self, variant: &Variant, fields: &Tokens) -> Tokens {
        let Variant {
            running, paused, ..
        } = variant;
        let (name, fields) = (&self.name, variant.braced(&code!(#fields ..)));
        let paused = only_if(self.role == Role::Slot, || code!(| #name::#paused #fields));
        code!(#name::#running #fields #paused)
    }

    /// A method's body, which gives the `Option` of the state of the lane at `place`.
    pub fn current(&self, place: &Tokens) -> Tokens {
        let current = self.variants.iter().map(|variant| {
            let (field, state) = match variant.state {
                Some(node) => (code!(), self.cx.state_variant(node)),
                None => (code!(state,), code!(state)),
            };
            let pattern = self.either(variant, &field);
            code!(#pattern => #state,)
        });
        match self.variants.is_empty() {
            true => code!(__rt::None),
            false => code!(__rt::Some(match #place { #(#current)* _ => return __rt::None })),
        }
    }

    fn lane_methods(&self, has_current: bool) -> Tokens {
        let state_enum = &self.cx.state_enum;
        let current = only_if(has_current, || {
            let current = self.current(&code!(*self));
            code!(#[inline] fn __current(&self) -> __rt::Option<#state_enum> { #current })
        });
        let is_timed = self.cx.item.header.options.timed.is_some() && self.role == Role::Slot;
        let time = only_if(is_timed, || {
            let timed = self.variants.iter().filter(|variant| variant.has_clock);
            let patterns = timed.map(|variant| self.either(variant, &code!(clock,)));
            code! {
                #[inline]
                fn __time(&self) -> __rt::Nanos {
                    match self { #(#patterns => *clock,)* _ => __rt::Nanos::ZERO }
                }
            }
        });
        let put = self.variants.iter().filter(|variant| self.is_put(variant));
        let put: Vec<_> = put.filter_map(|variant| variant.state).collect();
        let put = only_if(!put.is_empty(), || {
            let states = put.iter().map(|&node| self.cx.state_variant(node));
            let (entered, vacant) = (put.iter().map(|&node| self.entered(node)), self.vacant());
            code! {
                #[inline]
                fn __put(&mut self, state: #state_enum) {
                    *self = match state { #(#states => #entered,)* _ => #vacant };
                }
            }
        });
        code!(#current #time #put)
    }

    /// Saves and replicas pause a slot without its machine, so for them it has a method of its own.
    pub fn pauses_alone(&self) -> bool {
        self.role == Role::Slot
            && (self.cx.is_replicated() || self.cx.item.header.options.serde.is_some())
    }

    /// The `Phase` of the slot at `place`.
    pub fn phase(&self, place: &Tokens) -> Tokens {
        let (name, phases) = (&self.name, self.idle_variants());
        let running = self.variants.iter().map(|it| it.ignored(&it.running));
        let started = only_if(
            !self.variants.is_empty(),
            || code!(#(#name::#running)|* => __rt::Phase::Running, _ => __rt::Phase::Paused),
        );
        code!(match #place { #(#name::#phases => __rt::Phase::#phases,)* #started })
    }

    /// A statement that pauses the slot at `place` if it runs, and resumes it if it is paused.
    pub fn swap_for_twin(&self, place: &Tokens) -> Tokens {
        let (name, mut twins) = (&self.name, Tokens::new());
        for variant @ Variant {
            running, paused, ..
        } in &self.variants
        {
            let fields = variant.braced(&variant.fields());
            let (running, paused) = (
                code!(#name::#running #fields),
                code!(#name::#paused #fields),
            );
            twins.push(code!(#running => #paused, #paused => #running,));
        }
        code!(#place = match __rt::replace(&mut #place, #name::Halted) { #twins idle => idle };)
    }
}
