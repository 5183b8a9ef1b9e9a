//! Jumps and switches: the transitions that a caller forces.

use super::Plan;
use crate::emit::context::public_name;
use crate::emit::state_enum::{debug_by_table, unit_enum};
use crate::emit::tokens::{ident, number};
use crate::ir::{Entry, NodeId};
use crate::names::plain;
use proc_macro2::{Ident, TokenStream};

impl Plan<'_> {
    pub(super) fn jump_name(&self) -> Ident {
        public_name(self.cx.item, "Jump")
    }

    pub(super) fn jump_enum(&self) -> TokenStream {
        let doc = format!(
            "The jump keywords of `{}`.",
            plain(&self.cx.item.header.name)
        );
        let keywords = self
            .machine
            .jumps
            .iter()
            .map(|jump| (&jump.keyword, &jump.docs[..]));
        unit_enum(self.cx, &self.jump_name(), &doc, keywords)
    }

    fn needs_arguments(&self, node: NodeId) -> bool {
        self.cx
            .node(node)
            .params
            .iter()
            .any(|param| param.default.is_none())
    }

    /// The impls that the runtime steers the machine by.
    pub(super) fn steering(&self) -> TokenStream {
        let cx = self.cx;
        let jump = self.jump_name();
        let state = &cx.state_enum;
        let context = &cx.context_type;
        let step = cx.step_type();
        let keywords: Vec<_> = self
            .machine
            .jumps
            .iter()
            .map(|jump| &jump.keyword)
            .collect();
        let texts: Vec<_> = keywords.iter().map(|keyword| plain(keyword)).collect();
        let debug = debug_by_table(&jump, keywords.iter().copied());
        let machine = cx.impl_trait(&code!(__rt::Machine));
        let steer = cx.impl_trait(&code!(__rt::Steer<#context>));
        let jump_to = self.call_from_item("__jump", &code!(jump, hooks));
        let switch_to = self.call_from_item("__switch", &code!(state));
        let vars = cx.applied(&cx.vars_name);
        code! {
            #debug

            #[automatically_derived]
            impl ::core::str::FromStr for #jump {
                type Err = __rt::ParseJumpError;

                fn from_str(text: &str) -> __rt::Result<Self, __rt::ParseJumpError> {
                    match text {
                        #(#texts => __rt::Ok(Self::#keywords),)*
                        _ => __rt::Err(__rt::ParseJumpError::__expected(&[#(#texts),*])),
                    }
                }
            }

            #machine {
                type Id = #state;
                type Jump = #jump;

                #[inline]
                fn __current(&self) -> __rt::Option<#state> { self.__slot.current() }

                #[inline]
                fn __find_by_tag(tag: &str) -> __rt::Option<#state> {
                    #state::__at(__rt::position(#state::__TAGS, tag)?)
                }

                #[inline]
                fn __needs_arguments(state: #state) -> bool { <#vars>::__needs_arguments(state) }
            }

            #steer {
                #[inline]
                fn __jump<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    jump: #jump,
                    hooks: __rt::Hooks,
                    observer: __O,
                ) -> #step {
                    #jump_to
                }

                #[inline]
                fn __switch<__O: __rt::Observer>(
                    &mut self,
                    ctx: &mut #context,
                    state: #state,
                    observer: __O,
                ) {
                    #switch_to;
                }
            }
        }
    }

    pub(super) fn forced_transitions(&self) -> TokenStream {
        let state = &self.cx.state_enum;
        let needy = self
            .cx
            .states
            .iter()
            .filter(|&&node| self.needs_arguments(node))
            .map(|&node| self.cx.state_variant(node));
        let methods = [self.jump(), self.switch(), self.enter_any()];
        code! {
            #[inline]
            fn __needs_arguments(state: #state) -> bool {
                match state { #(#needy => true,)* _ => false }
            }
            #(#methods)*
        }
    }

    fn jump(&self) -> TokenStream {
        let name = self.jump_name();
        let arms = self.machine.jumps.iter().enumerate().map(|(index, jump)| {
            let keyword = &jump.keyword;
            let index = number(index);
            let to = number(jump.to.node);
            if self.cx.is_stub {
                return code!(#name::#keyword => __rt::Step::Ran,);
            }
            let prepare = self.prepare(&jump.to, &self.cx.embed(), &code!(let _source = source;));
            let arrive = self.arrive(jump.to.node, &code!(enter));
            code!(#name::#keyword => {
                #prepare
                observer.transition(from, __rt::Some(#to), __rt::Trigger::Jump(#index));
                #arrive
            })
        });
        let leave = self.call(&ident("__leave"), &code!(__rt::Reason::Interrupted, exit));
        let body = self.announced(code!({
            let (exit, enter) = hooks.__exit_and_enter();
            let (from, source) = #leave;
            match jump { #(#arms)* }
        }));
        let body = if self.machine.jumps.is_empty() {
            code!(match jump {})
        } else {
            body
        };
        self.method(
            &ident("__jump"),
            &code!(jump: #name, hooks: __rt::Hooks),
            &self.cx.step_type(),
            &body,
        )
    }

    /// Also takes a kept machine, which has no current state, back to its history.
    fn switch(&self) -> TokenStream {
        let leave = self.call(&ident("__leave"), &code!(__rt::Reason::Interrupted, true));
        let (state, enter) = (
            &self.cx.state_enum,
            self.call(&ident("__enter"), &code!(state)),
        );
        let body = self.announced(code!({
            let (from, _) = #leave;
            observer.transition(from, __rt::Some(state.__node()), __rt::Trigger::Switch);
            #enter
        }));
        self.method(
            &ident("__switch"),
            &code!(state: #state),
            &self.cx.step_type(),
            &body,
        )
    }

    /// Enters any state that needs no arguments.
    fn enter_any(&self) -> TokenStream {
        let mut otherwise = code!(__rt::Step::Ignored);
        let mut arms = TokenStream::new();
        for &node in self
            .cx
            .states
            .iter()
            .filter(|&&node| !self.needs_arguments(node))
        {
            if let Some(entered) = self
                .slot
                .entered_by_name(node)
                .filter(|_| !self.has_work_on_entering(node))
            {
                let occupy = self.occupy(&entered);
                otherwise = code!({ #occupy observer.enter(state.__node()); __rt::Step::Ran });
                continue;
            }
            let entry = Entry {
                node,
                span: self.cx.node(node).name.span(),
                args: Vec::new(),
                resume: None,
            };
            let variant = self.cx.state_variant(node);
            let prepare = self.prepare(&entry, &self.cx.embed(), &code!());
            let arrive = self.arrive(node, &code!(true));
            arms.extend(code!(#variant => { #prepare #arrive }));
        }
        let state = &self.cx.state_enum;
        self.method(
            &ident("__enter"),
            &code!(state: #state),
            &self.cx.step_type(),
            &code!(match state { #arms _ => #otherwise }),
        )
    }
}
