//! The calls on a graph that are the same whatever its states.

use super::nodes::{Nodes, catch_up_all, halt};
use super::pass::Pass;
use super::phase::StoredPhase;
use super::wiring::Wiring;
use crate::Step;
use crate::engine::{Bits, Observer, Phase};

/// A loop that restarts and updates many graphs stays tighter without this in it.
#[cold]
#[inline(never)]
pub fn begin_graph<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    observer: impl Observer,
) -> Step<S::Exit> {
    let header = nodes.header();
    *header.phase = StoredPhase::of(Phase::Running);
    header.countdown.set(0);
    let pass = &mut Pass::new(nodes, false, observer);
    vars.__start(pass, ctx);
    pass.settle(vars, ctx);
    pass.conclude(vars, ctx)
}

#[inline(never)]
pub fn stop_graph<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    observer: impl Observer,
) {
    if !nodes.header().active.is_empty() {
        Pass::new(nodes, false, observer).end_all(vars, ctx);
    }
    if !matches!(nodes.header().phase.phase(), Phase::Ready) {
        halt(nodes, Phase::Halted);
    }
}

#[inline]
pub fn pause_graph(nodes: &mut impl Nodes, paused: bool) {
    let stored = nodes.header().phase;
    let mut phase = stored.phase();
    if phase.set_paused(paused) {
        *stored = StoredPhase::of(phase);
        catch_up_all(nodes);
    }
}
