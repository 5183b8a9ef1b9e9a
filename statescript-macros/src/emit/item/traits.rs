//! The impls that make an item a state, so that it can be nested, and that the runtime drives it
//! by.

use super::parts::Bodies;
use super::vars;
use crate::code::Tokens;
use crate::emit::context::{Context, with_object_lifetime};
use crate::emit::tokens::{only_if, with_input_lifetime};
use crate::emit::verify;
use crate::names::plain;

pub fn impls(cx: &Context, bodies: &Bodies) -> Tokens {
    [state(cx, bodies), item(cx, bodies), behavior(cx, bodies)]
        .into_iter()
        .collect()
}

fn state(
    cx: &Context,
    Bodies {
        may_finish_at_start,
        phase,
        set_paused,
        state_items,
        walk,
        ..
    }: &Bodies,
) -> Tokens {
    let header = cx.impl_trait(&code!(__rt::State));
    let exit = &cx.exit_type;
    let name = plain(&cx.item.header.name);
    let input = input_items(cx.item.input.as_ref());
    let held = if *may_finish_at_start {
        code!(__rt::Option<#exit>)
    } else {
        code!(__rt::NotHeld)
    };
    let walk = walk.as_ref().map(
        |walk| code!(#[inline] fn __walk<__W: __rt::Walker>(&self, walker: &mut __W) { #walk }),
    );
    let replication = cx.if_replicated(|| {
        code! {
            const SHAPE: __rt::Option<&'static __rt::Shape> = __rt::Some(
                <Self as __rt::Replicated>::OWN_SHAPE,
            );

            #[inline]
            fn __visit_levels<__V>(&self, visit: &mut __V)
            where
                __V: ::core::ops::FnMut(__rt::Level, &__rt::Ledger),
            {
                __rt::visit_levels(self, visit)
            }
        }
    });
    let may_replicate = cx.impl_trait(&code!(__rt::MayReplicate));
    code! {
        #may_replicate { #replication }

        #header {
            type Exit = #exit;
            type Event = __rt::NoPorts;
            type Subgraph = __rt::NoPorts;
            type Variants = ();
            type Clock = __rt::Untimed;
            type Held = #held;
            #input
            const NAME: &'static str = #name;
            const NESTED_INFO: __rt::Option<&'static __rt::Info> = __rt::Some(Self::INFO);
            #state_items

            #[inline]
            fn __phase(&self) -> __rt::Phase { #phase }

            #[inline]
            fn __set_paused(&mut self, paused: bool) { #set_paused }

            #walk
        }
    }
}

/// The items of `State` that say what input a type takes, and that it is stored and viewed as it
/// is.
pub fn input_items(input: Option<&syn::Type>) -> Tokens {
    let takes_input = input.map(|_| {
        code!(
            const TAKES_INPUT: bool = true;
        )
    });
    let (ty, input_kind) = match input {
        Some(input) => (
            with_input_lifetime(&with_object_lifetime(input)),
            code!(Hearing),
        ),
        None => (code!(__rt::NoInput), code!(Deaf)),
    };
    code! {
        type Input<'__i> = #ty;
        type InputKind = __rt::#input_kind;
        type Room = __rt::Option<__rt::Activation<Self>>;
        type View<'__v> = &'__v Self where Self: '__v;
        #takes_input

        #[inline]
        fn __view(&self, _: u64) -> &Self { self }
    }
}

fn item(cx: &Context, Bodies { rewind, .. }: &Bodies) -> Tokens {
    let header = cx.impl_trait(&code!(__rt::Item));
    let options = &cx.item.header.options;
    let auto_start = (options.auto_start).map(|_| {
        code!(
            const AUTO_START: bool = true;
        )
    });
    let auto_restart = (options.auto_restart).map(|_| {
        code!(
            const AUTO_RESTART: bool = true;
        )
    });
    let restore = vars::restore(cx);
    let follows = cx.if_replicated(|| {
        code!(
            #[inline]
            fn __follows(&self) -> bool {
                __rt::Ledgers::follows(&self.__sync)
            }
        )
    });
    code! {
        #header {
            #auto_start
            #auto_restart
            #follows

            #[inline]
            fn __rewind(&mut self) { #rewind #restore }
        }
    }
}

fn behavior(
    cx: &Context,
    Bodies {
        begin,
        update,
        send,
        stop,
        schedule,
        nesting_items,
        ..
    }: &Bodies,
) -> Tokens {
    let (context, step) = (&cx.context_type, cx.step_type());
    let header = cx.impl_trait(&code!(__rt::Nesting<#context>));
    let behavior = cx.impl_trait(&code!(__rt::Behavior<#context>));
    let checks = verify::when_instantiated(cx);
    let send = only_if(cx.item.input.is_some(), || {
        code! {
            #[inline]
            fn __send<__O: __rt::Observer>(
                &mut self,
                ctx: &mut #context,
                input: &Self::Input<'_>,
                observer: __O,
            ) -> #step {
                #send
            }
        }
    });
    let stop = stop.as_ref().map(|stop| {
        code!(#[inline] fn __stop<__O: __rt::Observer>(&mut self, ctx: &mut #context, observer: __O) { #stop })
    });
    let follow = cx.if_replicated(|| {
        code! {
            #[inline]
            fn __follow<__O: __rt::Observer>(
                &mut self,
                ctx: &mut #context,
                levels: __rt::Levels<'_>,
                observer: __O,
            ) -> bool {
                __rt::follow(self, ctx, levels, false, observer)
            }
        }
    });
    code! {
        #header {
            #[inline]
            fn __begin<__O: __rt::Observer>(&mut self, ctx: &mut #context, observer: __O) -> #step {
                #checks
                #begin
            }

            #[inline]
            fn __update<__O: __rt::Observer>(
                &mut self,
                ctx: &mut #context,
                dt: __rt::Duration,
                exact: bool,
                observer: __O,
            ) -> #step {
                #update
            }

            #send #stop #follow #nesting_items
        }

        #behavior {
            #[inline]
            fn __schedule(&self, ctx: __rt::Option<&#context>, schedule: &mut __rt::Schedule) {
                #schedule
            }
        }
    }
}
