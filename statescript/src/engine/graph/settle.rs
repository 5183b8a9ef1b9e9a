//! Carrying out what has waited, and ending a pass.

use super::nodes::{Nodes, halt};
use super::pass::Pass;
use super::wiring::Wiring;
use crate::Step;
use crate::engine::{Bits, Observer};

impl<S: Nodes, O: Observer> Pass<'_, S, O> {
    /// Carries out the deferred aborts and halts, and returns whether there were any.
    #[inline]
    pub fn settle<G: Wiring<S, C>, C: ?Sized>(&mut self, vars: &mut G, ctx: &mut C) -> bool {
        let waits = (S::DEFERS && !self.waiting_aborts.is_empty())
            || (S::HALTS && self.waiting_halt.is_some());
        if S::SETTLES && waits {
            self.carry_out(vars, ctx);
        }
        waits
    }

    #[inline(never)]
    fn carry_out<G: Wiring<S, C>, C: ?Sized>(&mut self, vars: &mut G, ctx: &mut C) {
        while vars.__abort_next(self, ctx) {}
        if S::HALTS && self.waiting_halt.is_some() {
            self.end_all(vars, ctx);
        }
    }

    #[inline]
    pub(super) fn end_all<G: Wiring<S, C>, C: ?Sized>(&mut self, vars: &mut G, ctx: &mut C) {
        self.stopping = true;
        vars.__end(self, ctx);
    }

    /// Ends a pass. With no state active, the graph has finished.
    #[inline]
    pub(super) fn conclude<G: Wiring<S, C>, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
    ) -> Step<S::Exit> {
        while vars.__finish_halted(self, ctx) {}
        self.nodes.end_pass();
        let header = self.nodes.header();
        if header.active.is_empty() {
            halt(self.nodes, S::FINISHED);
            return Step::Finished(match self.waiting_halt.take() {
                Some(exit) => exit,
                None => vars.__complete(ctx),
            });
        }
        if header.countdown.is_used() && !header.countdown.is_counting() {
            set_countdown(self.nodes);
        }
        Step::Ran
    }

    /// Ends the pass of a `send`.
    #[inline]
    pub fn conclude_send<G: Wiring<S, C>, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
    ) -> Step<S::Exit> {
        match self.conclude(vars, ctx) {
            Step::Ran if !self.handled => Step::Unhandled,
            step => step,
        }
    }
}

#[inline(never)]
fn set_countdown(nodes: &mut impl Nodes) {
    let mut due = u64::MAX;
    nodes.lower_due(&mut due);
    nodes.header().countdown.set(due);
}
