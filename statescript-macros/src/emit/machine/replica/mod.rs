//! `#[graph(replicated)]`: what the machine counts as a server, and the calls that a follower makes.

mod fingerprint;
mod follow;
mod report;

use super::plan::{Plan, Role};
use crate::code::{Splice, Tokens};
use crate::emit::context::Context;
use crate::emit::item::parts::Bodies;
use crate::emit::item::parts::Field;
use crate::emit::tokens::{ident, number, only_if};
use crate::ir::{Body, NodeId};
use proc_macro2::Literal;

impl Context<'_> {
    /// `tokens` in a replicated machine, and nothing in any other item.
    pub fn if_replicated(&self, tokens: impl FnOnce() -> Tokens) -> Tokens {
        only_if(self.is_replicated(), tokens)
    }

    pub fn is_replicated(&self) -> bool {
        self.item.header.options.replicated.is_some() && matches!(self.item.body, Body::Machine(_))
    }

    /// The type of a replicated machine's ledgers.
    pub fn ledgers_type(&self) -> Option<Tokens> {
        let blocks = self.item.nodes.iter().filter(|node| node.is_block());
        let (runtime, count) = (&self.runtime, number(1 + blocks.count()));
        (self.is_replicated()).then(|| code!(#runtime::Ledgers<#count>))
    }
}

impl Plan<'_> {
    /// The machine's field for its `Ledgers`, and its value in a new machine.
    pub(super) fn sync_field(&self) -> Option<(Field, Tokens)> {
        let field = Field::new(ident("__sync"), self.cx.ledgers_type()?);
        Some((field, code!(__rt::Ledgers::NEW)))
    }

    /// In a dispatch method, a statement that makes this call on the ledgers, if there are any.
    pub(super) fn tell_ledgers(&self, method: &str, arguments: &Tokens) -> Tokens {
        let method = ident(method);
        (self.cx).if_replicated(|| code!(__rt::Ledgers::#method(sync, #arguments);))
    }

    /// The index of the ledger that counts the block's children. Regions are not counted, since they
    /// come and go with their block.
    fn ledger_of(&self, block: Option<NodeId>) -> Option<Literal> {
        let is_parallel = block.is_some_and(|block| self.cx.node(block).is_parallel);
        (self.cx.is_replicated() && !is_parallel).then(|| {
            let position = block.and_then(|block| self.blocks().position(|other| other == block));
            number(position.map_or(0, |position| position + 1))
        })
    }

    /// Counts that a child of `block` has been entered.
    pub(super) fn count_entry(&self, block: Option<NodeId>) -> Tokens {
        let count = |ledger| self.tell_ledgers("count_entry", &code!(#ledger));
        self.ledger_of(block).map(count).unwrap_or_default()
    }

    /// Counts that a child of `block` has been left.
    pub(super) fn count_exit_from(&self, block: Option<NodeId>, reason: &Tokens) -> Tokens {
        let count = |ledger| self.tell_ledgers("count_exit", &code!(#ledger, #reason));
        self.ledger_of(block).map(count).unwrap_or_default()
    }

    pub(super) fn count_exit(&self, state: NodeId, reason: &Tokens) -> Tokens {
        let declaration = self.cx.node(state);
        let own = declaration.is_block().then(|| self.ledger_of(Some(state)));
        let forget = (own.flatten()).map(|ledger| self.tell_ledgers("forget", &code!(#ledger)));
        let count = self.count_exit_from(declaration.parent, reason);
        code!(#forget #count)
    }

    /// Makes the machine's calls count what they change, and keep a follower from its rules.
    pub(super) fn replicating(&self, bodies: Bodies) -> Bodies {
        if !self.cx.is_replicated() {
            return bodies;
        }
        let unless_following = |follower: Tokens, own: &dyn Splice| {
            code! {
                if __rt::Ledgers::follows(&self.__sync) { #follower } else { #own }
            }
        };
        let Bodies {
            change_pause,
            rewind,
            stop,
            ..
        } = &bodies;
        Bodies {
            change_pause: code! {
                if !__rt::Ledgers::follows(&self.__sync) {
                    __rt::Ledgers::count_change(&mut self.__sync);
                    #change_pause
                }
            },
            rewind: code!(__rt::Ledgers::count_reset(&mut self.__sync); #rewind),
            stop: Some(code!(__rt::Ledgers::stop_following(&mut self.__sync); #stop)),
            update: Some(unless_following(
                self.call_from_item("__follow_update", &code!(dt, exact)),
                &bodies.update,
            )),
            send: Some(unless_following(
                self.call_from_item("__follow_send", &code!(input)),
                &bodies.send,
            )),
            schedule: unless_following(self.call_schedule(Role::Follower), &bodies.schedule),
            ..bodies
        }
    }

    pub(super) fn replica_methods(&self) -> Tokens {
        let context = &self.cx.context_type;
        self.cx.if_replicated(|| {
            code! {
                /// Which states it is in, for a client to `apply`.
                #[inline]
                #[must_use]
                pub fn replica(&self) -> __rt::Replica { __rt::replica(self) }

                /// Brings it in line with a server's `replica`, and returns whether that changed
                /// anything. A repeated or older replica changes nothing.
                ///
                /// From then on it follows: it takes no rule by itself, until it is stopped or
                /// reset.
                ///
                /// # Errors
                ///
                /// If the replica does not fit this machine's definition. Nothing is changed then.
                #[inline]
                pub fn apply(
                    &mut self,
                    ctx: &mut #context,
                    replica: &__rt::Replica,
                ) -> __rt::Result<bool, __rt::ReplicaError> {
                    __rt::apply(self, ctx, replica, ())
                }

                /// Whether it has applied a replica, and has not been stopped or reset since.
                #[inline]
                #[must_use]
                pub fn is_following(&self) -> bool { __rt::Ledgers::follows(&self.__sync) }
            }
        })
    }

    pub(super) fn replica_impls(&self) -> Tokens {
        self.cx.if_replicated(|| {
            let replicated = self.replicated_impl();
            let follow = self.follow_impl();
            code!(#replicated #follow)
        })
    }
}
