//! The steps of a machine's typed state that run its hooks.

use super::{Held, Seat};
use crate::engine::{Exit, Fit, Nesting, Observer, Offer, Schedule, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State, ThisNode};
use core::time::Duration;

#[inline]
pub fn enter<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    history: Option<u16>,
    observer: impl Observer,
) {
    let mut node = ThisNode::new(Dt::ZERO, seat.clock);
    seat.held.hold(hooks::enter(
        &mut seat.value,
        ctx,
        &mut node,
        history,
        observer,
    ));
}

/// Runs `on_update`, which a nested item does not have.
#[inline]
pub fn update<F: Fit<C>, C: ?Sized>(seat: &mut Seat<F::State>, ctx: &mut C, dt: Duration) {
    if !F::State::NESTED {
        seat.value
            .on_update(ctx, &mut ThisNode::new(Dt::of(dt), seat.clock));
    }
}

/// Runs `on_check`, or updates a nested item.
#[inline]
pub fn check<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    dt: Duration,
    exact: bool,
    observer: impl Observer,
) -> Option<Exit<F, C>> {
    if F::State::AWAITS {
        hooks::lend_waker(&mut seat.value, observer);
    }
    if !F::State::NESTED {
        return seat
            .value
            .on_check(ctx, &ThisNode::new(Dt::of(dt), seat.clock));
    }
    match seat.held.release() {
        None => seat.value.__update(ctx, dt, exact, observer).finished(),
        held => held,
    }
}

/// Updates a nested item, and drops its exit: either an `after` rule ends this slice of `advance`
/// and wins, or the machine follows a server and waits for that to move on.
#[inline]
pub fn update_nested<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    dt: Duration,
    exact: bool,
    observer: impl Observer,
) {
    if F::State::NESTED {
        seat.value.__update(ctx, dt, exact, observer);
    }
}

/// The check of a settling pass, which does not reach into a nested item.
#[inline]
pub fn settle<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    observer: impl Observer,
) -> Option<Exit<F, C>> {
    if F::State::NESTED {
        seat.held.release()
    } else {
        check::<F, C>(seat, ctx, Duration::ZERO, false, observer)
    }
}

/// Gives a kept state the slice of `advance` in which an earlier region leaves it.
#[inline]
pub fn catch_up<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    dt: Duration,
    observer: impl Observer,
) {
    seat.tick(dt);
    update::<F, C>(seat, ctx, dt);
    update_nested::<F, C>(seat, ctx, dt, true, observer);
}

/// Offers an input. If it is handled, gives what the check then says.
#[inline]
pub fn receive<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    input: Option<impl Offer<F::State, C>>,
    observer: impl Observer,
) -> Option<Option<Exit<F, C>>> {
    let mut node = ThisNode::new(Dt::ZERO, seat.clock);
    let (handled, exit) = input?.to(&mut seat.value, ctx, &mut node, observer);
    handled.then(|| {
        if F::State::NESTED {
            exit
        } else {
            seat.value.on_check(ctx, &node)
        }
    })
}

#[inline]
pub fn exit<F: Fit<C>, C: ?Sized>(
    seat: &mut Seat<F::State>,
    ctx: &mut C,
    reason: Reason,
    observer: impl Observer,
) {
    hooks::exit(&mut seat.value, ctx, reason, observer);
}

#[inline]
pub fn schedule<F: Fit<C>, C: ?Sized>(
    seat: &Seat<F::State>,
    ctx: Option<&C>,
    schedule: &mut Schedule,
) {
    if seat.held.is_holding() {
        schedule.deadline(0);
    }
    seat.value.__schedule(ctx, schedule);
}
