//! The public methods of every graph and machine.

/// `states` is what `states()` wraps the item in, and `accessors` a sentence on its methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __item_methods {
    (
        context: $context:ty,
        $(input: $input:ty,)?
        exit: $exit:ty,
        vars: $vars:ty,
        states: $states:ident,
        accessors: $accessors:literal,
        before_change($this:ident): { $($before_change:tt)* },
    ) => {
        /// Starts it if it is `Ready`, and resumes it if it is `Paused`. Once `Halted`, it needs
        /// `reset`.
        #[inline]
        pub fn start(&mut self, ctx: &mut $context) -> $crate::Step<$exit> {
            __rt::start::<Self, $context, ()>(self, ctx, ())
        }

        /// Lets `dt` pass in one step, if it is running.
        #[inline]
        pub fn update(&mut self, ctx: &mut $context, dt: __rt::Duration) -> $crate::Step<$exit> {
            __rt::update::<Self, $context, ()>(self, ctx, dt, ())
        }

        /// Like `update`, cut at each deadline on the way, so that the frame rate does not matter.
        #[inline]
        pub fn advance(&mut self, ctx: &mut $context, dt: __rt::Duration) -> $crate::Step<$exit> {
            __rt::advance::<Self, $context, ()>(self, ctx, dt, ())
        }

        $(
            /// Offers an input to the active states, if it is running.
            #[inline]
            pub fn send(&mut self, ctx: &mut $context, input: &$input) -> $crate::Step<$exit> {
                __rt::send::<Self, $context, ()>(self, ctx, input, ())
            }
        )?

        /// Makes time stand still, if it is running.
        #[inline]
        pub fn pause(&mut self) {
            <Self as __rt::State>::__set_paused(self, true)
        }

        /// Goes on after a pause.
        #[inline]
        pub fn resume(&mut self) {
            <Self as __rt::State>::__set_paused(self, false)
        }

        /// Ends all that is active and leaves it `Halted`, if it was started.
        #[inline]
        pub fn stop(&mut self, ctx: &mut $context) {
            <Self as __rt::Nesting<$context>>::__stop(self, ctx, ())
        }

        /// Stops it, restores its vars and leaves it `Ready`. Params are kept.
        #[inline]
        pub fn reset(&mut self, ctx: &mut $context) {
            __rt::reset::<Self, $context, ()>(self, ctx, ())
        }

        /// Resets it and starts it.
        #[inline]
        pub fn restart(&mut self, ctx: &mut $context) -> $crate::Step<$exit> {
            __rt::restart::<Self, $context, ()>(self, ctx, ())
        }

        /// Gives the same calls, each of which tells `tracer` what happens at every level.
        #[inline]
        pub fn traced<'__t>(
            &'__t mut self,
            tracer: &'__t mut dyn $crate::Tracer,
        ) -> $crate::Traced<'__t, Self> {
            $crate::Traced::__new(self, tracer)
        }

        /// Whether it is ready, running, paused or halted.
        #[inline]
        #[must_use]
        pub fn status(&self) -> $crate::Status {
            __rt::status(self)
        }

        /// How long `update` may be put off without missing anything.
        #[inline]
        #[must_use]
        pub fn next_wake(&self) -> $crate::Wake {
            __rt::next_wake::<Self, $context>(self)
        }

        /// Its params and vars.
        #[inline]
        #[must_use]
        pub fn vars(&self) -> &$vars {
            &self.__vars
        }

        /// Its params and vars, to change.
        #[inline]
        #[must_use]
        pub fn vars_mut(&mut self) -> &mut $vars {
            &mut self.__vars
        }

        /// The values of the active states. A built-in state is given by value.
        #[doc = $accessors]
        #[inline]
        #[must_use]
        pub fn states(&self) -> $states<&Self> {
            $states(self)
        }

        /// The values of the active states, to change. Do not start, stop, update or send to a
        /// nested item of a machine through it: if that finishes the item, the machine does not notice.
        #[inline]
        #[must_use]
        pub fn states_mut(&mut $this) -> $states<&mut Self> {
            $($before_change)*
            $states($this)
        }

        /// Whether an active state at any level bans `tag` or one above it.
        #[inline]
        #[must_use]
        pub fn is_banned(&self, tag: impl ::core::convert::AsRef<str>) -> bool {
            __rt::is_banned(self, tag)
        }

        /// Whether an active state at any level bans this very tag.
        #[inline]
        #[must_use]
        pub fn is_banned_exact(&self, tag: impl ::core::convert::AsRef<str>) -> bool {
            __rt::is_banned_exact(self, tag)
        }

        /// The tags that the active states at every level ban, each once, in alphabetical order.
        #[inline]
        pub fn banned(&self) -> __rt::Banned<'_, Self> {
            __rt::banned(self)
        }

        /// Whether an active state at any level has `tag` or one below it.
        #[inline]
        #[must_use]
        pub fn has_tag(&self, tag: impl ::core::convert::AsRef<str>) -> bool {
            __rt::has_tag(self, tag)
        }
    };
}
