//! Saving and loading a machine's history, the clocks of its `while` rules and its held inputs.

use super::code::Saving;
use crate::code::Tokens;
use crate::emit::machine::plan::Plan;
use crate::emit::save::Codecs;
use crate::emit::tokens::{number, only_if};
use crate::names::plain;

impl Plan<'_> {
    pub(super) fn save_history(&self, saving: &mut Saving) {
        let child = self.cx.state_at(&code!(__rt::Some(child as u16)));
        let mut arms = Tokens::new();
        for block in self
            .blocks()
            .filter(|&block| self.lowered.has_history(block))
        {
            let (state, history) = (self.state_number(block), self.slot.history(block));
            (saving.lists).push(
                code!(listing.history(#state, __rt::Option::map(#history, |child| child as u16))?;),
            );
            arms.push(code!(#state => #history = #child,));
        }
        saving.items.push(only_if(!arms.is_empty(), || {
            code! {
                fn set_history((_, _, store, _): &mut Self::Parts, block: u16, child: u16) {
                    match block { #arms _ => {} }
                }
            }
        }));
    }

    /// A rule has no name, so its clock goes by its source and guard.
    pub(super) fn save_streaks(&self, saving: &mut Saving) {
        let (mut rows, mut arms) = (Vec::new(), Tokens::new());
        for &node in &self.cx.states {
            let mut earlier = Vec::new();
            for rule in self.lowered.sustained(node) {
                let guard = self.lowered.rule(rule).guard.iter();
                let guard: String = guard.map(ToString::to_string).collect();
                let guard: String = guard.split_whitespace().collect();
                let mut key = format!("{}: {guard}", plain(&self.cx.node(node).name));
                match earlier.iter().filter(|other| **other == guard).count() {
                    0 => {}
                    twins => key += &format!(" #{}", twins + 1),
                }
                earlier.push(guard);
                let (index, state) = (number(rows.len()), self.state_number(node));
                let streak = self.slot.streak(rule, node);
                (saving.lists).push(code!(listing.streak(Self::STREAKS[#index].0, #streak)?;));
                arms.push(code!(#index => #streak = streak,));
                rows.push(code!((#key, #state)));
            }
        }
        saving.items.push(only_if(!rows.is_empty(), || {
            code! {
                const STREAKS: &'static [(&'static str, u16)] = &[#(#rows),*];

                fn set_streak((_, _, store, _): &mut Self::Parts, index: usize, streak: __rt::Streak) {
                    match index { #arms _ => {} }
                }
            }
        }));
    }

    pub(super) fn save_completion(&self, codecs: &mut Codecs, saving: &mut Saving) {
        if let Some(input) = self
            .cx
            .item
            .input
            .as_ref()
            .filter(|_| self.lowered.defers())
        {
            let codec = codecs.of_written(input);
            let codec = code!(__rt::PhantomData::<#codec>);
            (saving.lists).push(code!(listing.held(#codec, &store.held)?;));
            (saving.reads)
                .push(code!(__Subject::HeldInputs => entry.held(#codec, &mut store.held)?,));
        }
        if self.lowered.runs_to_completion() {
            (saving.lists).push(code!(listing.unfinished(store.is_unfinished)?;));
            saving.items.push(code! {
                fn set_unfinished((_, _, store, _): &mut Self::Parts) { store.is_unfinished = true; }
            });
        }
    }
}
