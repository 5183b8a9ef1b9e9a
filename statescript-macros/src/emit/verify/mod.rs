//! The checks that need a state's type, as constants that fail at the token at fault.
//!
//! Where generated code would also trip over the mistake, the constant is an argument of a type
//! that the code names. rustc then takes that type for an error, and says no more about it.

mod constants;
mod held_input;
mod parameters;
mod payloads;
mod ports;
mod states;

pub use constants::{check_constant, room_to_hold};
pub use held_input::held_type;
pub use ports::exit_pattern;

use super::context::Context;
use crate::code::Tokens;
use crate::resolve::Gaps;

/// The checks that stored types rely on, which stand in the user's module beside those types.
pub fn verdicts(cx: &Context) -> Tokens {
    Tokens::from_iter([
        states::verdicts(cx),
        parameters::verdicts(cx),
        held_input::verdict(cx),
    ])
}

/// The checks on types that name no generic parameter, which `cargo check` makes.
pub fn at_once(cx: &Context, gaps: &Gaps) -> Tokens {
    let ports = ports::at_once(cx, gaps);
    let payloads = payloads::irrefutable(cx);
    code!(#ports #payloads)
}

/// The checks on generic types, as statements for a method that is always instantiated.
pub fn when_instantiated(cx: &Context) -> Tokens {
    Tokens::from_iter([ports::when_instantiated(cx), room_to_hold(cx, true)])
}
