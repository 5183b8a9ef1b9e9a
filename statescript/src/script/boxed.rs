//! A boxed script as a state.

use super::erased::{Runs, Sealed, Takes};
use super::walk::AnyWalker;
use crate::engine::{
    Activation, Hears, Nesting, NoInput, Observer, Offer, PortNames, Relay, Schedule, Untimed,
    Walker, exits_only, type_info,
};
use crate::info::TypeInfo;
use crate::ports::NoPorts;
use crate::replica::private::MayReplicate;
use crate::{Behavior, State, Step, ThisNode, Wake};
use alloc::boxed::Box;
use core::time::Duration;

/// Marks a box, which is sent its holder's input as it is.
pub struct Forwarding;

#[diagnostic::do_not_recommend]
impl<T, C, Sent> Hears<Sent, NoInput, Box<T>, C> for Forwarding
where
    T: Takes<C, Sent> + ?Sized,
    C: ?Sized,
    Sent: ?Sized,
{
    type Offer<'a>
        = Forwarded<'a, Sent>
    where
        Sent: 'a;

    #[inline]
    fn hear(input: &Sent) -> Option<Forwarded<'_, Sent>> {
        Some(Forwarded(input))
    }
}

pub struct Forwarded<'a, Sent: ?Sized>(&'a Sent);

impl<Sent: ?Sized> Clone for Forwarded<'_, Sent> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<Sent: ?Sized> Copy for Forwarded<'_, Sent> {}

impl<T, C, Sent> Offer<Box<T>, C> for Forwarded<'_, Sent>
where
    T: Takes<C, Sent> + ?Sized,
    C: ?Sized,
    Sent: ?Sized,
{
    #[inline]
    fn to(
        self,
        script: &mut Box<T>,
        ctx: &mut C,
        _: &mut ThisNode<Box<T>>,
        observer: impl Observer,
    ) -> (bool, Option<<Box<T> as State>::Exit>) {
        let relay = relay_into(&**script, &observer);
        match script.__relay_send(ctx, self.0, relay) {
            Step::Ignored | Step::Unhandled => (false, None),
            step => (true, step.finished()),
        }
    }
}

#[inline]
fn relay_into<'a>(script: &(impl Sealed + ?Sized), observer: &'a impl Observer) -> Relay<'a> {
    observer.relay().rooted_at(|| script.__info())
}

#[diagnostic::do_not_recommend]
impl<T: Sealed + ?Sized> State for Box<T> {
    type Exit = T::Exit;
    type Event = NoPorts;
    type Subgraph = NoPorts;
    type Variants = ();
    type Input<'a> = NoInput;
    type InputKind = Forwarding;
    type Clock = Untimed;
    type Held = Option<T::Exit>;
    type Room = Option<Activation<Self>>;
    type View<'a>
        = &'a Self
    where
        Self: 'a;

    const NAME: &'static str = "Box";
    const PORTS: PortNames = exits_only::<T::Exit>();
    const TYPE_INFO: TypeInfo = type_info(Self::PORTS, &[], None);
    const NESTED: bool = true;

    #[inline]
    fn __view(&self, _: u64) -> &Self {
        self
    }

    #[inline]
    fn __history(&self) -> Option<u16> {
        T::__last_state(self)
    }

    fn __walk<W: Walker>(&self, walker: &mut W) {
        walker.any_boxed(T::__info(self), &|walker| T::__walk_any(self, walker));
    }
}

#[diagnostic::do_not_recommend]
impl<T: Runs<C> + ?Sized, C: ?Sized> Behavior<C> for Box<T> {
    // With the prelude in scope, `script.next_wake()` on a box comes here and not to `Script`.
    #[inline]
    fn next_wake(&self) -> Wake {
        T::__next_wake(self)
    }

    #[inline]
    fn __schedule(&self, ctx: Option<&C>, schedule: &mut Schedule) {
        T::__add_to(self, ctx, schedule);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Sealed + ?Sized> MayReplicate for Box<T> {}

#[diagnostic::do_not_recommend]
impl<T: Runs<C> + ?Sized, C: ?Sized> Nesting<C> for Box<T> {
    #[inline]
    fn __begin_nested<O: Observer>(
        &mut self,
        ctx: &mut C,
        history: Option<u16>,
        observer: O,
    ) -> Step<T::Exit> {
        let relay = relay_into(&**self, &observer);
        T::__relay_begin(self, ctx, history, relay)
    }

    #[inline]
    fn __update<O: Observer>(
        &mut self,
        ctx: &mut C,
        dt: Duration,
        exact: bool,
        observer: O,
    ) -> Step<T::Exit> {
        let relay = relay_into(&**self, &observer);
        T::__relay_slice(self, ctx, dt, exact, relay)
    }

    #[inline]
    fn __stop<O: Observer>(&mut self, ctx: &mut C, observer: O) {
        let relay = relay_into(&**self, &observer);
        T::__relay_stop(self, ctx, relay);
    }
}
