//! Why a state ends.

/// Why a state ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It gave one of its exits.
    Finished,
    /// A wire reached its `abort` input.
    Aborted,
    /// Its owner ended, or its graph or machine was stopped.
    Disabled,
    /// A rule, a jump or a switch left it, or a wire restarted it.
    Interrupted,
}
