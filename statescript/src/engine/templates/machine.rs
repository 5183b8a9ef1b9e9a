//! The public methods that are the same in every machine.

/// A machine with jumps gives `observer: ()`. One without gives `arms: {}`, which is quicker to check.
#[doc(hidden)]
#[macro_export]
macro_rules! __machine_methods {
    (
        context: $context:ty,
        exit: $exit:ty,
        state: $state:ty,
        jump: $jump:ty,
        $(observer: $observer:tt)?
        $(arms: $arms:tt)?
    ) => {
        /// Whether `state` is active.
        #[inline]
        #[must_use]
        pub fn is_active(&self, state: $state) -> bool {
            <Self as __rt::Machine>::__is_active(self, state as u16)
        }

        /// The tag of the current state.
        #[inline]
        #[must_use]
        pub fn tag(&self) -> __rt::Option<$crate::Tag> {
            __rt::tag_of(self)
        }

        /// The tag of the innermost machine's current state.
        #[inline]
        #[must_use]
        pub fn leaf_tag(&self) -> __rt::Option<$crate::Tag> {
            __rt::leaf_tag(self)
        }

        /// Forces the transition of a `jump` statement, if it is running.
        #[inline]
        pub fn jump_to(&mut self, ctx: &mut $context, jump: $jump) -> $crate::Step<$exit> {
            $(__rt::jump(self, ctx, jump, $crate::Hooks::ALL, $observer))?
            $(match jump $arms)?
        }

        /// Like `jump_to`, running only the given hooks.
        #[inline]
        pub fn jump_with(
            &mut self,
            ctx: &mut $context,
            jump: $jump,
            hooks: $crate::Hooks,
        ) -> $crate::Step<$exit> {
            $(__rt::jump(self, ctx, jump, hooks, $observer))?
            $(match jump $arms)?
        }

        /// Forces a transition to `state`, unless that is active.
        ///
        /// # Errors
        ///
        /// If it is not running, or the state has a parameter with no default.
        #[inline]
        pub fn switch_to(
            &mut self,
            ctx: &mut $context,
            state: $state,
        ) -> __rt::Result<(), $crate::SwitchError> {
            __rt::switch(self, ctx, state as u16, ())
        }

        /// Like `switch_to`, for the state of this machine that has this whole tag.
        ///
        /// # Errors
        ///
        /// As `switch_to`, or if no state has the tag.
        #[inline]
        pub fn switch_by_tag(
            &mut self,
            ctx: &mut $context,
            tag: impl ::core::convert::AsRef<str>,
        ) -> __rt::Result<(), $crate::SwitchError> {
            __rt::switch_by_tag(self, ctx, tag, ())
        }

        /// The state of this machine that has this whole tag.
        #[inline]
        #[must_use]
        pub fn find_by_tag(tag: impl ::core::convert::AsRef<str>) -> __rt::Option<$state> {
            __rt::find_by_tag::<Self>(tag)
        }
    };
}
