//! Whole calls: starting, stopping, and what ends a call of a machine that runs to completion.

use super::leave::has_code;
use super::plan::{Plan, Role};
use crate::code::Tokens;
use crate::emit::item::parts::Bodies;
use crate::emit::tokens::{ends, ident, only_if};

impl Plan<'_> {
    pub fn whole_calls(&self) -> Tokens {
        let completion = only_if(self.lowered.runs_to_completion(), || self.completion());
        let receive = only_if(self.lowered.defers(), || self.receive());
        let begin = only_if(!self.starts_plainly(), || {
            self.step_method(&ident("__begin"), &code!(), &self.start_rules(None))
        });
        code!(#begin #receive #completion)
    }

    pub fn bodies(&self) -> Bodies {
        let ready = self.slot.idle("Ready");
        let others = [self.slot.kept_field(), self.slot.store_field()].into_iter();
        let forget = others.flatten().map(|(field, empty)| {
            let name = field.name;
            code!(self.#name = #empty;)
        });
        let is_own = !self.is_simple;
        Bodies {
            may_finish_at_start: self.lowered.may_finish_at_start(),
            phase: self.slot.phase(),
            change_pause: self.slot.change_pause(),
            rewind: code!(self.__slot = #ready; #(#forget)*),
            state_items: self.state_items(),
            nesting_items: self.forcing(),
            walk: self.walk(),
            begin: self.simple_start().is_none().then(|| self.begin()),
            update: is_own.then(|| self.whole_call("__update", &code!(dt, exact))),
            send: is_own.then(|| self.whole_call(self.send_name(), &code!(input))),
            stop: is_own.then(|| self.stop()),
            schedule: self.call_schedule(Role::Leader),
        }
    }

    /// In a method of the machine, calls a dispatch method and then runs to completion.
    pub fn whole_call(&self, name: &str, extra: &Tokens) -> Tokens {
        self.completed(self.call_from_item(name, extra))
    }

    /// Likewise, for any expression that gives a step.
    pub fn completed(&self, call: Tokens) -> Tokens {
        if !self.lowered.runs_to_completion() {
            return call;
        }
        let complete = self.call_from_item("__complete", &code!(step));
        code!({ let step = #call; #complete })
    }

    /// Whether it has one `start` rule, with none of the user's code.
    pub fn starts_plainly(&self) -> bool {
        let &[index] = self.lowered.rules.starts(None) else {
            return false;
        };
        let rule = self.lowered.rule(index);
        !rule.is_guarded() && !has_code(rule)
    }

    fn begin(&self) -> Tokens {
        if !self.starts_plainly() {
            return self.whole_call("__begin", &code!());
        }
        let start = self.in_item(&|| self.start_rules(None));
        self.completed(code!({ #start }))
    }

    fn stop(&self) -> Tokens {
        let drop_held = self.drop_held();
        let finished = only_if(
            self.lowered.runs_to_completion(),
            || code!(store.is_unfinished = false;),
        );
        let stop = self.in_item(&|| {
            let leave = self.empty(None, &code!(__rt::Reason::Disabled), &code!(true));
            self.announced(code!({
                let from = #leave;
                #drop_held #finished
                observer.transition(from, __rt::None, __rt::Trigger::Stop);
            }))
        });
        let halted = self.slot.idle("Halted");
        let forget_finish = only_if(
            self.options().auto_restart.is_some(),
            || code!(__rt::Phase::Finished => self.__slot = #halted,),
        );
        // A replicated machine would count its own `__set_paused` as a change.
        let resume = match self.cx.is_replicated() {
            true => code!(self.__slot.__set_paused(false)),
            false => code!(__rt::State::__set_paused(self, false)),
        };
        code! {
            #resume;
            match __rt::State::__phase(self) { __rt::Phase::Running => { #stop } #forget_finish _ => {} }
        }
    }

    /// The method that takes a new input.
    fn send_name(&self) -> &'static str {
        if self.lowered.defers() {
            "__receive"
        } else {
            "__send"
        }
    }

    /// Offers a new input, and holds it if it is deferred.
    fn receive(&self) -> Tokens {
        let (input, send) = (
            self.cx.input_type(),
            self.call(&ident("__send"), &code!(input)),
        );
        let (start, end) = ends(input.as_ref().unwrap_or(&code!(input)));
        let (store, pass, offered) = (ident("store"), ident("pass"), ident("input"));
        let arguments = code_at!(end=> (&mut #store.held, #offered, #pass));
        let inputs = self.slot.held_inputs();
        let hold = code_at!(start=> <#inputs>::hold #arguments);
        let body = code! {
            pass.can_hold = __rt::HeldInputs::has_room(&store.held);
            let step = #send;
            #hold;
            step
        };
        self.step_method(&ident("__receive"), &code!(input: &#input), &body)
    }

    /// `__next_step` takes the first that applies: a settling pass that moves, a held input, or a
    /// pulled one.
    fn completion(&self) -> Tokens {
        let new_pass = only_if(self.has_pass, || code!(*pass = __rt::MachinePass::new();));
        let settle = only_if(self.options().settle.is_some(), || {
            let update = self.call(&ident("__update"), &code!(__rt::Duration::ZERO, false));
            code! {
                #new_pass
                pass.is_settling = true;
                let step = #update;
                if pass.has_moved { return __rt::Some(step); }
            }
        });
        let held = only_if(self.lowered.defers(), || {
            let send = self.call(&ident("__send"), &code!(&held.input));
            let inputs = self.slot.held_inputs();
            code! {
                if let __rt::Some(held) = <#inputs>::take_next(&mut store.held) {
                    pass.can_hold = true;
                    let step = #send;
                    __rt::HeldInputs::put_back(&mut store.held, held, pass);
                    return __rt::Some(step);
                }
            }
        });
        let pull = (self.cx).send_pulled(&|input| self.call(&ident(self.send_name()), &input));
        let (step, name) = (self.cx.step_type(), ident("__next_step"));
        let body = code!(#settle #new_pass #held #pull __rt::None);
        let next_step = self.method(&name, &code!(), &code!(__rt::Option<#step>), &body);
        let next = self.call(&name, &code!());
        let body = code! {
            let (step, is_unfinished) = __rt::complete(step, store.is_unfinished, observer, || #next);
            store.is_unfinished = is_unfinished;
            step
        };
        let complete = self.step_method(&ident("__complete"), &code!(step: #step), &body);
        code!(#next_step #complete)
    }
}
