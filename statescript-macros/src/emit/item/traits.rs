//! The impls that make an item a state, so that it can be nested, and that the runtime drives it
//! by.

use super::parts::Bodies;
use super::vars;
use crate::code::Tokens;
use crate::emit::context::{Context, with_object_lifetime};
use crate::emit::tokens::{ident, with_input_lifetime};
use crate::emit::verify;
use crate::names::plain;

pub fn impls(cx: &Context, bodies: &Bodies) -> Tokens {
    [
        state(cx, bodies),
        item(cx, bodies),
        nesting(cx, bodies),
        behavior(cx, bodies),
    ]
    .into_iter()
    .collect()
}

fn state(
    cx: &Context,
    Bodies {
        may_finish_at_start,
        phase,
        change_pause,
        state_items,
        walk,
        ..
    }: &Bodies,
) -> Tokens {
    let header = cx.impl_trait(&code!(__rt::State));
    let exit = &cx.exit_type;
    let name = cx.item.header.options.serde.map(|_| {
        let name = plain(&cx.item.header.name);
        code!(const NAME: &'static str = #name;)
    });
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
            #name
            const NESTED_INFO: __rt::Option<&'static __rt::Info> = __rt::Some(Self::INFO);
            #state_items

            #[inline]
            fn __phase(&self) -> __rt::Phase { #phase }

            #[inline]
            fn __change_pause(&mut self, paused: bool) { #change_pause }

            #walk
        }
    }
}

/// The items of `State` that say what input a type takes, and that it is stored and viewed as it
/// is.
pub fn input_items(input: Option<&syn::Type>) -> Tokens {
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

fn nesting(cx: &Context, bodies: &Bodies) -> Tokens {
    let (context, step) = (&cx.context_type, cx.step_type());
    let method = |name: &str, extra: Tokens, output: Tokens, body: Option<&Tokens>| {
        let name = ident(name);
        body.map(|body| code! {
            #[inline]
            fn #name<__O: __rt::Observer>(&mut self, ctx: &mut #context, #extra observer: __O) #output { #body }
        })
    };
    let gives_step = || code!(-> #step);
    let checks = verify::when_instantiated(cx);
    let begin = bodies.begin.as_ref().map(|begin| code!(#checks #begin));
    let send = bodies.send.as_ref().filter(|_| cx.item.input.is_some());
    let follow =
        (cx.is_replicated()).then(|| code!(__rt::follow(self, ctx, levels, false, observer)));
    let methods = [
        method("__begin", code!(), gives_step(), begin.as_ref()),
        method(
            "__update",
            code!(dt: __rt::Duration, exact: bool,),
            gives_step(),
            bodies.update.as_ref(),
        ),
        method(
            "__send",
            code!(input: &Self::Input<'_>,),
            gives_step(),
            send,
        ),
        method("__stop", code!(), code!(), bodies.stop.as_ref()),
        method(
            "__follow",
            code!(levels: __rt::Levels<'_>,),
            code!(-> bool),
            follow.as_ref(),
        ),
    ];
    let (header, items) = (
        cx.impl_trait(&code!(__rt::Nesting<#context>)),
        &bodies.nesting_items,
    );
    code!(#header { #(#methods)* #items })
}

fn behavior(cx: &Context, Bodies { schedule, .. }: &Bodies) -> Tokens {
    let context = &cx.context_type;
    let header = cx.impl_trait(&code!(__rt::Behavior<#context>));
    code! {
        #header {
            #[inline]
            fn __schedule(&self, ctx: __rt::Option<&#context>, schedule: &mut __rt::Schedule) {
                #schedule
            }
        }
    }
}
