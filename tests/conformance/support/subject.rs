//! One face for all generated items. `oracle/model/run.py` reads the same calls in Python.

use core::fmt::Debug;
use core::hash::Hash;
use core::str::FromStr;
use core::time::Duration;

use statescript::{Hooks, SwitchError, Timer, Wake};

use super::{EXTENSION, World};

/// An item under test. Each call gives its result as the log shows it.
pub trait Subject: Default + Clone + Debug + PartialEq + Hash {
    fn update(&mut self, w: &mut World, dt: Duration) -> String;
    fn advance(&mut self, w: &mut World, dt: Duration) -> String;
    fn next_wake(&self) -> Wake;
    fn active(&self) -> Vec<&'static str>;
    /// Any other call of a script, split at its colons.
    fn call(&mut self, w: &mut World, words: &[&str]) -> String;
}

pub fn parse<T: FromStr>(word: &str) -> T {
    word.parse()
        .unwrap_or_else(|_| panic!("a script has the bad argument `{word}`"))
}

/// Takes a state's `Option`, or a pool's iterator.
pub fn change_timers<'a>(timers: impl IntoIterator<Item = &'a mut Timer>, verb: &str) {
    for timer in timers {
        match verb {
            "extend" => timer.extend(EXTENSION),
            _ => timer.rewind(),
        }
    }
}

pub fn hooks(skipped: &[&str]) -> Hooks {
    skipped.iter().fold(Hooks::ALL, |hooks, &hook| match hook {
        "skip_exit" => hooks.skip_exit(),
        _ => hooks.skip_enter(),
    })
}

pub fn shown_switch(result: Result<(), SwitchError>) -> String {
    result.map_or_else(|error| format!("{error:?}"), |()| "ok".into())
}

/// Implements [`Subject`], given the names of what only some items have.
macro_rules! subject {
    (
        $item:ident, timers: [$($timer:ident),*] $(, var: $var:ident)?
        $(, states: $states:ident)? $(, jumps: $jumps:ident)? $(, clock: $clock:ident)?
        $(, deepest: $deepest:ident)?
    ) => {
        impl Subject for $item {
            fn update(&mut self, w: &mut World, dt: core::time::Duration) -> String {
                let step = Self::update(self, w, dt);
                w.shown(step)
            }

            fn advance(&mut self, w: &mut World, dt: core::time::Duration) -> String {
                let step = Self::advance(self, w, dt);
                w.shown(step)
            }

            fn next_wake(&self) -> statescript::Wake {
                Self::next_wake(self)
            }

            fn active(&self) -> Vec<&'static str> {
                Self::active(self).map(|state| state.name()).collect()
            }

            fn call(&mut self, w: &mut World, words: &[&str]) -> String {
                let step = 'step: {
                    match *words {
                        ["start"] => break 'step self.start(w),
                        ["restart"] => break 'step self.restart(w),
                        ["send", "Poke"] => break 'step self.send(w, &Input::Poke),
                        ["send", "Shout", volume] => break 'step self.send(w, &Input::Shout(parse(volume))),
                        ["pause"] => self.pause(),
                        ["resume"] => self.resume(),
                        ["stop"] => self.stop(w),
                        ["reset"] => self.reset(w),
                        ["status"] => return format!("{:?}", self.status()),
                        ["timers"] => {
                            let left: &[Vec<u32>] = &[$(
                                self.states().$timer().into_iter().map(|timer| millis(timer.remaining())).collect()
                            ),*];
                            let left = left.iter().flatten().map(u32::to_string);
                            return left.collect::<Vec<_>>().join(",");
                        }
                        $([verb @ ("extend" | "rewind"), stringify!($timer)] => {
                            change_timers(self.states_mut().$timer(), verb);
                        })*
                        $(
                            ["count"] => return self.vars().$var.to_string(),
                            ["count", value] => self.vars_mut().$var = parse(value),
                        )?
                        $(
                            ["switch", name] => {
                                let state = $states::ALL.into_iter().find(|state| state.name() == name);
                                return shown_switch(self.switch_to(w, state.unwrap()));
                            }
                            ["switch_by_tag", tag] => return shown_switch(self.switch_by_tag(w, tag)),
                        )?
                        $(
                            ["jump", keyword] => break 'step self.jump_to(w, parse::<$jumps>(keyword)),
                            ["jump", keyword, ref skipped @ ..] => {
                                break 'step self.jump_with(w, parse::<$jumps>(keyword), hooks(skipped));
                            }
                        )?
                        $(["time"] => return millis(self.$clock()).to_string(),)?
                        $(["leaf"] => return self.$deepest().map_or("", |state| state.name()).into(),)?
                        _ => panic!("a script has the unknown call {words:?}"),
                    }
                    return String::new();
                };
                w.shown(step)
            }
        }
    };
}
pub(crate) use subject;
