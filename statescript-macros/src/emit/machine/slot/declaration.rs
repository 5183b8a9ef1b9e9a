//! The declaration of the enum, and its methods.

use super::{Slot, Variant, stand_in};
use crate::emit::Context;
use crate::emit::context::is_generic;
use crate::emit::std_traits::{self, StdTrait};
use crate::emit::tokens::only_if;
use proc_macro2::TokenStream;
use std::iter::repeat;

impl Slot<'_> {
    /// The derived traits that the storage needs. The machine writes its own `Debug`.
    pub fn derived(&self) -> impl Iterator<Item = StdTrait> {
        std_traits::derived(self.cx)
            .into_iter()
            .filter(|which| *which != StdTrait::Debug)
    }

    pub fn declarations(&self) -> TokenStream {
        let Context {
            runtime,
            lints,
            state_enum,
            item,
            ..
        } = self.cx;
        let variants = self.variants.iter().map(|variant| {
            let state = variant.state.is_none().then(|| code!(state: #state_enum,));
            let value = variant.value.as_ref().map(|value| {
                let stand_in = stand_in(&variant.running);
                if is_generic(item, value) {
                    code!(value: #stand_in,)
                } else {
                    code!(value: #value,)
                }
            });
            let clock = variant.has_clock.then(|| code!(clock: #runtime::Nanos,));
            if self.has_tiny_value(variant) {
                code!({ #value #clock })
            } else {
                code!({ #state #clock #value })
            }
        });
        let variants: Vec<_> = variants.collect();
        let running = self.variants.iter().map(|variant| &variant.running);
        let paused = self.variants.iter().map(|variant| &variant.paused);
        let phases = self.idle_phases();
        let repr = self.first_idle_tag().map(|_| code!(#[repr(i8)]));
        let first_tag = self.first_idle_tag().map(|tag| code!(= #tag));
        let tags = [first_tag].into_iter().chain(repeat(None));
        let mut running: Vec<_> = (running.zip(&variants))
            .map(|(name, fields)| code!(#name #fields))
            .collect();
        if repr.is_some() {
            running.reverse();
        }
        let name = &self.name;
        let stand_ins = self.generic_values().map(|(stand_in, _)| stand_in);
        let derives = self.derived().map(StdTrait::path);
        let kept = self.kept_declaration();
        code! {
            #lints
            #[derive(#(#derives),*)]
            #repr
            enum #name<#(#stand_ins),*> {
                #(#running,)*
                #(#paused #variants #tags,)*
                #(#phases,)*
            }
            #kept
        }
    }

    pub fn impls(&self) -> TokenStream {
        let (name, state_enum) = (&self.name, &self.cx.state_enum);
        let stand_ins: Vec<_> = self
            .generic_values()
            .map(|(stand_in, _)| stand_in)
            .collect();
        let running: Vec<_> = self
            .variants
            .iter()
            .map(|variant| &variant.running)
            .collect();
        let paused: Vec<_> = self
            .variants
            .iter()
            .map(|variant| &variant.paused)
            .collect();
        let fields: Vec<_> = self.variants.iter().map(Variant::fields).collect();
        let current = self.variants.iter().map(|variant| {
            let (running, paused) = (&variant.running, &variant.paused);
            let (field, state) = match variant.state {
                Some(node) => (code!(), self.cx.state_variant(node)),
                None => (code!(state,), code!(*state)),
            };
            code!(Self::#running { #field .. } | Self::#paused { #field .. } => __rt::Some(#state),)
        });
        let phases = self.idle_phases();
        let time = only_if(self.cx.item.header.options.timed.is_some(), || {
            code! {
                #[inline]
                fn time(&self) -> __rt::Nanos {
                    match self {
                        #(Self::#running { clock, .. } | Self::#paused { clock, .. } => *clock,)*
                        _ => __rt::Nanos::ZERO,
                    }
                }
            }
        });
        let kept = self.kept_impls();
        let started = only_if(!running.is_empty(), || {
            code! {
                #(Self::#running { .. })|* => __rt::Phase::Running,
                #(Self::#paused { .. })|* => __rt::Phase::Paused,
            }
        });
        code! {
            impl<#(#stand_ins),*> #name<#(#stand_ins),*> {
                #[inline]
                fn phase(&self) -> __rt::Phase {
                    match self {
                        #started
                        #(Self::#phases => __rt::Phase::#phases,)*
                    }
                }

                #[inline]
                fn current(&self) -> __rt::Option<#state_enum> {
                    match self { #(#current)* _ => __rt::None }
                }

                #[inline]
                fn set_paused(&mut self, paused: bool) {
                    if self.phase().set_paused(paused) {
                        *self = match __rt::replace(self, Self::Halted) {
                            #(Self::#running { #fields } => Self::#paused { #fields },)*
                            #(Self::#paused { #fields } => Self::#running { #fields },)*
                            idle => idle,
                        };
                    }
                }

                #time
            }
            #kept
        }
    }
}
