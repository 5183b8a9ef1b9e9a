//! The update in which nothing is due, which visits only the polled states and keeps no books.
//!
//! It hands over to a full pass at the first state that would start or end anything.

use super::activation::Visit;
use super::address::Address;
use super::life::check;
use super::nodes::Nodes;
use super::pass::Pass;
use super::room::Room;
use super::visit::{last_call, update};
use super::wiring::{Value, WiredState};
use crate::Step;
use crate::engine::{Bits, Observer};
use crate::time::Dt;
use core::time::Duration;

/// Visits an active state, and gives the result of the whole update if that had to hand over.
///
/// `loud` are the ports whose wires do more than run actions, or `None` if all that have any do.
#[inline(always)]
#[allow(clippy::too_many_arguments)]
pub fn visit_quietly<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    mut node: N,
    loud: Option<&[u16]>,
    dt: Dt,
    exact: bool,
    observer: impl Observer,
) -> Option<Step<S::Exit>> {
    if G::IS_LAZY {
        return None;
    }
    let visit = 'visits: {
        if !N::IS_POOL && last_call::<G, N, S, C>(nodes, node, dt).is_some() {
            break 'visits None;
        }
        loop {
            let Some(mut activation) = G::__room(nodes, node).get_mut() else {
                return None;
            };
            let mut visit = update(vars, ctx, node, activation, dt, exact, observer);
            if !activation.is_quiet(&visit) {
                if !loud.is_some_and(|loud| activation.only_fires(&visit, loud)) {
                    break 'visits Some(visit);
                }
                let pass = &mut Pass::new(nodes, exact, observer);
                while let Some(port) = visit.next_event() {
                    vars.__fire(pass, ctx, node, port, None);
                }
                activation = G::__room(nodes, node).get_mut()?;
            }
            if check(vars, ctx, node, &mut activation.value, &mut visit) {
                break 'visits Some(visit);
            }
            if !N::IS_POOL || node.instance() + 1 >= G::__pool(nodes)?.len() {
                return None;
            }
            node = node.at(node.instance() + 1);
        }
    };
    let Dt { duration, nanos } = dt;
    Some(take_over(
        vars, nodes, ctx, node, duration, nanos, exact, observer, visit,
    ))
}

/// Goes on as a full pass, from a state that has had its `visit` or is yet to.
#[cold]
#[inline(never)]
#[allow(clippy::too_many_arguments)]
fn take_over<G: WiredState<N, S, C>, N: Address, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    node: N,
    duration: Duration,
    nanos: u64,
    exact: bool,
    observer: impl Observer,
    visit: Option<Visit<Value<G, N, S, C>>>,
) -> Step<S::Exit> {
    let dt = Dt { duration, nanos };
    let pass = &mut Pass::new(nodes, exact, observer);
    pass.owed = nanos;
    pass.unvisited.remove_through(node.rank());
    match visit {
        Some(visit) if N::IS_POOL => {
            let left = pass.instances_left::<G, N, C>(node);
            pass.follow_up(vars, ctx, node, visit, true);
            let next = pass.after_turn::<G, N, C>(node, left);
            pass.visit_instances(vars, ctx, next, dt);
        }
        Some(visit) => pass.follow_up(vars, ctx, node, visit, true),
        None => pass.unvisited.insert(node.rank()),
    }
    if !pass.unvisited.is_empty() {
        vars.__visit(pass, ctx, dt, &S::Set::ALL);
    }
    pass.conclude(vars, ctx)
}
