//! The steps of a graph's state that run its hooks.

use super::activation::{Activation, Visit};
use super::seen::Seen;
use crate::engine::{Clock, Fit, Nesting, Observer, Offer, Schedule, Walker, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State, Step};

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
        match activation
            .value
            .__update(ctx, visit.node.dt(), exact, observer)
        {
            Step::Finished(exit) => visit.exit = Some(exit),
            Step::Ignored => visit.has_halted = has_halted(&activation.value),
            _ => {}
        }
    } else if F::State::AWAITS {
        hooks::lend_waker(&mut activation.value, observer);
    }
    activation.seal(visit);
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

/// Runs `on_check` if the visit still needs a check, and returns whether it did.
#[inline(always)]
pub fn check<F: Fit<C>, C: ?Sized>(
    value: &mut F::State,
    ctx: &mut C,
    visit: &mut Visit<F::State>,
) -> bool {
    if F::State::NESTED || !visit.unchecked {
        return false;
    }
    visit.unchecked = false;
    visit.exit = value.on_check(ctx, &visit.node);
    true
}

#[inline]
pub fn exit<F: Fit<C>, C: ?Sized>(
    value: &mut F::State,
    ctx: &mut C,
    reason: Reason,
    observer: impl Observer,
) {
    hooks::exit(value, ctx, reason, observer);
}

/// The state's `time_left`, if that is at most `dt`.
#[inline]
pub fn ends_within<F: Fit<C>, C: ?Sized>(
    activation: Option<&Activation<F::State>>,
    dt: Dt,
) -> Option<Dt> {
    activation?.value.__ends_within(dt)
}

/// Whether it is a nested item with nothing active, which only a user's own call leaves behind.
#[inline]
pub fn has_halted<S: State>(value: &S) -> bool {
    struct IsIdle(bool);

    impl Walker for IsIdle {
        #[inline]
        fn state(&mut self, _: u16, _: &'static str) {
            self.0 = false;
        }

        #[inline]
        fn inside(&mut self, _: u16, _: &impl State) {}
    }

    S::NESTED && {
        let mut is_idle = IsIdle(true);
        value.__walk(&mut is_idle);
        is_idle.0
    }
}

/// Schedules a single state, or each instance of a pool.
#[inline]
pub fn schedule<'a, F: Fit<C, State: 'a>, C: ?Sized>(
    instances: impl IntoIterator<Item = Seen<'a, F::State>>,
    ctx: Option<&C>,
    schedule: &mut Schedule,
) {
    for seen in instances {
        if has_halted(&*seen) {
            schedule.deadline(0);
        }
        seen.__schedule(ctx, schedule);
    }
}
