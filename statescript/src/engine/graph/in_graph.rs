//! The steps of a graph's state that run its hooks.

use super::{Activation, Seen, Visit};
use crate::engine::{Clock, Fit, Observer, Offer, Schedule, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State};

#[inline]
pub fn enter<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    observer: impl Observer,
) -> Visit<F::State> {
    let mut visit = activation.visit(Dt::ZERO);
    visit.exit = hooks::enter(&mut activation.value, ctx, &mut visit.node, None, observer);
    activation.seal(&mut visit);
    visit
}

/// Runs `on_update`, which a nested item does not have.
#[inline]
pub fn update<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    dt: Dt,
) -> Visit<F::State> {
    activation.clock.tick(dt.duration);
    let mut visit = activation.visit(dt);
    if !F::State::NESTED {
        activation.value.on_update(ctx, &mut visit.node);
    }
    visit
}

/// What follows an inline `update` hook: updates a nested item, and seals the visit.
#[inline]
pub fn end_update<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    visit: &mut Visit<F::State>,
    exact: bool,
    observer: impl Observer,
) {
    if F::State::NESTED {
        visit.exit = activation
            .value
            .__update(ctx, visit.node.dt(), exact, observer)
            .finished();
    } else if F::State::AWAITS {
        hooks::lend_waker(&mut activation.value, observer);
    }
    activation.seal(visit);
}

/// The whole update of a state that has no inline hook. The visit is sealed.
#[inline]
pub fn update_alone<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    dt: Dt,
    exact: bool,
    observer: impl Observer,
) -> Visit<F::State> {
    let mut visit = update::<F, C>(activation, ctx, dt);
    end_update::<F, C>(activation, ctx, &mut visit, exact, observer);
    visit
}

/// Offers an input. The visit is unchecked if that handled it.
#[inline]
pub fn receive<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    input: impl Offer<F::State, C>,
    observer: impl Observer,
) -> Visit<F::State> {
    let mut visit = activation.visit(Dt::ZERO);
    (visit.unchecked, visit.exit) = input.to(&mut activation.value, ctx, &mut visit.node, observer);
    activation.seal(&mut visit);
    visit
}

/// Runs `on_check`, if the visit still needs it.
#[inline]
pub fn check<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    visit: &mut Visit<F::State>,
) {
    if visit.needs_check() && !F::State::NESTED {
        visit.exit = activation.value.on_check(ctx, &visit.node);
    }
}

#[inline]
pub fn exit<F: Fit<C>, C: ?Sized>(
    activation: &mut Activation<F::State>,
    ctx: &mut C,
    reason: Reason,
    observer: impl Observer,
) {
    hooks::exit(&mut activation.value, ctx, reason, observer);
}

/// The state's `time_left`, if that is at most `dt`. The context only names its `Behavior`.
#[inline]
pub fn ends_within<F: Fit<C>, C: ?Sized>(
    activation: Option<&Activation<F::State>>,
    _: &C,
    dt: Dt,
) -> Option<Dt> {
    activation?.value.__ends_within(dt)
}

#[inline]
pub fn schedule<F: Fit<C>, C: ?Sized>(
    seen: Option<Seen<'_, F::State>>,
    ctx: Option<&C>,
    schedule: &mut Schedule,
) {
    if let Some(seen) = seen {
        seen.__schedule(ctx, schedule);
    }
}
