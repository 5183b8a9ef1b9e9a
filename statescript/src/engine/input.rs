//! Handing an input to a state that may take none.

use super::{Observer, hooks};
use crate::{Behavior, State, ThisNode};
use core::marker::PhantomData;

/// The input type of a state that declares none.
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
    const IS_DEAF: bool = false;

    /// The input, if it is of the state's own type.
    #[inline(always)]
    fn own(_: &Sent) -> Option<&Taken> {
        None
    }

    /// Gives whether the state handled the input, and its exit if it is an item that finished.
    #[inline(always)]
    fn offer(
        _: &mut S,
        _: &mut C,
        _: &Sent,
        _: &mut ThisNode<S>,
        _: impl Observer,
    ) -> (bool, Option<S::Exit>)
    where
        S: Behavior<C>,
    {
        (false, None)
    }
}

#[diagnostic::do_not_recommend]
impl<'i, I: ?Sized, S, C: ?Sized> Hears<I, I, S, C> for Hearing
where
    S: State<Input<'i> = I>,
{
    #[inline(always)]
    fn own(input: &I) -> Option<&I> {
        Some(input)
    }

    #[inline(always)]
    fn offer(
        value: &mut S,
        ctx: &mut C,
        input: &I,
        node: &mut ThisNode<S>,
        observer: impl Observer,
    ) -> (bool, Option<S::Exit>)
    where
        S: Behavior<C>,
    {
        hooks::input::<S, C>(value, ctx, input, node, observer)
    }
}

#[diagnostic::do_not_recommend]
impl<Sent: ?Sized, Taken: ?Sized, S: State, C: ?Sized> Hears<Sent, Taken, S, C> for Deaf {
    const IS_DEAF: bool = true;
}

/// An input that the state `S` is known to take. A box can take one only together with a context.
pub trait Offer<S: State, C: ?Sized>: Copy {
    /// As [`Hears::offer`].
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

impl<S, C, Sent, Taken> Offer<S, C> for (&Sent, PhantomData<Taken>)
where
    S: State<InputKind: Hears<Sent, Taken, S, C>>,
    C: ?Sized,
    Sent: ?Sized,
    Taken: ?Sized,
{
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
        S::InputKind::offer(value, ctx, self.0, node, observer)
    }
}

/// `input` for the state `S`, if that takes any.
#[inline(always)]
pub fn input_for<'i, S: State, Sent: ?Sized, C: ?Sized>(input: &Sent) -> Option<impl Offer<S, C>>
where
    S::InputKind: Hears<Sent, S::Input<'i>, S, C>,
{
    if S::InputKind::IS_DEAF {
        return None;
    }
    Some((input, PhantomData::<S::Input<'i>>))
}
