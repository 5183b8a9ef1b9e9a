//! Handing an input to a state that may take none.

use crate::State;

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
pub trait Hears<Sent: ?Sized, Taken: ?Sized> {
    fn hear(input: &Sent) -> Option<&Taken>;
}

#[diagnostic::do_not_recommend]
impl<I: ?Sized> Hears<I, I> for Hearing {
    #[inline(always)]
    fn hear(input: &I) -> Option<&I> {
        Some(input)
    }
}

#[diagnostic::do_not_recommend]
impl<Sent: ?Sized, Taken: ?Sized> Hears<Sent, Taken> for Deaf {
    #[inline(always)]
    fn hear(_: &Sent) -> Option<&Taken> {
        None
    }
}

/// `input` as the state `S` takes it, if it takes any.
#[inline(always)]
pub fn input_for<'a, 'i, S: State, Sent: ?Sized>(input: &'a Sent) -> Option<&'a S::Input<'i>>
where
    S::InputKind: Hears<Sent, S::Input<'i>>,
{
    S::InputKind::hear(input)
}
