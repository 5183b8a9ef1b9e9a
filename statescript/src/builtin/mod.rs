//! The states that come with the library.

/// Gives a built-in state its constructors, from its `const fn from_nanos`.
macro_rules! constructors {
    ($what:literal) => {
        #[doc = concat!("One with this ", $what, ".")]
        #[inline]
        #[must_use]
        pub const fn new(time: core::time::Duration) -> Self {
            Self::from_nanos(crate::time::Nanos::of(time))
        }

        #[doc = concat!("One whose ", $what, " is in seconds, to the nearest microsecond.")]
        /// Negative or NaN is zero.
        #[inline]
        #[must_use]
        pub fn secs(secs: impl Into<f64>) -> Self {
            Self::from_nanos(crate::time::Nanos::from_secs(secs.into()))
        }

        #[doc = concat!("One whose ", $what, " is in milliseconds.")]
        #[inline]
        #[must_use]
        pub const fn millis(millis: u64) -> Self {
            Self::from_nanos(crate::time::Nanos::from_millis(millis))
        }
    };
}

/// Makes a built-in a lazy state, from its `due` and `catch_up`. It `holds` the room of the next
/// narrower one, so that a graph can store either in its place.
macro_rules! lazy_state {
    ($name:ident, exits = $exit:ty, events = $event:ty, width = $width:literal $(, holds = $inner:ident)?) => {
        impl crate::engine::Blank for $name {
            const BLANK: Self = Self::millis(0);
            const WIDTH: usize = $width;

            #[inline]
            fn room_in(host: &impl Host) -> Option<&Activation<Self>> {
                host.part()
            }

            #[inline]
            fn room_in_mut(host: &mut impl Host) -> Option<&mut Activation<Self>> {
                host.part_mut()
            }
        }

        impl Host for Activation<$name> {
            const EMPTY: Self = Self::new($name::millis(0));

            #[inline]
            fn part<R: Any>(&self) -> Option<&R> {
                $(if !<dyn Any>::is::<R>(self) {
                    return self.value.$inner.part();
                })?
                <dyn Any>::downcast_ref(self)
            }

            #[inline]
            fn part_mut<R: Any>(&mut self) -> Option<&mut R> {
                $(if !<dyn Any>::is::<R>(self) {
                    return self.value.$inner.part_mut();
                })?
                <dyn Any>::downcast_mut(self)
            }

            #[inline]
            fn catch_up_all(&mut self, lag: u64) {
                self.value.catch_up(lag);
            }
        }

        crate::engine::leaf_state!([] $name);

        impl crate::State for $name {
            crate::engine::plain_state!(stringify!($name), $exit, $event);
            type Room = crate::engine::Activation<Self>;
            type View<'a> = Self;
            const LAZY: bool = true;

            #[inline]
            fn __view(&self, lag: u64) -> Self {
                let mut copy = *self;
                copy.catch_up(lag);
                copy
            }

            #[inline]
            fn __due(&self) -> u64 {
                self.due()
            }

            #[inline]
            fn __catch_up(&mut self, lag: u64) {
                self.catch_up(lag);
            }

            #[inline]
            fn __caught_up(&self, lag: u64) -> Option<Self> {
                Some(self.__view(lag))
            }
        }
    };
}

mod repeat;
mod shared_room;
mod tick;
mod timer;

pub use repeat::Repeat;
pub use shared_room::SharedRoom;
pub use tick::{Fired, Tick};
pub use timer::Timer;
