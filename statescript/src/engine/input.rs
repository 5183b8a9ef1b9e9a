//! Handing an input to a state that may take none.

use super::{Observer, hooks};
use crate::{Behavior, State, ThisNode};

/// The input type of a state that declares none.
#[derive(Clone, Copy)]
pub enum NoInput {}

/// Marks a state that takes input.
pub struct Hearing;

/// Marks a state that takes no input.
pub struct Deaf;

#[diagnostic::on_unimplemented(
    message = "this state takes `{Taken}`, but its graph or machine is sent `{Sent}`",
    label = "takes another type of input",
    note = "give both the same `input` type"
)]
pub trait Hears<Sent: ?Sized, Taken: ?Sized, S: State, C: ?Sized> {
    type Offer<'a>: Offer<S, C>
    where
        Sent: 'a;

    /// The input as the state is offered it, unless that takes none.
    fn hear(input: &Sent) -> Option<Self::Offer<'_>>;

    /// The input, if it is of the state's own type.
    #[inline(always)]
    fn own(_: &Sent) -> Option<&Taken> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<'i, I: ?Sized, S: State<Input<'i> = I>, C: ?Sized> Hears<I, I, S, C> for Hearing {
    type Offer<'a>
        = &'a I
    where
        I: 'a;

    #[inline(always)]
    fn hear(input: &I) -> Option<&I> {
        Some(input)
    }

    #[inline(always)]
    fn own(input: &I) -> Option<&I> {
        Some(input)
    }
}

#[diagnostic::do_not_recommend]
impl<Sent: ?Sized, Taken: ?Sized, S: State, C: ?Sized> Hears<Sent, Taken, S, C> for Deaf {
    type Offer<'a>
        = NoInput
    where
        Sent: 'a;

    #[inline(always)]
    fn hear(_: &Sent) -> Option<NoInput> {
        None
    }
}

/// An input that the state `S` is known to take. A box can take one only together with a context.
pub trait Offer<S: State, C: ?Sized>: Copy {
    /// Whether there is no such input, since the state takes none.
    const IS_NEVER: bool = false;

    /// Gives whether the state handled the input, and its exit if it is an item that finished.
    fn to(
        self,
        value: &mut S,
        ctx: &mut C,
        node: &mut ThisNode<S>,
        observer: impl Observer,
    ) -> (bool, Option<S::Exit>)
    where
        S: Behavior<C>;
}

impl<'i, I: ?Sized, S: State<Input<'i> = I>, C: ?Sized> Offer<S, C> for &I {
    #[inline(always)]
    fn to(
        self,
        value: &mut S,
        ctx: &mut C,
        node: &mut ThisNode<S>,
        observer: impl Observer,
    ) -> (bool, Option<S::Exit>)
    where
        S: Behavior<C>,
    {
        hooks::input::<S, C>(value, ctx, self, node, observer)
    }
}

impl<S: State, C: ?Sized> Offer<S, C> for NoInput {
    const IS_NEVER: bool = true;

    #[inline(always)]
    fn to(
        self,
        _: &mut S,
        _: &mut C,
        _: &mut ThisNode<S>,
        _: impl Observer,
    ) -> (bool, Option<S::Exit>) {
        match self {}
    }
}

/// `input` for the state `S`, if that takes any. Naming the offer `O` keeps a mismatch to one error.
#[inline(always)]
pub fn input_for<'a, 'i, S: State, Sent: ?Sized, C: ?Sized, O>(input: &'a Sent) -> Option<O>
where
    S::InputKind: Hears<Sent, S::Input<'i>, S, C, Offer<'a> = O>,
{
    S::InputKind::hear(input)
}
