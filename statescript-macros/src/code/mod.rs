//! `code!`, which reads like `quote!` and is lighter on a user's build.
//!
//! `quote!` compiles to a call for each token, and hands each spliced stream to the compiler. Here a
//! template stays one string, and the compiler is given the tokens once, when all are known.

/// Like `quote!`, with local names that users' code can neither see nor disturb.
macro_rules! code {
    () => { $crate::code::Tokens::new() };
    ($($tokens:tt)*) => {{
        let holes = &$crate::code::Holes::None;
        find_holes!(holes Single ($($tokens)* @) (@ $($tokens)*));
        $crate::code::fill(stringify!($($tokens)*), holes)
    }};
}

/// Like `quote_spanned!`.
macro_rules! code_at {
    ($span:expr => $($tokens:tt)*) => {{
        let holes = &$crate::code::Holes::None;
        find_holes!(holes Single ($($tokens)* @) (@ $($tokens)*));
        $crate::code::fill_at($span, stringify!($($tokens)*), holes)
    }};
}

/// Looks at each token beside the one before it.
macro_rules! find_holes {
    ($holes:ident $kind:ident ($($token:tt)*) ($($before:tt)*)) => {
        $(find_hole!($before $token $holes $kind);)*
    };
}

macro_rules! find_hole {
    (# $name:ident $holes:ident Single) => {
        let $holes = &$crate::code::Holes::Single { value: &$name, earlier: $holes };
    };
    (# $name:ident $holes:ident Repeated) => {
        let $holes = &$crate::code::Holes::Repeated {
            values: {
                use $crate::code::repeated::*;
                $name.repeated()
            },
            earlier: $holes,
        };
    };
    (# ($($inner:tt)*) $holes:ident $kind:ident) => {
        find_holes!($holes Repeated ($($inner)* @) (@ $($inner)*));
    };
    ($before:tt ($($inner:tt)*) $holes:ident $kind:ident) => {
        find_holes!($holes $kind ($($inner)* @) (@ $($inner)*));
    };
    ($before:tt {$($inner:tt)*} $holes:ident $kind:ident) => {
        find_holes!($holes $kind ($($inner)* @) (@ $($inner)*));
    };
    ($before:tt [$($inner:tt)*] $holes:ident $kind:ident) => {
        find_holes!($holes $kind ($($inner)* @) (@ $($inner)*));
    };
    ($($other:tt)*) => {};
}

pub mod repeated;
mod splice;
mod template;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

pub use splice::Splice;
pub use template::{Holes, fill, fill_at};
pub use tokens::Tokens;
