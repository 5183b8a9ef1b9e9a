//! One trait for every graph and machine.

#[cfg(feature = "alloc")]
mod boxed;
mod erased;
mod traced;
mod walk;

pub(crate) use erased::{Runs, Sealed, Takes, observed};
pub use traced::TracedScript;

use crate::engine::{self, Item, Relay};
use crate::{Behavior, Info, Status, Step, Tracer, Wake};
use core::fmt;
use core::time::Duration;

/// Any graph or machine with the context `C` and the input `I`. It can be made into an object.
///
/// Its associated type `Exit` is the item's exit type. Every item implements it, and nothing else
/// can. One with no `input` implements it for every `I`. Each method does what the item's own
/// method of that name does.
///
/// ```
/// use core::time::Duration;
/// use statescript::{Done, Script, Timer, prelude::*};
///
/// graph! {
///     graph Heal(health: &mut u32) {
///         state wait = Timer::millis(100);
///         start -> wait;
///         wait.Done -> do { *health += 5; };
///     }
///
///     graph Sting(health: &mut u32) {
///         start -> do { *health -= 1; };
///     }
/// }
///
/// let book: [&mut dyn Script<u32, Exit = Done>; 2] = [&mut Heal::new(), &mut Sting::new()];
/// let mut health = 10;
/// for spell in book {
///     spell.start(&mut health);
///     spell.update(&mut health, Duration::from_secs(1));
/// }
/// assert_eq!(health, 14);
/// ```
///
/// With a context or an input that borrows, give each its own lifetime:
/// `dyn for<'c, 'i> Script<Agent<'c>, Event<'i>, Exit = Done>`.
///
/// With the feature `alloc`, a `Box` of a script is a state, like any nested item.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a graph or machine with the context `{C}` and the input `{I}`",
    label = "used as a script here",
    note = "`Script<Context, Input>` must name the item's own context, and its `input` if it has one"
)]
pub trait Script<C: ?Sized, I: ?Sized = ()>: Takes<C, I> {
    /// Starts or resumes it.
    fn start(&mut self, ctx: &mut C) -> Step<Self::Exit>;

    /// Lets `dt` pass, in one step.
    fn update(&mut self, ctx: &mut C, dt: Duration) -> Step<Self::Exit>;

    /// Lets `dt` pass, cut at each deadline on the way.
    fn advance(&mut self, ctx: &mut C, dt: Duration) -> Step<Self::Exit>;

    /// Offers it an input. For an item with no `input`, this is [`Step::Unhandled`].
    fn send(&mut self, ctx: &mut C, input: &I) -> Step<Self::Exit>;

    /// Makes time stand still.
    fn pause(&mut self);

    /// Goes on after a pause.
    fn resume(&mut self);

    /// Ends all that is active.
    fn stop(&mut self, ctx: &mut C);

    /// Stops it and restores its vars.
    fn reset(&mut self, ctx: &mut C);

    /// Resets and starts it.
    fn restart(&mut self, ctx: &mut C) -> Step<Self::Exit>;

    /// Where it is in its life.
    fn status(&self) -> Status;

    /// How long the next update may be put off without missing anything.
    fn next_wake(&self) -> Wake;

    /// Whether an active state, at any level, has this tag or one below it.
    fn has_tag(&self, tag: &str) -> bool;

    /// Whether an active state, at any level, bans this tag or one above it.
    fn is_banned(&self, tag: &str) -> bool;

    /// The item's `INFO`.
    fn info(&self) -> &'static Info;

    /// Gives the running methods, made under a tracer.
    fn traced<'a>(&'a mut self, tracer: &'a mut dyn Tracer) -> TracedScript<'a, C, I, Self::Exit>;
}

#[diagnostic::do_not_recommend]
impl<T, C: ?Sized, I: ?Sized> Script<C, I> for T
where
    T: Item + Behavior<C> + Takes<C, I> + Sealed<Exit = <T as crate::State>::Exit>,
{
    fn start(&mut self, ctx: &mut C) -> Step<Exit<T>> {
        engine::start(self, ctx, ())
    }

    fn update(&mut self, ctx: &mut C, dt: Duration) -> Step<Exit<T>> {
        engine::update(self, ctx, dt, ())
    }

    fn advance(&mut self, ctx: &mut C, dt: Duration) -> Step<Exit<T>> {
        engine::advance(self, ctx, dt, ())
    }

    fn send(&mut self, ctx: &mut C, input: &I) -> Step<Exit<T>> {
        self.__relay_send(ctx, input, Relay::default())
    }

    fn pause(&mut self) {
        self.__set_paused(true);
    }

    fn resume(&mut self) {
        self.__set_paused(false);
    }

    fn stop(&mut self, ctx: &mut C) {
        self.__stop(ctx, ());
    }

    fn reset(&mut self, ctx: &mut C) {
        engine::reset(self, ctx, ());
    }

    fn restart(&mut self, ctx: &mut C) -> Step<Exit<T>> {
        engine::restart(self, ctx, ())
    }

    fn status(&self) -> Status {
        self.__status()
    }

    fn next_wake(&self) -> Wake {
        engine::next_wake::<T, C>(self)
    }

    fn has_tag(&self, tag: &str) -> bool {
        engine::has_tag(self, tag)
    }

    fn is_banned(&self, tag: &str) -> bool {
        engine::is_banned(self, tag)
    }

    fn info(&self) -> &'static Info {
        T::DESCRIPTION
    }

    fn traced<'a>(&'a mut self, tracer: &'a mut dyn Tracer) -> TracedScript<'a, C, I, Exit<T>> {
        TracedScript::new(self, tracer)
    }
}

type Exit<T> = <T as crate::State>::Exit;

/// So that an item which holds a box can derive `Debug`.
macro_rules! debug_objects {
    ($([$($bounds:tt)*])*) => {$(
        impl<C: ?Sized, I: ?Sized, E: crate::ExitEvents> fmt::Debug
            for dyn Script<C, I, Exit = E> $($bounds)* + '_
        {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(self.info().name())
                    .field("status", &self.status())
                    .finish_non_exhaustive()
            }
        }
    )*};
}

debug_objects!([] [+ Send] [+ Sync] [+ Send + Sync]);
