//! Taking a rule that holds: leaving its source, its block and arguments, and its destination.

use super::Plan;
use super::kept::kept_name;
use crate::emit::embed::Embed;
use crate::emit::mentions::Mentions;
use crate::emit::tokens::{ident, number};
use crate::ir::{Code, Destination, NodeId, Origin, Rule};
use proc_macro2::TokenStream;

/// Where a rule's code stands.
#[derive(Clone, Copy)]
pub enum Site {
    Start,
    /// In the state's arm of a `match`, with its `value` and `clock` bound.
    State(NodeId),
    /// In a method that serves all of the rule's sources.
    Shared,
    Choice(NodeId),
}

impl Plan<'_> {
    /// An expression that takes the rule, and gives the step. `pattern` has bound names already.
    pub(super) fn take(&self, index: usize, site: Site, pattern: Option<Code>) -> TokenStream {
        let rule = &self.machine.rules[index];
        let Some(destination) = &rule.to else {
            let block = rule
                .block
                .as_ref()
                .map(|block| self.in_place(rule, &code!(&mut), pattern).block(block));
            return code!({ #block __rt::Step::Ran });
        };
        let embed = self.cx.embed().under(pattern);
        let block = rule.block.as_ref().map(|block| embed.block(block));
        let rule_number = number(index);
        if let (Site::State(from), Destination::Node(entry)) = (site, destination)
            && self.is_plain(from, entry.node)
        {
            let from = number(from);
            let to = number(entry.node);
            let occupy = self.occupy(&self.slot.entered(entry.node));
            let count = self.tell_ledger(&code!(count_exit(__rt::Reason::Interrupted)));
            return self.announced(code! {
                { #block #count #occupy observer.moved(#from, #to, #rule_number); __rt::Step::Ran }
            });
        }

        let (first, from, leave) = self.departure(rule, site, &embed);
        let trigger = code!(__rt::Trigger::Rule(#rule_number));
        let transition = match destination {
            Destination::Node(entry) => {
                let hooks = if matches!(site, Site::Choice(_)) {
                    code!(hooks)
                } else {
                    code!(true)
                };
                let prepare = self.prepare(entry, &embed, &code!(#leave #block));
                let to = number(entry.node);
                let arrive = self.arrive(entry.node, &hooks);
                code! {
                    {
                        #first
                        #prepare
                        observer.transition(#from, __rt::Some(#to), #trigger);
                        #arrive
                    }
                }
            }
            Destination::Several(_) => {
                unreachable!("only a machine with regions has several targets")
            }
            Destination::Halt(halt) => {
                let ty = &self.cx.exit_type;
                let value = self.cx.exit_value(&embed, halt.value.as_ref());
                let finished = self.slot.idle(self.cx.finished_phase());
                let count = self.tell_ledger(&code!(count_change()));
                code!({
                    #first
                    let exit: #ty = { #leave #block #value };
                    *slot = #finished;
                    #count
                    observer.transition(#from, __rt::None, #trigger);
                    __rt::Step::Finished(exit)
                })
            }
        };
        // Whoever led to a choice announces the whole change.
        if matches!(site, Site::Choice(_)) {
            transition
        } else {
            self.announced(transition)
        }
    }

    fn is_plain(&self, from: NodeId, to: NodeId) -> bool {
        let has_exits = self.cx.types.get(from).is_some();
        !has_exits
            && !self.has_work_on_leaving(from)
            && self.cx.node(to).is_state()
            && !self.has_work_on_entering(to)
    }

    /// Leaves the source. Gives a statement to run first, the source's node for the observer, and
    /// the statements that stand in one scope with the rule's block and arguments.
    fn departure(
        &self,
        rule: &Rule,
        site: Site,
        embed: &Embed,
    ) -> (TokenStream, TokenStream, TokenStream) {
        let is_exit = matches!(rule.from, Origin::Exit(..));
        let reason = if is_exit {
            code!(__rt::Reason::Finished)
        } else {
            code!(__rt::Reason::Interrupted)
        };
        let node = match site {
            Site::Start => return (code!(), code!(__rt::None), code!()),
            Site::Shared => {
                let leave = self.call(&ident("__leave"), &code!(#reason, true));
                let first = code!(let (from, source) = #leave;);
                return (first, code!(from), code!(let _source = source;));
            }
            Site::State(node) | Site::Choice(node) => node,
        };
        let index = number(node);
        let name = &self.cx.node(node).name;
        let field = kept_name(node);
        let leave = self.leave(node, &reason, &code!(true));
        let is_named = self.named_source(rule).is_some()
            && embed.means_state(&Mentions::of(&code_after_leaving(rule)), name);
        let leave = match site {
            Site::Choice(_) => code!(),
            _ if !is_named => code!(let _source = #leave;),
            _ if self.slot.is_kept(node) && !is_exit => code! {
                #leave;
                let __rt::Some(__rt::Kept { value: #name, .. }) = &mut kept.#field else {
                    return __rt::Step::Ran
                };
                let _ = &#name;
            },
            _ => {
                code! {
                    let __rt::Some(mut #name) = #leave else { return __rt::Step::Ran };
                    let _ = &mut #name;
                }
            }
        };
        (code!(), code!(__rt::Some(#index)), leave)
    }
}

/// The rule's block and arguments, which own the source's value.
fn code_after_leaving(rule: &Rule) -> TokenStream {
    let block = &rule.block;
    let arguments = match &rule.to {
        Some(Destination::Node(entry)) => &entry.args[..],
        Some(Destination::Halt(halt)) => halt.value.as_slice(),
        Some(Destination::Several(_)) | None => &[],
    };
    code!(#block; #(#arguments;)*)
}
