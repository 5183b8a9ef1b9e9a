//! The item's struct, and the public methods that graphs and machines share.

use super::{Parts, std_traits, vars};
use crate::describe;
use crate::emit::context::Context;
use crate::emit::tokens::{declared, only_if};
use crate::names::plain;
use proc_macro2::TokenStream;

pub use super::parts::Views;

pub fn declaration(cx: &Context, parts: &Parts) -> TokenStream {
    let header = &cx.item.header;
    let docs = describe::written_docs(&header.docs);
    let attributes = &header.other_attrs;
    let mistakes = std_traits::misplaced_derives(cx);
    let vis = &header.vis;
    let name = &header.name;
    let generics = &header.generics;
    let bounds = &header.generics.where_clause;
    let lints = &cx.lints;
    let description = if cx.is_stub {
        String::new()
    } else {
        describe::rustdoc(cx.item)
    };
    let derives = std_traits::foreign_derives(cx);
    let vars = cx.applied(&cx.vars_name);
    let fields = parts.fields.iter().map(|(field, _)| field);
    code! {
        #(#docs)*
        #[doc = #description]
        #lints
        #[derive(#(#derives),*)]
        #(#attributes)*
        #vis struct #name #generics #bounds { __vars: #vars, #(#fields,)* }
        #mistakes
    }
}

pub fn methods(cx: &Context, parts: &Parts) -> TokenStream {
    let header = cx.impl_for(&cx.item.header.name);
    let parameters = vars::parameters(cx);
    let arguments = vars::required(cx).map(|param| declared(&param.name));
    let default = only_if(parameters.is_empty(), || {
        let header = cx.impl_trait(&code!(::core::default::Default));
        code!(#header { #[inline] fn default() -> Self { Self::new() } })
    });
    let constness = vars::constness(cx);
    let vars_name = &cx.vars_name;
    let setters = vars::setters(cx);
    let fields = parts.fields.iter().map(|(field, value)| {
        let name = &field.name;
        code!(#name: #value)
    });
    let calls = calls(cx);
    let queries = queries(cx, &parts.views);
    let own = &parts.methods;
    code! {
        #header {
            /// Its nodes, ports, wires and rules, with those of what is nested in it.
            pub const INFO: &'static __rt::Info = <Self as __rt::Item>::DESCRIPTION;

            /// Makes one whose status is `Ready`. No hook runs.
            #[inline]
            #[must_use]
            pub #constness fn new(#parameters) -> Self {
                Self { __vars: #vars_name::__new(#(#arguments),*), #(#fields,)* }
            }

            #setters
            #calls
            #queries
            #own
        }
        #default
    }
}

fn calls(cx: &Context) -> TokenStream {
    let (context, step) = (&cx.context_type, cx.step_type());
    let send = cx.input_type().map(|input| {
        code! {
            /// Offers an input to the active states, if it is running.
            #[inline]
            pub fn send(&mut self, ctx: &mut #context, input: &#input) -> #step {
                __rt::send(self, ctx, input, ())
            }
        }
    });
    code! {
        /// Starts it if it is `Ready`, and resumes it if it is `Paused`. Once `Halted`, it needs
        /// `reset`.
        #[inline]
        pub fn start(&mut self, ctx: &mut #context) -> #step { __rt::start(self, ctx, ()) }

        /// Lets `dt` pass in one step, if it is running.
        #[inline]
        pub fn update(&mut self, ctx: &mut #context, dt: __rt::Duration) -> #step {
            __rt::update(self, ctx, dt, ())
        }

        /// Like `update`, cut at each deadline on the way, so that the frame rate does not matter.
        #[inline]
        pub fn advance(&mut self, ctx: &mut #context, dt: __rt::Duration) -> #step {
            __rt::advance(self, ctx, dt, ())
        }

        #send

        /// Makes time stand still, if it is running.
        #[inline]
        pub fn pause(&mut self) { __rt::Item::__set_paused(self, true) }

        /// Goes on after a pause.
        #[inline]
        pub fn resume(&mut self) { __rt::Item::__set_paused(self, false) }

        /// Ends all that is active and leaves it `Halted`, if it was started.
        #[inline]
        pub fn stop(&mut self, ctx: &mut #context) { __rt::Behavior::__stop(self, ctx, ()) }

        /// Stops it, restores its vars and leaves it `Ready`. Params are kept.
        #[inline]
        pub fn reset(&mut self, ctx: &mut #context) { __rt::reset(self, ctx, ()) }

        /// Resets it and starts it.
        #[inline]
        pub fn restart(&mut self, ctx: &mut #context) -> #step { __rt::restart(self, ctx, ()) }

        /// Gives the same calls, each of which tells `tracer` what happens at every level.
        #[inline]
        pub fn traced<'__t>(
            &'__t mut self,
            tracer: &'__t mut dyn __rt::Tracer,
        ) -> __rt::Traced<'__t, Self> {
            __rt::Traced::__new(self, tracer)
        }
    }
}

fn queries(cx: &Context, views: &Views) -> TokenStream {
    let context = &cx.context_type;
    let vars = cx.applied(&cx.vars_name);
    let before_change = &views.before_change;
    let names: Vec<_> = views
        .accessors
        .iter()
        .take(8)
        .map(|(node, ..)| format!("`{}()`", plain(&cx.node(*node).name)))
        .collect();
    let accessors = match names.len() {
        0 => "\nHere no state has a value.".to_owned(),
        _ => format!(
            "\nEach state with a value has a method that gives an `Option`, such as {}.",
            names.join(", ")
        ),
    };
    let as_str = code!(::core::convert::AsRef<str>);
    code! {
        /// Whether it is ready, running, paused or halted.
        #[inline]
        #[must_use]
        pub fn status(&self) -> __rt::Status { __rt::Phase::status(__rt::Item::__phase(self)) }

        /// How long `update` may be put off without missing anything.
        #[inline]
        #[must_use]
        pub fn next_wake(&self) -> __rt::Wake { __rt::next_wake::<Self, #context>(self) }

        /// Its params and vars.
        #[inline]
        #[must_use]
        pub fn vars(&self) -> &#vars { &self.__vars }

        /// Its params and vars, to change.
        #[inline]
        #[must_use]
        pub fn vars_mut(&mut self) -> &mut #vars { &mut self.__vars }

        /// The values of the active states. A built-in state is given by value.
        #[doc = #accessors]
        #[inline]
        #[must_use]
        pub fn states(&self) -> __States<&Self> { __States(self) }

        /// The values of the active states, to change. Do not start, stop or update a nested item
        /// through it.
        #[inline]
        #[must_use]
        pub fn states_mut(&mut self) -> __States<&mut Self> { #before_change __States(self) }

        /// Whether an active state at any level bans `tag` or one above it.
        #[inline]
        #[must_use]
        pub fn is_banned(&self, tag: impl #as_str) -> bool { __rt::is_banned(self, ::core::convert::AsRef::as_ref(&tag)) }

        /// Whether an active state at any level bans this very tag.
        #[inline]
        #[must_use]
        pub fn is_banned_exact(&self, tag: impl #as_str) -> bool {
            __rt::is_banned_exact(self, ::core::convert::AsRef::as_ref(&tag))
        }

        /// The tags that the active states at every level ban, each once, in alphabetical order.
        #[inline]
        pub fn banned(&self) -> impl ::core::iter::Iterator<Item = __rt::Tag> { __rt::banned(self) }

        /// Whether an active state at any level has `tag` or one below it.
        #[inline]
        #[must_use]
        pub fn has_tag(&self, tag: impl #as_str) -> bool { __rt::has_tag(self, ::core::convert::AsRef::as_ref(&tag)) }
    }
}
