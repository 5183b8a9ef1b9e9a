//! What a follower does with a typed state, which it never checks for an exit.

use super::level::Levels;
use crate::engine::{Fit, Nesting, Observer, Offer, Schedule, TypedState};
use crate::time::Dt;
use crate::{Behavior, State, ThisNode, Wake};
use core::time::Duration;

/// Offers an input, and returns whether it was handled.
#[inline]
pub fn receive<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    input: Option<impl Offer<F::State, C>>,
    observer: impl Observer,
) -> bool {
    let Some(input) = input else { return false };
    let mut node = ThisNode::new(Dt::ZERO, typed.clock);
    let (handled, _) = input.to(&mut typed.value, ctx, &mut node, observer);
    handled
}

/// A state's own end is no deadline here, since it would stay due until the server moves on.
#[inline]
pub fn schedule<F: Fit<C>, C: ?Sized>(
    typed: &TypedState<F::State>,
    ctx: Option<&C>,
    schedule: &mut Schedule,
) {
    if F::State::NESTED {
        typed.value.__schedule(ctx, schedule);
    } else if !F::State::LAZY {
        schedule.wake(match typed.value.next_wake() {
            Wake::In(Duration::ZERO) if typed.value.time_left() == Some(Duration::ZERO) => {
                Wake::Never
            }
            // It may be waiting for a check that will not come, or it may have work to do.
            Wake::In(Duration::ZERO) => Wake::EveryUpdate,
            wake => wake,
        });
    }
}

/// Brings a nested machine in line with its part of a replica. Returns whether it changed.
#[inline]
pub fn follow_nested<F: Fit<C>, C: ?Sized>(
    typed: &mut TypedState<F::State>,
    ctx: &mut C,
    levels: Levels<'_>,
    observer: impl Observer,
) -> bool {
    typed.value.__follow(ctx, levels, observer)
}
