//! Decides `#[cfg]` predicates without a compiler.
//!
//! Features and `test` are as `cargo check` would set them. Only a build knows the rest, such as the
//! target's names and a build script's, so those are tried both ways.

use crate::index::{self, Crate};
use proc_macro2::{Delimiter, TokenStream};
use statescript_syntax::syntax::Cursor;
use std::collections::BTreeSet;
use std::env::consts::{ARCH, FAMILY, OS};

/// The most settings that are tried for one `graph!`: all of them, for eight unknown names.
const MOST_SETTINGS: usize = 256;

/// One truth value for each name that has been asked about.
pub struct Setting<'a> {
    /// Each is unknown if `cargo check` would leave out the code in question.
    features: Option<&'a BTreeSet<String>>,
    is_test: Option<bool>,
    /// Each unknown name in the order of asking, and whether it differs from the first guess.
    guesses: Vec<(String, bool)>,
}

/// Calls `run` for each setting under which all `conditions` hold, the likeliest first, for as long
/// as it returns `true`. It is not called if they can never hold.
pub fn for_each_setting(
    krate: &Crate,
    conditions: &[TokenStream],
    mut run: impl FnMut(&mut Setting) -> bool,
) {
    let usual = (Some(&krate.features), Some(krate.is_test));
    // Any target may be built as a test, but a test is never built as anything else.
    for (features, is_test) in [usual, (None, krate.is_test.then_some(true))] {
        let mut setting = Setting {
            features,
            is_test,
            guesses: Vec::new(),
        };
        let mut has_run = false;
        for _ in 0..MOST_SETTINGS {
            if conditions.iter().all(|condition| setting.holds(condition)) {
                has_run = true;
                if !run(&mut setting) {
                    return;
                }
            }
            if !setting.advance() {
                break;
            }
        }
        if has_run {
            return;
        }
    }
}

impl Setting<'_> {
    pub fn holds(&mut self, predicate: &TokenStream) -> bool {
        let mut input = Cursor::over(predicate.clone());
        let name = input.word(0);
        input.skip(1);
        if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
            let operands = index::list(group.stream());
            return match &*name {
                "any" => operands.iter().any(|operand| self.holds(operand)),
                "not" => !operands.iter().all(|operand| self.holds(operand)),
                _ => operands.iter().all(|operand| self.holds(operand)),
            };
        }
        let value = input
            .eat_punct("=")
            .then(|| index::string(input.rest()))
            .flatten();
        match (&*name, value.as_deref(), self.features, self.is_test) {
            ("true" | "false", None, ..) => name == "true",
            ("feature", Some(feature), Some(features), _) => features.contains(feature),
            ("test", None, _, Some(is_test)) => is_test,
            (name, value, ..) => {
                holds_here(name, value) != self.is_flipped(format!("{name} {value:?}"))
            }
        }
    }

    fn is_flipped(&mut self, name: String) -> bool {
        let guess = self.guesses.iter().find(|(known, _)| *known == name);
        guess.map(|&(_, is_flipped)| is_flipped).unwrap_or_else(|| {
            self.guesses.push((name, false));
            false
        })
    }

    /// Moves on to the next setting, depth first, if there is one.
    fn advance(&mut self) -> bool {
        while self.guesses.pop_if(|(_, is_flipped)| *is_flipped).is_some() {}
        let last = self.guesses.last_mut();
        last.map(|(_, is_flipped)| *is_flipped = true).is_some()
    }
}

/// The first guess: a debug build for this computer.
fn holds_here(name: &str, value: Option<&str>) -> bool {
    match (name, value) {
        ("target_os", Some(os)) => os == OS,
        ("target_arch", Some(arch)) => arch == ARCH,
        ("target_family", Some(family)) => family == FAMILY,
        (name, _) => name == FAMILY || name == "debug_assertions",
    }
}
