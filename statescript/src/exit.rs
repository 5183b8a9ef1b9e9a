//! The ways in which a state can finish.

use crate::engine::Payload;

/// An enum whose variants are the ways in which a state, graph or machine can finish.
///
/// Derive it: its items are hidden and may change. `Result` has it, with the exits `Ok` and `Err`,
/// and so has `Option`, with `Some` and `None`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of exits",
    label = "used as exits here",
    note = "add `#[derive(ExitEvents)]` to `{Self}`"
)]
pub trait ExitEvents: Sized {
    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// The form of each variant.
    #[doc(hidden)]
    const PAYLOADS: &'static [Payload];

    #[doc(hidden)]
    fn __index(&self) -> u16;
}

/// The exit of whatever has only one way to finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Done {
    /// It finished.
    Done,
}

impl ExitEvents for Done {
    const NAMES: &'static [&'static str] = &["Done"];
    const PAYLOADS: &'static [Payload] = &[Payload::Unit];

    #[inline]
    fn __index(&self) -> u16 {
        0
    }
}

/// The exit of whatever cannot finish. It has no values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Never {}

impl ExitEvents for Never {
    const NAMES: &'static [&'static str] = &[];
    const PAYLOADS: &'static [Payload] = &[];

    #[inline]
    fn __index(&self) -> u16 {
        match *self {}
    }
}

#[diagnostic::do_not_recommend]
impl<T, E> ExitEvents for Result<T, E> {
    const NAMES: &'static [&'static str] = &["Ok", "Err"];
    const PAYLOADS: &'static [Payload] = &[Payload::Tuple, Payload::Tuple];

    #[inline]
    fn __index(&self) -> u16 {
        self.is_err().into()
    }
}

#[diagnostic::do_not_recommend]
impl<T> ExitEvents for Option<T> {
    const NAMES: &'static [&'static str] = &["Some", "None"];
    const PAYLOADS: &'static [Payload] = &[Payload::Tuple, Payload::Unit];

    #[inline]
    fn __index(&self) -> u16 {
        self.is_none().into()
    }
}
