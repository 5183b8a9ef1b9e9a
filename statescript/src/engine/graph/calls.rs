//! The calls on a graph that are the same whatever its states.

use super::nodes::{Nodes, catch_up_all, halt};
use super::pass::Pass;
use super::phase::StoredPhase;
use super::wiring::Wiring;
use crate::Step;
use crate::engine::{Bits, Observer, Phase};
use crate::time::Dt;
use core::time::Duration;

/// A loop that restarts and updates many graphs stays tighter without this in it.
#[cold]
#[inline(never)]
pub fn begin_graph<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
    vars: &mut G,
    nodes: &mut S,
    ctx: &mut C,
    observer: impl Observer,
) -> Step<S::Exit> {
    *nodes.header().phase = StoredPhase::of(Phase::Running);
    let pass = &mut Pass::new(nodes, false, observer);
    vars.__start(pass, ctx);
    pass.settle(vars, ctx);
    pass.conclude(vars, ctx)
}

/// An update that the countdown did not let pass: something is due, or the graph is not running.
///
/// It takes a `Dt` in its two parts. A whole one would be passed in memory, which the quick path
/// would then have to write.
#[cold]
#[inline(never)]
pub fn update_graph<G: Wiring<S, C>, S: Nodes, C: ?Sized>(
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
    let pass = &mut Pass::new(nodes, exact, observer);
    vars.__visit(pass, ctx, Dt { duration, nanos }, &S::Set::ALL);
    pass.conclude(vars, ctx)
}

#[inline]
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
