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
    /// Whether a message would start an instance of the pool. The observer hears of one that is full.
    #[inline]
    pub fn has_room<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        _: &mut G,
        _: &mut C,
        node: N,
    ) -> bool {
        let is_full = G::__pool(self.nodes).is_some_and(|pool| pool.is_full());
        if is_full {
            self.observer.pool_full(node.index::<S>());
        }
        !is_full
    }

    /// Activates a state, or starts an instance of a pool, whose value has been put in its room.
    #[inline]
    pub fn activate<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        mut node: N,
    ) {
        if G::IS_LAZY {
            self.catch_up();
        }
        let is_first = !N::IS_POOL || !self.is_active(node.rank());
        if N::IS_POOL
            && let Some(pool) = G::__pool(self.nodes)
        {
            node = node.at(pool.admit());
        }
        self.nodes.header().active.insert(node.rank());
        let index = node.index::<S>();
        self.observer.enter(index);
        let Some(activation) = G::__room(self.nodes, node).get_mut() else {
            return;
        };
        vars.__enter(ctx, node, &mut activation.value);
        let visit = in_graph::enter::<G::Fit, C>(activation, ctx, self.observer.inside(index));
        if is_first {
            vars.__on_activate(self, ctx, node);
        }
        self.follow_up(vars, ctx, node, visit, false);
    }

    /// Delivers what a visit asked for, and checks the state. In an update or a `send` it `settles`
    /// after each step, and then the state may be gone.
    #[inline]
    pub(super) fn follow_up<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        mut visit: Visit<Value<G, N, S, C>>,
        settles: bool,
    ) {
        while Visit::<Value<G, N, S, C>>::MAY_DELIVER
            && let Some(activation) = G::__room(self.nodes, node).get_mut()
            && let Some(delivery) = activation.next_delivery(&mut visit)
        {
            match delivery {
                Delivery::Fire(port) => {
                    if !vars.__fire(self, ctx, node, port, None) {
                        visit.drop_events();
                    }
                }
                Delivery::Disable(port) => vars.__disable_own(self, ctx, node, port),
            }
            if S::SETTLES && settles && self.settle(vars, ctx) && !self.standing.has(node.rank()) {
                return;
            }
        }
        if S::SETTLES && self.waiting_aborts.has(node.rank()) {
            return;
        }
        if let Some(activation) = G::__room(self.nodes, node).get_mut()
            && check(vars, ctx, node, &mut activation.value, &mut visit)
            && Visit::<Value<G, N, S, C>>::MAY_FINISH
        {
            self.finish(vars, ctx, node, visit.exit);
            if S::SETTLES && settles {
                self.settle(vars, ctx);
            }
        }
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
        if N::IS_POOL {
            self.finish_instance(vars, ctx, node);
        } else {
            self.deactivate(vars, ctx, node, Reason::Finished);
        }
        if let Some(port) = finishing_port(exit.as_ref()) {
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
            vars.__on_abort(self, ctx, node);
            self.deactivate(vars, ctx, node, Reason::Aborted);
        }
    }

    /// The first half of a restart.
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
        } else {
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
        if G::IS_LAZY && G::READS_AT_EXIT {
            self.catch_up();
        }
        let rank = node.rank();
        self.nodes.header().active.remove(rank);
        self.standing.remove(rank);
        self.unvisited.remove(rank);
        if S::SETTLES {
            self.waiting_aborts.remove(rank);
        }
        if N::IS_POOL {
            return self.end_pool(vars, ctx, node, reason);
        }
        // The value leaves its room first, since a state that this starts may share it.
        if let Some(ended) = &mut G::__room(self.nodes, node).vacate() {
            self.close_ports(vars, ctx, node, reason);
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

    #[inline(always)]
    fn close_ports<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
        vars.__on_deactivate(self, ctx, node, reason);
        self.disable_outputs(vars, ctx, node, matches!(reason, Reason::Disabled));
    }

    #[inline]
    fn finish_instance<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
    ) {
        let mut ended = G::__pool(self.nodes).and_then(|pool| pool.remove(node.instance()));
        if let Some(ended) = &mut ended {
            self.exit(vars, ctx, node, &mut ended.value, Reason::Finished);
        }
    }

    #[inline(always)]
    fn exit<G: WiredState<N, S, C>, N: Address, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        node: N,
        value: &mut Value<G, N, S, C>,
        reason: Reason,
    ) {
        let index = node.index::<S>();
        in_graph::exit::<G::Fit, C>(value, ctx, reason, self.observer.inside(index));
        vars.__exit(ctx, node, value, reason);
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
        vars.__disable_common(self, ctx, node, all);
        let mut ports = ports_to_disable::<Value<G, N, S, C>>(all);
        while ports.start < ports.end {
            vars.__disable_own(self, ctx, node, ports.start);
            ports.start += 1;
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
    if in_graph::check::<G::Fit, C>(value, ctx, visit)
        && let Some(exit) = vars.__check(ctx, node, value)
    {
        visit.exit = Some(exit);
    }
    visit.finishes()
}
