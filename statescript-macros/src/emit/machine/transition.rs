//! Leaving a state, entering one, and passing through a choice.

use super::Plan;
use super::kept::kept_name;
use crate::emit::embed::Embed;
use crate::emit::fields;
use crate::emit::std_traits::value_type;
use crate::emit::tokens::{ident, match_some, number, numbered, only_if};
use crate::ir::{Entry, NodeId};
use proc_macro2::TokenStream;

impl Plan<'_> {
    /// The methods that leave and enter the states that need one, and those of the choices.
    pub(super) fn transitions(&self) -> TokenStream {
        let mut methods = TokenStream::new();
        for (node, declaration) in self.cx.item.nodes.iter().enumerate() {
            if !declaration.is_state() {
                methods.extend(self.choice(node));
                continue;
            }
            methods.extend(only_if(self.has_work_on_leaving(node), || {
                self.leave_method(node)
            }));
            methods.extend(only_if(self.has_work_on_entering(node), || {
                self.enter_method(node)
            }));
        }
        methods.extend([self.leave_any(), self.on_change()]);
        methods
    }

    pub(super) fn has_work_on_leaving(&self, node: NodeId) -> bool {
        self.cx.node(node).has_value() || self.cx.node(node).hooks().exit.is_some()
    }

    pub(super) fn has_work_on_entering(&self, node: NodeId) -> bool {
        self.cx.node(node).has_value() || self.cx.node(node).hooks().enter.is_some()
    }

    /// The names that a state's own code sees, given the binding `value`. `borrow` is `&` or
    /// `&mut`.
    pub(super) fn within(&self, node: NodeId, borrow: &TokenStream) -> Embed<'_> {
        let declaration = self.cx.node(node);
        self.cx.embed().state(
            &declaration.name,
            declaration
                .has_value()
                .then(|| self.slot.value(node, borrow)),
        )
    }

    /// Only a jump can skip hooks, so only a machine with jumps passes this flag around.
    fn hooks_argument(&self, flag: &TokenStream) -> TokenStream {
        only_if(!self.machine.jumps.is_empty(), || code!(#flag,))
    }

    fn hooks_parameter(&self) -> TokenStream {
        self.hooks_argument(&code!(hooks: bool))
    }

    /// A state's inline hook and that of its type, each to be run unless a jump skips it.
    fn unless_skipped(
        &self,
        node: NodeId,
        inline: TokenStream,
        own: TokenStream,
    ) -> (TokenStream, TokenStream) {
        let own = only_if(self.cx.node(node).is_typed(), || own);
        if self.machine.jumps.is_empty() {
            return (inline, own);
        }
        let own = only_if(!own.is_empty(), || {
            let ty = &self.cx.types.of_node(node).name;
            code!(if hooks || <#ty as __rt::State>::NESTED { #own })
        });
        (
            only_if(!inline.is_empty(), || code!(if hooks { #inline })),
            own,
        )
    }

    /// Takes the state out first, so that a hook which panics cannot run twice. Returns its value,
    /// unless it has none or that is kept.
    fn leave_method(&self, node: NodeId) -> TokenStream {
        let declaration = self.cx.node(node);
        let index = number(node);
        let halted = self.slot.idle("Halted");
        let inline = self
            .within(node, &code!(&mut))
            .hook(declaration.hooks().exit.as_ref(), code!(reason));
        let own = self.step("exit", node, &code!(reason, observer.inside(#index)));
        let (inline, own) = self.unless_skipped(node, inline, code!(#own;));
        let hooks = code!(#own #inline observer.exit(#index, reason););
        let count = self.tell_ledger(&code!(count_exit(reason)));
        let (output, body) = match value_type(self.cx, node) {
            None => (code!(()), code!(*slot = #halted; #count #hooks)),
            Some(ty) => {
                let pattern = self.slot.running(node, &code!(value: mut taken,));
                let owned = if declaration.is_typed() {
                    code!(taken.value)
                } else {
                    code!(taken)
                };
                let field = kept_name(node);
                let history = only_if(
                    self.slot.is_kept(node),
                    || code!(let history = __rt::State::__history(&value.value);),
                );
                let keep = only_if(self.slot.is_kept(node), || {
                    code! {
                        if reason != __rt::Reason::Finished {
                            kept.#field = __rt::Some(__rt::Kept { value: #owned, history });
                            return __rt::None;
                        }
                    }
                });
                let detach = only_if(declaration.is_typed(), || {
                    self.tell_ledger(&code!(detach(&value.value)))
                });
                let body = code! {
                    let #pattern = __rt::replace(slot, #halted) else { return __rt::None };
                    let value = &mut taken;
                    #count #detach #history #hooks #keep
                    __rt::Some(#owned)
                };
                (code!(__rt::Option<#ty>), body)
            }
        };
        let hooks = self.hooks_parameter();
        self.method(
            &numbered("leave", node),
            &code!(reason: __rt::Reason, #hooks),
            &output,
            &body,
        )
    }

    /// An expression that leaves the current state `node`.
    pub(super) fn leave(
        &self,
        node: NodeId,
        reason: &TokenStream,
        hooks: &TokenStream,
    ) -> TokenStream {
        let (index, hooks) = (number(node), self.hooks_argument(hooks));
        if self.has_work_on_leaving(node) {
            self.call(&numbered("leave", node), &code!(#reason, #hooks))
        } else {
            let count = self.tell_ledger(&code!(count_exit(#reason)));
            code!({ #count observer.exit(#index, #reason) })
        }
    }

    /// Leaves whichever state is running. Returns its node, and a slot that holds its value until
    /// the caller drops it.
    fn leave_any(&self) -> TokenStream {
        let halted = self.slot.idle("Halted");
        let states = self
            .cx
            .states
            .iter()
            .filter(|&&node| self.has_work_on_leaving(node));
        let arms = states.map(|&node| {
            let pattern = self.slot.running(node, &code!());
            let leave = self.leave(node, &code!(reason), &code!(hooks));
            if !self.cx.node(node).has_value() {
                return code!(#pattern => { #leave; return (from, #halted); });
            }
            let seat = only_if(
                self.cx.node(node).is_typed(),
                || code!(.map(__rt::Seat::new)),
            );
            let left = self.slot.entered(node);
            code!(#pattern => return (from, #leave #seat.map_or(#halted, |value| #left)),)
        });
        let own = match_some(code!(slot), arms);
        let slot = self.slot.ty();
        let count = self.tell_ledger(&code!(count_exit(reason)));
        let body = code! {
            let from = slot.current().map(|state| state.__node());
            #own
            *slot = #halted;
            if let __rt::Some(node) = from {
                #count
                observer.exit(node, reason);
            }
            (from, #halted)
        };
        self.method(
            &ident("__leave"),
            &code!(reason: __rt::Reason, hooks: bool),
            &code!((__rt::Option<u16>, #slot)),
            &body,
        )
    }

    /// Statements that put a state which is being entered into the slot.
    pub(super) fn occupy(&self, entered: &TokenStream) -> TokenStream {
        let count = self.tell_ledger(&code!(count_entry()));
        code!(*slot = #entered; #count)
    }

    fn enter_method(&self, node: NodeId) -> TokenStream {
        let declaration = self.cx.node(node);
        let index = number(node);
        let field = kept_name(node);
        let build = fields::build_value(self.cx, node).map(|value| {
            if self.slot.is_kept(node) {
                code! {
                    let (value, history) = match kept.#field.take() {
                        __rt::Some(__rt::Kept { value, history }) => (value, history),
                        __rt::None => (#value, __rt::None),
                    };
                    let value = __rt::Seat::new(value);
                }
            } else if declaration.is_typed() {
                code!(let (value, history) = (__rt::Seat::new(#value), __rt::None);)
            } else {
                code!(let value = #value;)
            }
        });
        let inline = self
            .within(node, &code!(&mut))
            .hook(declaration.hooks().enter.as_ref(), code!(()));
        let enter = self.step("enter", node, &code!(history, observer.inside(#index)));
        let mut own = code!(#enter;);
        if self.cx.is_replicated() {
            own = code!(if !sync.leaves_to_replica(&value.value) { #own });
        }
        let (inline, own) = self.unless_skipped(node, inline, own);
        let attach = only_if(declaration.is_typed(), || {
            self.tell_ledger(&code!(attach(&value.value)))
        });
        let occupy = self.occupy(&self.slot.entered(node));
        let pattern = self.slot.opened(node);
        let body = code! {
            #build #attach #occupy
            observer.enter(#index);
            if let #pattern = slot { #inline #own }
        };
        let hooks = self.hooks_parameter();
        let arguments = fields::parameter(self.cx, node);
        self.method(
            &numbered("enter", node),
            &code!(#hooks #arguments),
            &code!(()),
            &body,
        )
    }

    /// Works out the entry's arguments into the local `arguments`, after the statements `first`,
    /// whose locals are then dropped.
    pub(super) fn prepare(&self, entry: &Entry, embed: &Embed, first: &TokenStream) -> TokenStream {
        if self.cx.node(entry.node).params.is_empty() {
            return only_if(!first.is_empty(), || code!({ #first }));
        }
        let values = embed.arguments(entry);
        let types = fields::tuple_type(self.cx, entry.node);
        code!(let arguments: #types = { #first #values };)
    }

    /// An expression that goes to a state or a choice with the prepared `arguments`, and gives the
    /// step.
    pub(super) fn arrive(&self, node: NodeId, hooks: &TokenStream) -> TokenStream {
        let hooks = self.hooks_argument(hooks);
        let arguments = only_if(!self.cx.node(node).params.is_empty(), || code!(arguments));
        if !self.cx.node(node).is_state() {
            return self.call(&numbered("choose", node), &code!(#hooks #arguments));
        }
        let enter = if self.has_work_on_entering(node) {
            self.call(&numbered("enter", node), &code!(#hooks #arguments))
        } else {
            let occupy = self.occupy(&self.slot.entered(node));
            let index = number(node);
            code!(#occupy observer.enter(#index))
        };
        code!({ #enter; __rt::Step::Ran })
    }

    fn choice(&self, node: NodeId) -> TokenStream {
        let hooks = self.hooks_parameter();
        let parameter = fields::parameter(self.cx, node);
        let (bind, names) = fields::bind_by_name(self.cx, node);
        let rules = self.rules[node]
            .polled
            .iter()
            .map(|&rule| self.choice_rule(rule, node, names.clone()));
        let body = code!(#bind #(#rules)* __rt::Step::Ran);
        self.method(
            &numbered("choose", node),
            &code!(#hooks #parameter),
            &self.cx.step_type(),
            &body,
        )
    }

    fn on_change(&self) -> TokenStream {
        let Some(on_change) = &self.machine.on_change else {
            return TokenStream::new();
        };
        let this = &self.cx.this;
        let context = &self.cx.context_type;
        let state = &self.cx.state_enum;
        let embed = self
            .cx
            .embed()
            .name(&on_change.from, code!(from))
            .name(&on_change.to, code!(to));
        let block = embed.block(&on_change.block);
        code! {
            #[inline]
            fn __on_change(
                &mut #this,
                ctx: &mut #context,
                from: __rt::Option<#state>,
                to: __rt::Option<#state>,
            ) {
                #block
            }
        }
    }

    /// An expression that makes a whole `transition`, then runs `on_change`, and gives the step.
    pub(super) fn announced(&self, transition: TokenStream) -> TokenStream {
        if self.machine.on_change.is_none() {
            return transition;
        }
        let this = &self.cx.this;
        code!({
            let before = slot.current();
            let step = #transition;
            #this.__on_change(ctx, before, slot.current());
            step
        })
    }
}
