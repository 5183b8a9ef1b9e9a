//! The types behind the states of a graph that have none of their own. Generated code is their
//! hooks.

use super::{Activation, Blank, Schedule};
use crate::ports::NoPorts;
use crate::{Behavior, ExitEvents, Never, State, ThisNode};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::{cmp, fmt};

/// The items of `State` for a type with no input, clock or subgraphs.
macro_rules! plain_state {
    ($name:expr, $exit:ty, $event:ty) => {
        crate::engine::plain_state!($name, $exit, $event, (), &[]);
    };
    ($name:expr, $exit:ty, $event:ty, $variants:ty, $variant_names:expr) => {
        type Exit = $exit;
        type Event = $event;
        type Subgraph = crate::ports::NoPorts;
        type Variants = $variants;
        type Input<'a> = crate::engine::NoInput;
        type InputKind = crate::engine::Deaf;
        type Clock = crate::engine::Untimed;
        type Held = crate::engine::NotHeld;
        const NAME: &'static str = $name;
        const PORTS: [&'static [&'static str]; 4] = [
            <$exit as crate::ExitEvents>::NAMES,
            <$event as crate::Ports>::NAMES,
            &[],
            $variant_names,
        ];
        const TYPE_INFO: crate::info::TypeInfo = crate::engine::type_info(Self::PORTS, &[], None);
    };
}
pub(crate) use plain_state;

/// The supertraits of `State` and `Behavior`, for a type with no states inside it.
macro_rules! leaf_state {
    ([$($generics:tt)*] $ty:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> crate::replica::private::MayReplicate for $ty {}

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $($generics)*> crate::engine::Nesting<C> for $ty {}
    };
}
pub(crate) use leaf_state;

/// Declares a type that is one event port, named like the type.
macro_rules! one_event {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        pub struct $name;

        impl crate::Ports for $name {
            const NAMES: &'static [&'static str] = &[stringify!($name)];
            const NO_COUNTS: [u32; 1] = [0];
            type Counts = [u32; 1];
            type Set = u8;

            #[inline]
            fn __index(self) -> usize {
                0
            }
        }
    };
}
pub(crate) use one_event;

/// Implements the rest of `State`, and a `Behavior` that does nothing and never asks for an update.
macro_rules! inert_state {
    ([$($generics:tt)*] $ty:ty, $room:ty, { $($items:tt)* }) => {
        leaf_state!([$($generics)*] $ty);

        impl<$($generics)*> State for $ty {
            $($items)*
            type Room = $room;
            type View<'a> = &'a Self where Self: 'a;

            #[inline]
            fn __view(&self, _: u64) -> &Self {
                self
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $($generics)*> Behavior<C> for $ty {
            #[inline]
            fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<Self::Exit> {
                None
            }

            #[inline]
            fn __schedule(&self, _: Option<&C>, _: &mut Schedule) {}
        }
    };
}

/// An inline state with the exits `E` and no parameters. It takes no room.
pub struct Bare<E>(pub (), PhantomData<fn() -> E>);

/// An inline state with the exits `E`, whose parameters are the fields of `F`.
pub struct Fields<F, E>(pub F, PhantomData<fn() -> E>);

impl<E> Blank for Bare<E> {
    const BLANK: Self = Self((), PhantomData);
}

impl<F, E> Fields<F, E> {
    #[inline]
    pub fn new(fields: F) -> Self {
        Self(fields, PhantomData)
    }
}

inert_state!([E: ExitEvents] Bare<E>, Activation<Self>, { plain_state!("state", E, NoPorts); });
inert_state!([F, E: ExitEvents] Fields<F, E>, Option<Activation<Self>>, {
    plain_state!("state", E, NoPorts);
});

/// Implements the standard traits from the first field alone, since a derive would bound `E`.
macro_rules! transparent {
    ($name:ident<$($fields:ident,)? ; $exit:ident>) => {
        #[automatically_derived]
        impl<$($fields: Clone,)? $exit> Clone for $name<$($fields,)? $exit> {
            #[allow(clippy::clone_on_copy, clippy::unit_arg)]
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<$($fields: Copy,)? $exit> Copy for $name<$($fields,)? $exit> {}

        impl<$($fields: PartialEq,)? $exit> PartialEq for $name<$($fields,)? $exit> {
            fn eq(&self, other: &Self) -> bool {
                cmp::PartialEq::eq(&self.0, &other.0)
            }
        }

        impl<$($fields: Eq,)? $exit> Eq for $name<$($fields,)? $exit> {}

        impl<$($fields: Hash,)? $exit> Hash for $name<$($fields,)? $exit> {
            #[allow(clippy::unit_hash)]
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.0.hash(hasher);
            }
        }

        impl<$($fields: fmt::Debug,)? $exit> fmt::Debug for $name<$($fields,)? $exit> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

transparent!(Bare<; E>);
transparent!(Fields<F,; E>);

/// A `watch`: an enum state whose variants are `true` and `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Watch(pub bool);

impl Blank for Watch {
    const BLANK: Self = Self(false);
}

inert_state!([] Watch, Activation<Self>, {
    plain_state!("watch", Never, NoPorts, u8, &["true", "false"]);

    #[inline]
    fn __variant(&self) -> Option<usize> {
        Some(usize::from(!self.0))
    }
});

/// A `listen`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Listen;

one_event! {
    /// The event of a `listen`.
    Heard
}

impl Blank for Listen {
    const BLANK: Self = Self;
}

inert_state!([] Listen, Activation<Self>, { plain_state!("listen", Never, Heard); });
