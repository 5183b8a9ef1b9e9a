//! What a call did.

/// What `start`, `update`, `advance`, `send`, `restart` or a jump did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<E> {
    /// The call does nothing in this status.
    Ignored,
    /// Nothing took the input.
    Unhandled,
    /// The call ran, and the graph or machine goes on.
    Ran,
    /// It finished in this call, with this exit, and is now [`Halted`](crate::Status::Halted).
    Finished(E),
}

impl<E> Step<E> {
    /// The exit, if the call finished the graph or machine.
    #[inline]
    pub fn finished(self) -> Option<E> {
        match self {
            Self::Finished(exit) => Some(exit),
            _ => None,
        }
    }
}
