//! The steps of a graph's state that run its hooks.

use super::activation::{Activation, Visit};
use super::room::Room;
use super::seen::Seen;
use crate::engine::{Fit, Nesting, Observer, Offer, Schedule, Walker, hooks};
use crate::time::Dt;
use crate::{Behavior, Reason, State, Step};

type RoomOf<F, C> = <<F as Fit<C>>::State as State>::Room;

#[inline]
pub fn enter<F: Fit<C>, C: ?Sized>(
    room: &mut RoomOf<F, C>,
    ctx: &mut C,
    observer: impl Observer,
) -> Option<Visit<F::State>> {
    let activation = room.get_mut()?;
    let mut visit = activation.visit(&Dt::ZERO);
    visit.exit = hooks::enter(&mut activation.value, ctx, &mut visit.node, None, observer);
    activation.seal(&mut visit);
    Some(visit)
}

/// Runs `on_update`, which a nested item does not have.
#[inline(always)]
pub fn update<F: Fit<C>, C: ?Sized>(
    value: &mut F::State,
    ctx: &mut C,
    visit: &mut Visit<F::State>,
) {
    if !F::State::NESTED {
        value.on_update(ctx, &mut visit.node);
    }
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
    let mut visit = activation.visit(&Dt::ZERO);
    (visit.unchecked, visit.exit) = input.to(&mut activation.value, ctx, &mut visit.node, observer);
    activation.seal(&mut visit);
    visit
}

/// Runs `on_check` if the visit still needs that. Returns whether the state finishes.
#[inline(always)]
pub fn check<F: Fit<C>, C: ?Sized>(
    value: &mut F::State,
    ctx: &mut C,
    visit: &mut Visit<F::State>,
) -> bool {
    if !F::State::NESTED && visit.unchecked {
        visit.unchecked = false;
        visit.exit = value.on_check(ctx, &visit.node);
    }
    match visit.exit {
        Some(_) => true,
        None => F::State::NESTED && visit.has_halted,
    }
}

/// What came of the update of a lazy state, outside a full pass.
pub enum LazyUpdate<S: State> {
    NotDue,
    /// Its events are yet to be fired.
    Harmless(Visit<S>),
    /// It would start or end something, so it has been left as it was.
    NeedsFullPass,
}

/// Also lowers `due` to when the state is next due. See `Activation::is_harmless` for `loud`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn update_lazy<F: Fit<C>, C: ?Sized>(
    room: &mut RoomOf<F, C>,
    ctx: &mut C,
    dt: &Dt,
    loud: Option<&[u16]>,
    due: &mut u64,
) -> LazyUpdate<F::State> {
    let Some(activation) = room.get_mut() else {
        return LazyUpdate::NotDue;
    };
    let left = activation.value.__due();
    if left > dt.nanos {
        activation.value.__catch_up(dt.nanos);
        *due = (left - dt.nanos).min(*due);
        return LazyUpdate::NotDue;
    }
    // Its hooks touch nothing but itself, so they can be tried on a copy.
    if Visit::<F::State>::MAY_DELIVER
        && loud.is_some()
        && let Some(value) = activation.value.__caught_up(0)
    {
        let mut copy = Activation::new(value);
        let mut visit = copy.visit_after(dt);
        update::<F, C>(&mut copy.value, ctx, &mut visit);
        if copy.is_harmless(&visit, loud) && copy.value.on_check(ctx, &visit.node).is_none() {
            *due = copy.value.__due().min(*due);
            *activation = copy;
            return LazyUpdate::Harmless(visit);
        }
    }
    LazyUpdate::NeedsFullPass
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
pub fn ends_within<F: Fit<C>, C: ?Sized>(room: &RoomOf<F, C>, dt: Dt) -> Option<Dt> {
    match room.get() {
        Some(activation) => activation.value.__ends_within(dt),
        None => None,
    }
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

/// Schedules a state, or each instance of a pool.
#[inline]
pub fn schedule_each<'a, F: Fit<C, State: 'a>, C: ?Sized>(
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
