//! A state's hooks, or the calls that stand in for them when it is a nested item.

use super::Observer;
use crate::{Behavior, Reason, State, Step, ThisNode};

/// Gives a task the driver's waker, ahead of its check.
#[inline]
pub(super) fn lend_waker(value: &mut impl State, observer: impl Observer) {
    if let Some(driving) = observer.relay().driving {
        value.__wake_by(driving.waker);
    }
}

/// Runs `on_enter`, or starts a nested item and gives its exit if that finishes it.
#[inline]
pub(super) fn enter<S: Behavior<C>, C: ?Sized>(
    value: &mut S,
    ctx: &mut C,
    node: &mut ThisNode<S>,
    history: Option<u16>,
    observer: impl Observer,
) -> Option<S::Exit> {
    if S::NESTED {
        value.__begin_nested(ctx, history, observer).finished()
    } else {
        if S::AWAITS {
            lend_waker(value, observer);
        }
        value.on_enter(ctx, node);
        None
    }
}

/// Runs `on_input`, or sends to a nested item. Gives whether that handled it, and the item's exit.
#[inline]
pub(crate) fn input<S: Behavior<C>, C: ?Sized>(
    value: &mut S,
    ctx: &mut C,
    input: &<S as State>::Input<'_>,
    node: &mut ThisNode<S>,
    observer: impl Observer,
) -> (bool, Option<S::Exit>) {
    if !S::NESTED {
        return (value.on_input(ctx, input, node), None);
    }
    match value.__send(ctx, input, observer) {
        Step::Ignored | Step::Unhandled => (false, None),
        step => (true, step.finished()),
    }
}

/// Runs `on_exit`, or stops a nested item.
#[inline]
pub(super) fn exit<S: Behavior<C>, C: ?Sized>(
    value: &mut S,
    ctx: &mut C,
    reason: Reason,
    observer: impl Observer,
) {
    if S::NESTED {
        value.__stop(ctx, observer);
    } else {
        value.on_exit(ctx, reason);
    }
}
