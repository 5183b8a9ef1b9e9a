//! The life of a state in a graph: activate, deliver, check, finish, abort, deactivate and disable.

use super::activation::{Delivery, Visit};
use super::address::Address;
use super::in_graph;
use super::nodes::Nodes;
use super::pass::Pass;
use super::room::Room;
use super::wiring::{ExitOf, Value, WiredState};
use crate::Reason;
use crate::engine::{Bits, Observer, finishing_port, ports_to_disable};

impl<S: Nodes, O: Observer> Pass<'_, S, O> {
    /// Whether a message would activate the state, or start an instance of the pool. If so, the
    /// caller is to put a value in its room, and then to call `activate`.
    #[inline]
    pub fn admits<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        _: &mut G,
        _: &mut C,
        node: N,
    ) -> bool {
        if N::IS_POOL && G::__pool(self.nodes).is_some_and(|pool| pool.is_full()) {
            self.observer.pool_full(node.index::<S>());
            return false;
        }
        if !N::IS_POOL && self.is_active(node.rank()) {
            return false;
        }
        if G::IS_LAZY {
            self.catch_up();
        }
        true
    }

    /// Activates a state, or starts an instance of a pool, whose value has been put in its room.
    #[inline]
    pub fn activate<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        mut node: N,
    ) {
        let is_first = !N::IS_POOL || !self.is_active(node.rank());
        if N::IS_POOL
            && let Some(pool) = G::__pool(self.nodes)
        {
            node = node.at(pool.admit());
        }
        let inside = self.begin_activation(node.rank(), node.index::<S>());
        if N::HAS_ENTER
            && let Some(activation) = G::__room(self.nodes, node).get_mut()
        {
            vars.__enter(ctx, node, &mut activation.value);
        }
        let visit = match N::IS_VISITED {
            true => in_graph::enter::<G::Fit, C>(G::__room(self.nodes, node), ctx, inside),
            false => None,
        };
        if N::HAS_ON_ACTIVATE && is_first {
            vars.__on_activate(self, ctx, node);
        }
        if N::IS_VISITED
            && let Some(visit) = visit
        {
            self.follow_up(vars, ctx, node, visit, false);
        }
    }

    /// Delivers what a visit asked for, and checks the state. In an update or a `send` it `settles`
    /// after each step, and then the state may be gone.
    ///
    /// Where it is inlined, the check of a timer that was just built from a constant folds away.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn follow_up<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        mut visit: Visit<Value<G, N, S, C>>,
        settles: bool,
    ) {
        if Visit::<Value<G, N, S, C>>::MAY_DELIVER
            && visit.has_deliveries(G::__room(self.nodes, node))
            && !self.deliver(vars, ctx, node, &mut visit, settles)
        {
            return;
        }
        if N::HAS_DEFERRED_ABORT && self.waiting_aborts.has(node.rank()) {
            return;
        }
        if let Some(activation) = G::__room(self.nodes, node).get_mut()
            && check(vars, ctx, node, &mut activation.value, &mut visit)
            && Visit::<Value<G, N, S, C>>::MAY_FINISH
        {
            self.finish(vars, ctx, node, visit.exit);
            if N::HAS_DEFERRING_WIRES && settles {
                self.settle(vars, ctx);
            }
        }
    }

    /// Returns whether the state is still there.
    #[inline]
    fn deliver<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        visit: &mut Visit<Value<G, N, S, C>>,
        settles: bool,
    ) -> bool {
        if !N::HAS_FIRE {
            visit.drop_events();
        }
        while let Some(delivery) = visit.next_delivery(G::__room(self.nodes, node)) {
            match delivery {
                Delivery::Fire(port) if N::HAS_FIRE => vars.__fire(self, ctx, node, port, None),
                Delivery::Disable(port) if N::HAS_DISABLE_OWN => {
                    vars.__disable_own(self, ctx, node, port)
                }
                _ => {}
            }
            if N::HAS_DEFERRING_WIRES
                && settles
                && self.settle(vars, ctx)
                && !self.standing.has(node.rank())
            {
                return false;
            }
        }
        true
    }

    /// There is no `exit` if a nested item was halted by a user's call, which was given the exit.
    #[inline]
    pub(super) fn finish<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        exit: Option<ExitOf<G, N, S, C>>,
    ) {
        if !N::IS_POOL {
            self.deactivate(vars, ctx, node, Reason::Finished);
        } else if let Some(pool) = G::__pool(self.nodes)
            && let Some(ended) = &mut pool.remove(node.instance())
        {
            self.exit(vars, ctx, node, &mut ended.value, Reason::Finished);
        }
        if N::HAS_FIRE
            && let Some(port) = finishing_port(&exit)
        {
            vars.__fire(self, ctx, node, port, exit);
        }
        if N::IS_POOL && G::__pool(self.nodes).is_some_and(|pool| pool.len() == 0) {
            self.deactivate(vars, ctx, node, Reason::Finished);
        }
    }

    #[inline]
    pub fn abort<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
    ) {
        if self.is_active(node.rank()) {
            if N::HAS_ON_ABORT {
                vars.__on_abort(self, ctx, node);
            }
            self.deactivate(vars, ctx, node, Reason::Aborted);
        }
    }

    /// The first half of a restart, after which the state is admitted.
    #[inline]
    pub fn interrupt<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
    ) {
        if self.is_active(node.rank()) {
            self.deactivate(vars, ctx, node, Reason::Interrupted);
        }
        if G::IS_LAZY {
            self.catch_up();
        }
    }

    #[inline]
    pub fn disable<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
    ) {
        if self.is_active(node.rank()) {
            self.deactivate(vars, ctx, node, Reason::Disabled);
        } else if N::HAS_DISABLE {
            self.disable_outputs(vars, ctx, node, true);
        }
    }

    #[inline]
    fn deactivate<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
        if N::HAS_READING_EXIT && G::IS_LAZY {
            self.catch_up();
        }
        self.end_activation(node);
        if N::IS_POOL {
            return self.end_pool(vars, ctx, node, reason);
        }
        // The value leaves its room first, since a state that this starts may share it.
        let mut ended = match N::ENDS_WITH_VALUE {
            true => G::__room(self.nodes, node).vacate(),
            false => None,
        };
        if N::HAS_ON_DEACTIVATE || N::HAS_DISABLE {
            self.close_ports(vars, ctx, node, reason);
        }
        if !N::ENDS_WITH_VALUE {
            self.observer.exit(node.index::<S>(), reason);
        } else if let Some(ended) = &mut ended {
            self.exit(vars, ctx, node, &mut ended.value, reason);
        }
    }

    #[inline]
    fn end_pool<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
        let instances = G::__pool(self.nodes).map_or(0, |pool| pool.dismiss());
        self.close_ports(vars, ctx, node, reason);
        for instance in 0..instances {
            if let Some(ended) = &mut G::__room(self.nodes, node.at(instance)).vacate() {
                self.exit(vars, ctx, node, &mut ended.value, reason);
            }
        }
    }

    #[inline]
    fn close_ports<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
        if N::HAS_ON_DEACTIVATE {
            vars.__on_deactivate(self, ctx, node, reason);
        }
        if N::HAS_DISABLE {
            self.disable_outputs(vars, ctx, node, reason == Reason::Disabled);
        }
    }

    #[inline]
    fn exit<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        value: &mut Value<G, N, S, C>,
        reason: Reason,
    ) {
        let index = node.index::<S>();
        if N::HAS_TYPE {
            in_graph::exit::<G::Fit, C>(value, ctx, reason, self.observer.inside(index));
        }
        if N::HAS_EXIT {
            vars.__exit(ctx, node, value, reason);
        }
        self.observer.exit(index, reason);
    }

    /// Disables `all` of the state's outputs in port order, or only its subgraph ports.
    #[inline]
    fn disable_outputs<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        all: bool,
    ) {
        if N::HAS_DISABLE_COMMON {
            vars.__disable_common(self, ctx, node, all);
        }
        if N::HAS_DISABLE_OWN {
            for port in ports_to_disable::<Value<G, N, S, C>>(all) {
                vars.__disable_own(self, ctx, node, port);
            }
        }
    }
}

/// Checks the state, if the visit still needs that. Returns whether the state finishes.
#[inline(always)]
pub(super) fn check<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    ctx: &mut C,
    node: N,
    value: &mut Value<G, N, S, C>,
    visit: &mut Visit<Value<G, N, S, C>>,
) -> bool {
    if N::HAS_CHECK && visit.unchecked {
        (visit.unchecked, visit.exit) = (false, vars.__check(ctx, node, value));
    }
    in_graph::check::<G::Fit, C>(value, ctx, visit)
}
