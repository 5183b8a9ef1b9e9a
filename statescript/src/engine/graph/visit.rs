//! A state's turn in an update or a `send`.

use super::activation::{Activation, Visit};
use super::address::Address;
use super::in_graph;
use super::nodes::Nodes;
use super::pass::Pass;
use super::room::Room;
use super::wiring::{Value, WiredState, Wiring};
use crate::State;
use crate::engine::{Bits, Observer, Offer};
use crate::time::Dt;
use core::time::Duration;

impl<S: Nodes, O: Observer> Pass<'_, S, O> {
    /// A state's turn in an update.
    #[inline]
    pub fn visit<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        dt: Dt,
    ) {
        let rank = node.rank();
        if !self.takes_turn(rank, G::IS_LAZY) {
            return;
        }
        if N::IS_POOL {
            return self.visit_instances(vars, ctx, node, dt);
        }
        let mut last_call = None;
        if N::HAS_OWNED
            && let Some(left) = in_graph::ends_within::<G::Fit, C>(G::__room(self.nodes, node), dt)
        {
            last_call = Some((
                self.give_last_call(vars, ctx, &G::__owned(node), left),
                left,
            ));
            if !self.standing.has(rank) {
                return;
            }
        }
        self.update(vars, ctx, node, dt);
        // A timer that no block can extend is sure to have finished.
        if N::HAS_OWNED
            && (N::HAS_BORROWER || !G::IS_LAZY || Visit::<Value<G, N, S, C>>::MAY_DELIVER)
            && let Some((called, given)) = &last_call
            && self.standing.has(rank)
        {
            self.give_the_rest(vars, ctx, called, dt.duration, given.duration);
        }
    }

    /// Visits the `owned` states ahead of their owner, whose time runs out. Says which it visited.
    #[inline]
    fn give_last_call<G: Wiring<S, C>, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        owned: &S::Set,
        left: Dt,
    ) -> S::Set {
        self.catch_up();
        let called = self.unvisited.intersection(owned);
        vars.__visit(self, ctx, left, &called);
        called
    }

    /// The owner has not finished after all, so those that were `called` get the rest of the step.
    #[cold]
    #[inline(never)]
    fn give_the_rest<G: Wiring<S, C>, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        called: &S::Set,
        step: Duration,
        given: Duration,
    ) {
        if let Some(rest) = rest_of_step(step, given) {
            self.unvisited = self.unvisited.union(&called.intersection(&self.standing));
            vars.__visit(self, ctx, rest, called);
        }
    }

    /// Updates the instances of a pool, from this one on.
    #[inline]
    pub(super) fn visit_instances<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        dt: Dt,
    ) {
        self.each_instance::<G, N, C>(node, |pass, node| pass.update(vars, ctx, node, dt));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        dt: Dt,
    ) {
        let Some(activation) = G::__room(self.nodes, node).get_mut() else {
            return;
        };
        let mut visit = activation.visit_after(&dt);
        update(
            vars,
            ctx,
            node,
            activation,
            &mut visit,
            self.exact,
            self.observer,
        );
        self.follow_up(vars, ctx, node, visit, true);
    }

    /// A typed state's turn in a `send`. There is no `input` if it takes none.
    #[inline]
    pub fn offer<G: WiredState<N, S, C>, N: Address, C: ?Sized, I: Offer<Value<G, N, S, C>, C>>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        input: Option<I>,
    ) {
        if I::IS_NEVER {
            return;
        }
        let Some(input) = input else { return };
        self.each_instance::<G, N, C>(node, |pass, node| {
            let Some(activation) = G::__room(pass.nodes, node).get_mut() else {
                return;
            };
            let observer = pass.observer.inside(node.index::<S>());
            let visit = in_graph::receive::<G::Fit, C>(activation, ctx, input, observer);
            pass.handled |= visit.unchecked;
            pass.follow_up(vars, ctx, node, visit, true);
        });
    }

    /// Fires the port of a `listen` that has heard the input.
    #[inline]
    pub fn emit<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        port: u16,
    ) {
        if N::HAS_FIRE {
            vars.__fire(self, ctx, node, port, None);
        }
        if N::HAS_DEFERRING_WIRES {
            self.settle(vars, ctx);
        }
    }

    /// Gives a turn to a single state, or to each instance from this one on that the pass began with.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_instance<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        mut node: N,
        mut turn: impl FnMut(&mut Self, N),
    ) {
        if !N::IS_POOL {
            return turn(self, node);
        }
        loop {
            let left = self.instances_left::<G, N, C>(node);
            if left == 0 {
                return;
            }
            turn(self, node);
            node = self.after_turn::<G, N, C>(node, left);
        }
    }

    /// How many instances, from this one on, are to have a turn.
    #[inline]
    pub(super) fn instances_left<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        node: N,
    ) -> usize {
        match G::__pool(self.nodes) {
            Some(pool) if self.standing.has(node.rank()) => pool.standing() - node.instance(),
            _ => 0,
        }
    }

    /// The next instance, which has moved up if this one has finished.
    #[inline]
    pub(super) fn after_turn<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        node: N,
        left_before: usize,
    ) -> N {
        let has_stayed = self.instances_left::<G, N, C>(node) == left_before;
        node.at(node.instance() + usize::from(has_stayed))
    }

    /// Finishes the state, or its first such instance, if it is a nested item that is no longer
    /// running. Returns whether it did.
    #[inline]
    pub fn finish_if_halted<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
    ) -> bool {
        if !Value::<G, N, S, C>::NESTED || !self.is_active(node.rank()) {
            return false;
        }
        for instance in 0..G::__pool(self.nodes).map_or(1, |pool| pool.len()) {
            let node = node.at(instance);
            let activation = G::__room(self.nodes, node).get();
            if activation.is_some_and(|nested| in_graph::has_halted(&nested.value)) {
                self.finish(vars, ctx, node, None);
                self.settle(vars, ctx);
                return true;
            }
        }
        false
    }
}

#[inline(never)]
fn rest_of_step(step: Duration, given: Duration) -> Option<Dt> {
    (step > given).then(|| Dt::of(step - given))
}

/// Runs the update hooks of a state. The visit is lent, since a debug build would copy it out.
#[inline(always)]
pub(super) fn update<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    ctx: &mut C,
    node: N,
    activation: &mut Activation<Value<G, N, S, C>>,
    visit: &mut Visit<Value<G, N, S, C>>,
    exact: bool,
    observer: impl Observer,
) {
    if N::HAS_TYPE {
        in_graph::update::<G::Fit, C>(&mut activation.value, ctx, visit);
    }
    if N::HAS_UPDATE {
        vars.__update(ctx, node, &mut activation.value, visit.node.step.duration);
    }
    if Visit::<Value<G, N, S, C>>::NEEDS_ENDING {
        let observer = observer.inside(node.index::<S>());
        in_graph::end_update::<G::Fit, C>(activation, ctx, visit, exact, observer);
    }
}
