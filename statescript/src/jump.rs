//! The options and errors of forced transitions.

use core::{error::Error, fmt};

/// Which hooks `jump_with` runs. A nested graph or machine is started and stopped regardless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hooks {
    exit: bool,
    enter: bool,
}

impl Hooks {
    /// The source's exit hooks and the target's enter hooks.
    pub const ALL: Self = Self {
        exit: true,
        enter: true,
    };

    /// Leaves out the source's exit hooks.
    #[must_use]
    pub const fn skip_exit(self) -> Self {
        Self {
            exit: false,
            ..self
        }
    }

    /// Leaves out the target's enter hooks.
    #[must_use]
    pub const fn skip_enter(self) -> Self {
        Self {
            enter: false,
            ..self
        }
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn __exit_and_enter(self) -> (bool, bool) {
        (self.exit, self.enter)
    }
}

impl Default for Hooks {
    fn default() -> Self {
        Self::ALL
    }
}

/// Why `switch_to` or `switch_by_tag` changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SwitchError {
    /// No state at this level has that whole tag.
    UnknownTag,
    /// The state has a parameter with no default.
    NeedsArguments,
    /// The machine's status is not `Running`.
    NotRunning,
    /// The machine follows a server's replicas.
    Following,
}

impl fmt::Display for SwitchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownTag => "no state of this machine has that tag",
            Self::NeedsArguments => "the state has a parameter with no default",
            Self::NotRunning => "the machine is not running",
            Self::Following => "the machine follows a server's replicas",
        })
    }
}

impl Error for SwitchError {}

/// A string that is none of a machine's jump keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParseJumpError {
    keywords: &'static [&'static str],
}

impl ParseJumpError {
    /// The answer of a machine with no jumps.
    #[doc(hidden)]
    pub const __NONE_EXPECTED: Self = Self::__expected(&[]);

    #[doc(hidden)]
    #[must_use]
    pub const fn __expected(keywords: &'static [&'static str]) -> Self {
        Self { keywords }
    }
}

impl fmt::Display for ParseJumpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.keywords.split_first() else {
            return f.write_str("this machine has no jump keywords");
        };
        write!(f, "unknown jump keyword: expected `{first}`")?;
        rest.iter()
            .try_for_each(|keyword| write!(f, " or `{keyword}`"))
    }
}

impl Error for ParseJumpError {}
