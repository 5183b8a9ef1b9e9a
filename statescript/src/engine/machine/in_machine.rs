//! The steps of a machine's typed state that run its hooks.

use super::{Held, TypedState};
use crate::engine::{Exit, Fit, Nesting, Observer, Offer, Schedule, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State, ThisNode};
use core::time::Duration;

#[inline]
pub fn enter<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    history: Option<u16>,
    observer: impl Observer,
) {
    let mut node = ThisNode::new(Dt::ZERO, typed.clock);
    typed.held.hold(hooks::enter(
        &mut typed.value,
        ctx,
        &mut node,
        history,
        observer,
    ));
}

/// Runs `on_update`, which a nested item does not have.
#[inline]
pub fn update<F: Fit<C>, C: ?Sized>(typed: &mut TypedState<F::State>, ctx: &mut C, dt: Duration) {
    if !F::State::NESTED {
        typed
            .value
            .on_update(ctx, &mut ThisNode::new(Dt::of(dt), typed.clock));
    }
}

/// Runs `on_check`, or updates a nested item.
#[inline]
pub fn check<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    dt: Duration,
    exact: bool,
    observer: impl Observer,
) -> Option<Exit<F, C>> {
    if F::State::AWAITS {
        hooks::lend_waker(&mut typed.value, observer);
    }
    if !F::State::NESTED {
        return typed
            .value
            .on_check(ctx, &ThisNode::new(Dt::of(dt), typed.clock));
    }
    match typed.held.release() {
        None => typed.value.__update(ctx, dt, exact, observer).finished(),
        held => held,
    }
}

/// Updates a nested item, and drops its exit: either an `after` rule ends this slice of `advance`
/// and wins, or the machine follows a server and waits for that to move on.
#[inline]
pub fn update_nested<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    dt: Duration,
    exact: bool,
    observer: impl Observer,
) {
    if F::State::NESTED {
        typed.value.__update(ctx, dt, exact, observer);
    }
}

/// The check of a settling pass, which does not reach into a nested item.
#[inline]
pub fn settle<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    observer: impl Observer,
) -> Option<Exit<F, C>> {
    if F::State::NESTED {
        typed.held.release()
    } else {
        check::<F, C>(typed, ctx, Duration::ZERO, false, observer)
    }
}

/// Gives a kept state the slice of `advance` in which an earlier region leaves it.
#[inline]
pub fn catch_up<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    dt: Duration,
    observer: impl Observer,
) {
    typed.tick(dt);
    update::<F, C>(typed, ctx, dt);
    update_nested::<F, C>(typed, ctx, dt, true, observer);
}

/// Offers an input. If it is handled, gives what the check then says.
#[inline]
pub fn receive<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    input: Option<impl Offer<F::State, C>>,
    observer: impl Observer,
) -> Option<Option<Exit<F, C>>> {
    let mut node = ThisNode::new(Dt::ZERO, typed.clock);
    let (handled, exit) = input?.to(&mut typed.value, ctx, &mut node, observer);
    handled.then(|| {
        if F::State::NESTED {
            exit
        } else {
            typed.value.on_check(ctx, &node)
        }
    })
}

#[inline]
pub fn exit<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    reason: Reason,
    observer: impl Observer,
) {
    hooks::exit(&mut typed.value, ctx, reason, observer);
}

#[inline]
pub fn schedule<F: Fit<C>, C: ?Sized>(
    typed: &TypedState<F::State>,
    ctx: Option<&C>,
    schedule: &mut Schedule,
) {
    if typed.held.is_holding() {
        schedule.deadline(0);
    }
    typed.value.__schedule(ctx, schedule);
}
