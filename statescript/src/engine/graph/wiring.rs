//! What generated code tells the runtime: a graph's wires, and the code that its user wrote.
//!
//! The vars implement these traits, since they are the `self` of that code. The methods' names
//! cannot hide a user's own.

use super::address::Address;
use super::nodes::Nodes;
use super::pass::Pass;
use super::pool::Instances;
use crate::engine::{Fit, Observer};
use crate::time::Dt;
use crate::{Reason, State};
use core::time::Duration;

/// A graph whose storage is `S` and whose context is `C`.
#[allow(unused_variables)]
pub trait Wiring<S: Nodes, C: ?Sized> {
    /// Fires `start`.
    fn __start<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C);

    /// Disables `start`.
    fn __end<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C);

    /// Visits those of the states `among` that are yet to have their turn, in order.
    #[inline]
    fn __visit<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        dt: Dt,
        among: &S::Set,
    ) {
    }

    /// Aborts the first-declared state whose abort is waiting, and returns whether there was one.
    #[inline]
    fn __abort_next<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C) -> bool {
        false
    }

    /// Finishes a state whose nested item some block has halted, and returns whether there was one.
    #[inline]
    fn __finish_halted<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C) -> bool {
        false
    }

    /// The exit when nothing is left active.
    fn __complete(&mut self, ctx: &mut C) -> S::Exit;
}

pub type Value<G, N, S, C> = <<G as WiredState<N, S, C>>::Fit as Fit<C>>::State;
pub type ExitOf<G, N, S, C> = <Value<G, N, S, C> as State>::Exit;
pub type RoomOf<G, N, S, C> = <Value<G, N, S, C> as State>::Room;

/// The state of that graph at the address `N`. It implements only what it has.
#[allow(unused_variables)]
pub trait WiredState<N: Address, S: Nodes, C: ?Sized>: Wiring<S, C> + Sized {
    type Fit: Fit<C>;

    /// Whether the graph's countdown keeps its time.
    const IS_LAZY: bool = Value::<Self, N, S, C>::LAZY;

    fn __room(nodes: &mut S, node: N) -> &mut RoomOf<Self, N, S, C>;

    #[inline]
    fn __pool(nodes: &mut S) -> Option<Instances<'_, Value<Self, N, S, C>>> {
        None
    }

    /// The states that get a last call when its time runs out.
    #[inline(always)]
    fn __owned(node: N) -> Option<S::Set> {
        None
    }

    #[inline(always)]
    fn __enter(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>) {}

    #[inline(always)]
    fn __update(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>, dt: Duration) {}

    #[inline(always)]
    fn __check(
        &mut self,
        ctx: &mut C,
        node: N,
        value: &mut Value<Self, N, S, C>,
    ) -> Option<ExitOf<Self, N, S, C>> {
        None
    }

    /// Whether its `exit` hook reads its value.
    const READS_AT_EXIT: bool = false;

    #[inline(always)]
    fn __exit(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>, reason: Reason) {}

    /// Fires `on_activate`, and then `subgraph`.
    #[inline(always)]
    fn __on_activate<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C, node: N) {}

    #[inline(always)]
    fn __on_deactivate<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
    }

    #[inline(always)]
    fn __on_abort<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C, node: N) {}

    /// Fires one of its own ports, and returns whether any of them has a wire.
    #[inline(always)]
    fn __fire<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        port: u16,
        exit: Option<ExitOf<Self, N, S, C>>,
    ) -> bool {
        false
    }

    /// Disables `all` of the ports that every state has, or else only `subgraph`.
    #[inline(always)]
    fn __disable_common<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        all: bool,
    ) {
    }

    /// Disables one of its own ports.
    #[inline(always)]
    fn __disable_own<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        port: u16,
    ) {
    }
}
