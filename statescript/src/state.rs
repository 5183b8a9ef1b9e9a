//! What a state's type says of itself, whatever its context.

use crate::engine::{
    Clock, Held, OpenVariant, Phase, PortNames, Room, Walker, ports_of, type_info,
};
use crate::info::TypeInfo;
use crate::replica::private::MayReplicate;
use crate::{ExitEvents, Info, Ports, Tag};
use core::task::Waker;

/// A type that can be a node of a graph or a state of a machine. [`Behavior`](crate::Behavior)
/// gives it its hooks.
///
/// Derive it: its items are hidden and may change.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state",
    label = "used as a state here",
    note = "add `#[derive(State)]` to `{Self}`, and give it a `Behavior`"
)]
pub trait State: Sized + MayReplicate {
    #[doc(hidden)]
    type Exit: ExitEvents;

    #[doc(hidden)]
    type Event: Ports;

    #[doc(hidden)]
    type Subgraph: Ports;

    /// `u8` for an enum state, whose variants are ports.
    #[doc(hidden)]
    type Variants: OpenVariant;

    #[doc(hidden)]
    type Input<'a>: ?Sized;

    /// `Hearing` or `Deaf`.
    #[doc(hidden)]
    type InputKind;

    #[doc(hidden)]
    type Clock: Clock;

    /// Where a machine keeps an exit that came while the state was entered.
    #[doc(hidden)]
    type Held: Held<Self::Exit>;

    /// How a graph stores it.
    #[doc(hidden)]
    type Room: Room<Self>;

    /// What `states()` gives.
    #[doc(hidden)]
    type View<'a>
    where
        Self: 'a;

    /// For errors. None names a graph or a machine that cannot be saved.
    #[doc(hidden)]
    const NAME: &'static str = "";

    /// The names of its exits, events, subgraphs and variants.
    #[doc(hidden)]
    const PORTS: PortNames = ports_of::<Self>(&[]);

    #[doc(hidden)]
    const BANS: &'static [Tag] = &[];

    /// Its description, if it is a graph or a machine.
    #[doc(hidden)]
    const NESTED_INFO: Option<&'static Info> = None;

    #[doc(hidden)]
    const TYPE_INFO: TypeInfo = type_info(Self::PORTS, Self::BANS, Self::NESTED_INFO);

    /// Whether it is a graph or a machine.
    #[doc(hidden)]
    const NESTED: bool = Self::NESTED_INFO.is_some();

    /// A machine's tags, one for each of its states in declaration order.
    #[doc(hidden)]
    const STATE_TAGS: &'static [&'static str] = &[];

    /// Whether an update only adds to its time until `__due`, so that a graph may put that off.
    #[doc(hidden)]
    const LAZY: bool = false;

    /// Whether it holds a future, and so needs `__wake_by`.
    #[doc(hidden)]
    const AWAITS: bool = false;

    #[doc(hidden)]
    fn __view(&self, lag: u64) -> Self::View<'_>;

    #[doc(hidden)]
    #[inline]
    fn __variant(&self) -> Option<usize> {
        None
    }

    /// A lazy state's nanoseconds until an update does more than add to its time.
    #[doc(hidden)]
    #[inline]
    fn __due(&self) -> u64 {
        u64::MAX
    }

    /// Gives a lazy state the time that was put off, which is less than `__due`.
    #[doc(hidden)]
    #[inline]
    fn __catch_up(&mut self, _lag: u64) {}

    /// A copy of a lazy state that has caught up.
    #[doc(hidden)]
    #[inline]
    fn __caught_up(&self, _lag: u64) -> Option<Self> {
        None
    }

    /// Gives its future the waker of the driver that makes this call.
    #[doc(hidden)]
    #[inline]
    fn __wake_by(&mut self, _waker: &Waker) {}

    /// The phase of a graph or a machine.
    #[doc(hidden)]
    #[inline]
    fn __phase(&self) -> Phase {
        Phase::Ready
    }

    /// Moves it between `Running` and `Paused`, and does nothing in another phase.
    #[doc(hidden)]
    #[inline]
    fn __set_paused(&mut self, paused: bool) {
        if self.__phase().set_paused(paused) {
            self.__change_pause(paused);
        }
    }

    /// The same, when that is a change.
    #[doc(hidden)]
    #[inline]
    fn __change_pause(&mut self, _paused: bool) {}

    /// Whether a machine's switch to this state would enter one that has a parameter with no default.
    #[doc(hidden)]
    #[inline]
    fn __needs_arguments(&self, _state: u16) -> bool {
        false
    }

    /// A machine's active state of the top level, which a kept one goes back to.
    #[doc(hidden)]
    #[inline]
    fn __history(&self) -> Option<u16> {
        None
    }

    /// Reports what the type bans, and what is active inside it. The default also serves a machine
    /// with nothing to report but its state, whose index is that of its node.
    #[doc(hidden)]
    #[inline]
    fn __walk<W: Walker>(&self, walker: &mut W) {
        if const { Self::STATE_TAGS.is_empty() } {
            walker.bans(Self::TYPE_INFO.bans);
        } else if let Some(state) = self.__history() {
            walker.machine_state(state, Self::STATE_TAGS[usize::from(state)], None);
        }
    }
}
