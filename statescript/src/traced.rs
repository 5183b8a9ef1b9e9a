//! The calls of a graph or machine, made under a tracer.

use crate::engine::{self, Item};
use crate::trace::{Call, Watching, observe};
use crate::{Behavior, Hooks, Step, SwitchError, Tracer};
use core::time::Duration;

/// A graph or machine together with a [`Tracer`], as its `traced` method returns it.
///
/// Each method does what the item's own method of that name does, and tells the tracer.
#[must_use = "nothing is traced until a method is called on this"]
pub struct Traced<'a, I> {
    item: &'a mut I,
    tracer: &'a mut dyn Tracer,
}

impl<'a, I: Item> Traced<'a, I> {
    #[doc(hidden)]
    pub fn __new(item: &'a mut I, tracer: &'a mut dyn Tracer) -> Self {
        Self { item, tracer }
    }

    pub(crate) fn call<R>(&mut self, call: Call, run: impl FnOnce(&mut I, Watching<'_>) -> R) -> R {
        observe(
            self.tracer,
            I::DESCRIPTION,
            call,
            |watching, wants_active| {
                if wants_active {
                    engine::report_active(self.item, watching);
                }
                (run(self.item, watching), self.item.__phase().status())
            },
        )
    }

    /// Starts or resumes it.
    pub fn start<C: ?Sized>(&mut self, ctx: &mut C) -> Step<I::Exit>
    where
        I: Behavior<C>,
    {
        self.call(Call::Start, |item, watching| {
            engine::start(item, ctx, watching)
        })
    }

    /// Lets `dt` pass, in one step.
    pub fn update<C: ?Sized>(&mut self, ctx: &mut C, dt: Duration) -> Step<I::Exit>
    where
        I: Behavior<C>,
    {
        self.call(Call::Update(dt), |item, watching| {
            engine::update(item, ctx, dt, watching)
        })
    }

    /// Lets `dt` pass, cut at each deadline on the way.
    pub fn advance<C: ?Sized>(&mut self, ctx: &mut C, dt: Duration) -> Step<I::Exit>
    where
        I: Behavior<C>,
    {
        self.call(Call::Advance(dt), |item, watching| {
            engine::advance(item, ctx, dt, watching)
        })
    }

    /// Offers it an input.
    pub fn send<C: ?Sized>(&mut self, ctx: &mut C, input: &I::Input<'_>) -> Step<I::Exit>
    where
        I: Behavior<C>,
    {
        self.call(Call::Send, |item, watching| {
            engine::send(item, ctx, input, watching)
        })
    }

    /// Makes time stand still.
    pub fn pause(&mut self) {
        self.call(Call::Pause, |item, _| item.__set_paused(true));
    }

    /// Goes on after a pause.
    pub fn resume(&mut self) {
        self.call(Call::Resume, |item, _| item.__set_paused(false));
    }

    /// Ends all that is active.
    pub fn stop<C: ?Sized>(&mut self, ctx: &mut C)
    where
        I: Behavior<C>,
    {
        self.call(Call::Stop, |item, watching| item.__stop(ctx, watching));
    }

    /// Stops it and restores its vars.
    pub fn reset<C: ?Sized>(&mut self, ctx: &mut C)
    where
        I: Behavior<C>,
    {
        self.call(Call::Reset, |item, watching| {
            engine::reset(item, ctx, watching)
        });
    }

    /// Resets and starts it.
    pub fn restart<C: ?Sized>(&mut self, ctx: &mut C) -> Step<I::Exit>
    where
        I: Behavior<C>,
    {
        self.call(Call::Restart, |item, watching| {
            engine::restart(item, ctx, watching)
        })
    }
}

impl<M: engine::Machine> Traced<'_, M> {
    /// Forces a machine's transition to the target of `jump`.
    pub fn jump_to<C: ?Sized>(&mut self, ctx: &mut C, jump: M::Jump) -> Step<M::Exit>
    where
        M: Behavior<C>,
    {
        self.jump_with(ctx, jump, Hooks::ALL)
    }

    /// Like `jump_to`, running only the given hooks.
    pub fn jump_with<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        jump: M::Jump,
        hooks: Hooks,
    ) -> Step<M::Exit>
    where
        M: Behavior<C>,
    {
        self.call(Call::Jump, |machine, watching| {
            engine::jump(machine, ctx, jump, hooks, watching)
        })
    }

    /// Forces a machine's transition to `state`, unless that is current.
    ///
    /// # Errors
    ///
    /// If the machine is not running, or the state needs arguments.
    pub fn switch_to<C: ?Sized>(&mut self, ctx: &mut C, state: M::Id) -> Result<(), SwitchError>
    where
        M: Behavior<C>,
    {
        let index = M::STATES.iter().take_while(|it| **it != state).count();
        self.call(Call::Switch, |machine, watching| {
            engine::switch(machine, ctx, index as u16, watching)
        })
    }

    /// Like `switch_to`, for the state with this whole tag.
    ///
    /// # Errors
    ///
    /// As `switch_to`, or if no state has the tag.
    pub fn switch_by_tag<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        tag: impl AsRef<str>,
    ) -> Result<(), SwitchError>
    where
        M: Behavior<C>,
    {
        self.call(Call::Switch, |machine, watching| {
            engine::switch_by_tag(machine, ctx, tag, watching)
        })
    }
}
