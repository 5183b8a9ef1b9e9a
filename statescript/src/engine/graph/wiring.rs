//! What generated code tells the runtime: a graph's wires, and the code that its user wrote.
//!
//! The vars implement these traits, since they are the `self` of that code. The methods' names
//! cannot hide a user's own.

use super::address::Address;
use super::nodes::Nodes;
use super::pass::Pass;
use super::pool::Instances;
use crate::engine::{Bits, Fit, Observer};
use crate::time::Dt;
use crate::{Reason, State, Step};
use core::time::Duration;

/// An update that keeps no books: see `quiet`.
pub struct QuietUpdate<O> {
    pub dt: Dt,
    pub exact: bool,
    pub observer: O,
    /// When the first of the lazy states that it has visited is next due.
    pub due: u64,
}

/// Where a quiet update has come to a state that would start or end something.
pub enum Stop<E> {
    /// The state of this rank is yet to have its visit.
    Before(usize),
    /// Its hooks had run, so a full pass has already done the rest.
    TakenOver(Step<E>),
}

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

    /// Calls `visit_quietly` for each active state that is polled, or else for `ALL` that have time.
    fn __visit_quietly<const ALL: bool, O: Observer>(
        &mut self,
        nodes: &mut S,
        ctx: &mut C,
        update: &mut QuietUpdate<O>,
    ) -> Option<Stop<S::Exit>>;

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

/// The state of that graph at the address `N`. It implements the methods that its address
/// says it has, and no other is called.
#[allow(unused_variables)]
pub trait WiredState<N: Address, S: Nodes, C: ?Sized>: Wiring<S, C> + Sized {
    type Fit: Fit<C>;

    /// Whether the graph's countdown keeps its time.
    const IS_LAZY: bool = Value::<Self, N, S, C>::LAZY && !N::HAS_UPDATE;

    fn __room(nodes: &mut S, node: N) -> &mut RoomOf<Self, N, S, C>;

    #[inline]
    fn __pool(nodes: &mut S) -> Option<Instances<'_, Value<Self, N, S, C>>> {
        None
    }

    /// The states that get a last call when its time runs out.
    fn __owned(node: N) -> S::Set {
        Bits::EMPTY
    }

    fn __enter(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>) {}

    fn __update(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>, dt: Duration) {}

    fn __check(
        &mut self,
        ctx: &mut C,
        node: N,
        value: &mut Value<Self, N, S, C>,
    ) -> Option<ExitOf<Self, N, S, C>> {
        None
    }

    fn __exit(&mut self, ctx: &mut C, node: N, value: &mut Value<Self, N, S, C>, reason: Reason) {}

    /// Fires `on_activate`, and then `subgraph`.
    fn __on_activate<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C, node: N) {}

    fn __on_deactivate<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        reason: Reason,
    ) {
    }

    fn __on_abort<O: Observer>(&mut self, pass: &mut Pass<'_, S, O>, ctx: &mut C, node: N) {}

    /// Fires one of its own ports.
    fn __fire<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        port: u16,
        exit: Option<ExitOf<Self, N, S, C>>,
    ) {
    }

    /// Disables `all` of the ports that every state has, or else only `subgraph`.
    fn __disable_common<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        all: bool,
    ) {
    }

    /// Disables one of its own ports.
    fn __disable_own<O: Observer>(
        &mut self,
        pass: &mut Pass<'_, S, O>,
        ctx: &mut C,
        node: N,
        port: u16,
    ) {
    }
}
