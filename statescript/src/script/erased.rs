//! The supertraits of `Script`, which seal it and carry a tracer and a waker into an object.
//!
//! Each has only the parameters that its methods need. A higher-ranked object has no one context,
//! so a box can name its exit only through a trait with none.

use super::walk::{AnyWalker, Erased};
use crate::engine::{self, Hears, Item, Observer, Relay, Schedule};
use crate::trace::{Call, observe};
use crate::{Behavior, ExitEvents, Info, State, Status, Step, Tracer, Wake};
use core::time::Duration;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a graph or machine",
    note = "only `graph!` makes a type a `Script`"
)]
pub trait Sealed {
    /// The ways in which the item can finish.
    type Exit: ExitEvents;

    #[doc(hidden)]
    fn __info(&self) -> &'static Info;

    #[doc(hidden)]
    fn __status(&self) -> Status;

    #[doc(hidden)]
    fn __pause(&mut self, paused: bool);

    #[doc(hidden)]
    fn __last_state(&self) -> Option<u16>;

    #[doc(hidden)]
    fn __walk_any(&self, walker: &mut dyn AnyWalker);

    #[doc(hidden)]
    fn __report_active(&self, relay: Relay<'_>);
}

#[diagnostic::do_not_recommend]
impl<T: Item> Sealed for T {
    type Exit = <T as State>::Exit;

    fn __info(&self) -> &'static Info {
        T::DESCRIPTION
    }

    fn __status(&self) -> Status {
        self.__phase().status()
    }

    fn __pause(&mut self, paused: bool) {
        self.__set_paused(paused);
    }

    fn __last_state(&self) -> Option<u16> {
        self.__history()
    }

    fn __walk_any(&self, walker: &mut dyn AnyWalker) {
        self.__walk(&mut Erased(walker));
    }

    fn __report_active(&self, relay: Relay<'_>) {
        engine::report_active(self, relay);
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a graph or machine with the context `{C}`",
    label = "run with `{C}` here"
)]
pub trait Runs<C: ?Sized>: Sealed {
    #[doc(hidden)]
    fn __relay_start(&mut self, ctx: &mut C, relay: Relay<'_>) -> Step<Self::Exit>;

    #[doc(hidden)]
    fn __relay_update(&mut self, ctx: &mut C, dt: Duration, relay: Relay<'_>) -> Step<Self::Exit>;

    #[doc(hidden)]
    fn __relay_advance(&mut self, ctx: &mut C, dt: Duration, relay: Relay<'_>) -> Step<Self::Exit>;

    #[doc(hidden)]
    fn __relay_stop(&mut self, ctx: &mut C, relay: Relay<'_>);

    #[doc(hidden)]
    fn __relay_reset(&mut self, ctx: &mut C, relay: Relay<'_>);

    /// Starts it as its holder would.
    #[doc(hidden)]
    fn __relay_begin(
        &mut self,
        ctx: &mut C,
        history: Option<u16>,
        relay: Relay<'_>,
    ) -> Step<Self::Exit>;

    /// Updates it as its holder would.
    #[doc(hidden)]
    fn __relay_slice(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        relay: Relay<'_>,
    ) -> Step<Self::Exit>;

    #[doc(hidden)]
    fn __relay_restart(&mut self, ctx: &mut C, relay: Relay<'_>) -> Step<Self::Exit>;

    #[doc(hidden)]
    fn __add_to(&self, ctx: Option<&C>, schedule: &mut Schedule);

    #[doc(hidden)]
    fn __next_wake(&self) -> Wake;
}

#[diagnostic::do_not_recommend]
impl<T: Item + Behavior<C>, C: ?Sized> Runs<C> for T {
    fn __relay_start(&mut self, ctx: &mut C, relay: Relay<'_>) -> Step<Self::Exit> {
        engine::start(self, ctx, relay)
    }

    fn __relay_update(&mut self, ctx: &mut C, dt: Duration, relay: Relay<'_>) -> Step<Self::Exit> {
        engine::update(self, ctx, dt, relay)
    }

    fn __relay_advance(&mut self, ctx: &mut C, dt: Duration, relay: Relay<'_>) -> Step<Self::Exit> {
        engine::advance(self, ctx, dt, relay)
    }

    fn __relay_stop(&mut self, ctx: &mut C, relay: Relay<'_>) {
        self.__stop(ctx, relay);
    }

    fn __relay_reset(&mut self, ctx: &mut C, relay: Relay<'_>) {
        engine::reset(self, ctx, relay);
    }

    fn __relay_begin(
        &mut self,
        ctx: &mut C,
        history: Option<u16>,
        relay: Relay<'_>,
    ) -> Step<Self::Exit> {
        self.__begin_nested(ctx, history, relay)
    }

    fn __relay_slice(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        relay: Relay<'_>,
    ) -> Step<Self::Exit> {
        if relay.is_empty() {
            self.__update(ctx, dt, exact, ())
        } else {
            self.__update(ctx, dt, exact, relay)
        }
    }

    fn __relay_restart(&mut self, ctx: &mut C, relay: Relay<'_>) -> Step<Self::Exit> {
        engine::restart(self, ctx, relay)
    }

    fn __add_to(&self, ctx: Option<&C>, schedule: &mut Schedule) {
        self.__schedule(ctx, schedule);
    }

    fn __next_wake(&self) -> Wake {
        engine::next_wake::<T, C>(self)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a graph or machine with the context `{C}` and the input `{I}`"
)]
pub trait Takes<C: ?Sized, I: ?Sized>: Runs<C> {
    #[doc(hidden)]
    fn __relay_send(&mut self, ctx: &mut C, input: &I, relay: Relay<'_>) -> Step<Self::Exit>;
}

#[diagnostic::do_not_recommend]
impl<'i, T, C: ?Sized, I: ?Sized> Takes<C, I> for T
where
    T: Item + Behavior<C>,
    T::InputKind: Hears<I, T::Input<'i>, T, C>,
{
    fn __relay_send(&mut self, ctx: &mut C, input: &I, relay: Relay<'_>) -> Step<Self::Exit> {
        match T::InputKind::own(input) {
            Some(input) => engine::send(self, ctx, input, relay),
            None => Step::Unhandled,
        }
    }
}

/// Makes one call on the outermost item, under a tracer.
pub(crate) fn observed<S: Sealed + ?Sized, R>(
    item: &mut S,
    tracer: &mut dyn Tracer,
    call: Call,
    run: impl FnOnce(&mut S, Relay<'_>) -> R,
) -> R {
    observe(tracer, item.__info(), call, |watching, wants_active| {
        let relay = watching.relay();
        if wants_active {
            item.__report_active(relay);
        }
        (run(item, relay), item.__status())
    })
}
