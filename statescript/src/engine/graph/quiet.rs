//! The updates that start and end nothing, and so need to keep no books.
//!
//! While the countdown runs, only the polled states are visited. When it runs out, the lazy ones are
//! too. Either way, a full pass takes over at the first state that would start or end anything.
//!
//! The cold functions take a `Dt` in its two parts. A whole one would be passed in memory, which the
//! quick path would then have to write.

// In a debug build, `?` is two calls on the path of every update.
#![allow(clippy::too_many_arguments, clippy::question_mark)]

use super::activation::Visit;
use super::address::Address;
use super::in_graph::{self, LazyUpdate};
use super::life::check;
use super::nodes::{Nodes, catch_up_all};
use super::pass::Pass;
use super::phase::StoredPhase;
use super::room::Room;
use super::visit::update;
use super::wiring::{QuietUpdate, Stop, Value, WiredState, Wiring};
use crate::Step;
use crate::engine::{Bits, Observer};
use crate::time::Dt;
use core::time::Duration;

/// An update that the countdown did not let pass: something is due, or the graph is not running.
#[cold]
#[inline(never)]
pub fn update_when_due<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    duration: Duration,
    nanos: u64,
    exact: bool,
    observer: impl Observer,
) -> Step<S::Exit> {
    let header = nodes.header();
    header.countdown.give_back(nanos);
    if !header.countdown.is_used() || !header.phase.is_running() {
        return Step::Ignored;
    }
    catch_up_all(nodes);
    let update = &mut QuietUpdate {
        dt: Dt { duration, nanos },
        exact,
        observer,
        due: u64::MAX,
    };
    match vars.__visit_quietly::<true, _>(nodes, ctx, update) {
        Some(Stop::TakenOver(step)) => step,
        Some(Stop::Before(rank)) => pass_from(vars, nodes, ctx, rank, update.dt, exact, observer),
        None => {
            nodes.header().countdown.set(update.due);
            Step::Ran
        }
    }
}

/// Visits an active state, unless the update cannot stay quiet.
///
/// `loud` are the ports whose wires do more than run actions, or `None` if all that have any do.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn visit_quietly<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    mut node: N,
    loud: Option<&[u16]>,
    quiet: &mut QuietUpdate<impl Observer>,
) -> Option<Stop<S::Exit>> {
    let QuietUpdate {
        dt,
        exact,
        observer,
        due,
    } = quiet;
    if G::IS_LAZY && N::IS_POOL {
        if G::__pool(nodes)?.pass_time(dt.nanos, due) {
            return None;
        }
    } else if G::IS_LAZY {
        match in_graph::update_lazy::<G::Fit, C>(G::__room(nodes, node), ctx, dt, loud, due) {
            LazyUpdate::NotDue => return None,
            LazyUpdate::Harmless(mut visit) => {
                if N::HAS_FIRE && Visit::<Value<G, N, S, C>>::MAY_DELIVER {
                    fire_events(vars, nodes, ctx, node, &mut visit, *observer);
                }
                return None;
            }
            LazyUpdate::NeedsFullPass => {}
        }
    } else if !N::HAS_OWNED
        || in_graph::ends_within::<G::Fit, C>(G::__room(nodes, node), *dt).is_none()
    {
        let visit = loop {
            let Some(mut activation) = G::__room(nodes, node).get_mut() else {
                return None;
            };
            let mut visit = activation.visit_after(dt);
            update(vars, ctx, node, activation, &mut visit, *exact, *observer);
            if Visit::<Value<G, N, S, C>>::MAY_DELIVER && !activation.is_quiet(&visit) {
                if !N::HAS_FIRE || !activation.is_harmless(&visit, loud) {
                    break visit;
                }
                fire_events(vars, nodes, ctx, node, &mut visit, *observer);
                activation = G::__room(nodes, node).get_mut()?;
            }
            if (N::HAS_TYPE || N::HAS_CHECK)
                && check(vars, ctx, node, &mut activation.value, &mut visit)
            {
                break visit;
            }
            if !N::IS_POOL || node.instance() + 1 >= G::__pool(nodes)?.len() {
                return None;
            }
            node = node.at(node.instance() + 1);
        };
        return Some(Stop::TakenOver(take_over_after(
            vars,
            nodes,
            ctx,
            node,
            dt.duration,
            dt.nanos,
            *exact,
            *observer,
            visit,
        )));
    }
    Some(Stop::Before(node.rank()))
}

/// The rest of an update that the countdown let pass, once a polled state has stopped it.
#[inline(always)]
pub fn update_after<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    stop: Stop<S::Exit>,
    dt: Dt,
    exact: bool,
    observer: impl Observer,
) -> Step<S::Exit> {
    match stop {
        Stop::TakenOver(step) => step,
        Stop::Before(rank) => take_over_before(
            vars,
            nodes,
            ctx,
            rank,
            dt.duration,
            dt.nanos,
            exact,
            observer,
        ),
    }
}

#[inline]
fn fire_events<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    node: N,
    visit: &mut Visit<Value<G, N, S, C>>,
    observer: impl Observer,
) {
    let pass = &mut Pass::new(nodes, false, observer);
    while let Some(port) = visit.next_event() {
        vars.__fire(pass, ctx, node, port, None);
    }
}

#[cold]
#[inline(never)]
fn take_over_before<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    rank: usize,
    duration: Duration,
    nanos: u64,
    exact: bool,
    observer: impl Observer,
) -> Step<S::Exit> {
    pass_from(
        vars,
        nodes,
        ctx,
        rank,
        Dt { duration, nanos },
        exact,
        observer,
    )
}

/// Goes on as a full pass, from a state that is yet to have its visit.
#[inline]
fn pass_from<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    rank: usize,
    dt: Dt,
    exact: bool,
    observer: impl Observer,
) -> Step<S::Exit> {
    let pass = &mut Pass::new(nodes, exact, observer);
    pass.take_over(rank, dt.nanos);
    pass.unvisited.insert(rank);
    pass.visit_the_rest(vars, ctx, dt)
}

/// Goes on as a full pass, from a state whose hooks have run.
#[cold]
#[inline(never)]
fn take_over_after<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    node: N,
    duration: Duration,
    nanos: u64,
    exact: bool,
    observer: impl Observer,
    visit: Visit<Value<G, N, S, C>>,
) -> Step<S::Exit> {
    let dt = Dt { duration, nanos };
    let pass = &mut Pass::new(nodes, exact, observer);
    pass.take_over(node.rank(), nanos);
    let left = if N::IS_POOL {
        pass.instances_left::<G, N, C>(node)
    } else {
        0
    };
    pass.follow_up(vars, ctx, node, visit, true);
    if N::IS_POOL {
        let next = pass.after_turn::<G, N, C>(node, left);
        pass.visit_instances(vars, ctx, next, dt);
    }
    pass.visit_the_rest(vars, ctx, dt)
}

impl<S: Nodes, O: Observer> Pass<'_, S, O> {
    /// Up to the state `rank`, nothing has happened in this update.
    #[inline]
    fn take_over(&mut self, rank: usize, nanos: u64) {
        self.unvisited.remove_through(rank);
        self.owed = nanos;
    }

    #[inline]
    fn visit_the_rest<G: Wiring<S, C>, C: ?Sized>(
        &mut self,
        vars: &mut G,
        ctx: &mut C,
        dt: Dt,
    ) -> Step<S::Exit> {
        if !self.unvisited.is_empty() {
            vars.__visit(self, ctx, dt, &S::Set::ALL);
        }
        self.conclude(vars, ctx)
    }
}
