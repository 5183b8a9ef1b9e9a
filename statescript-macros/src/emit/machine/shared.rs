//! The rules that many leaves of one block share. One method tries them all, so that the code grows
//! with the sum of the states and the rules, and not with their product.

use super::plan::Plan;
use super::polled::Hiding;
use crate::code::Tokens;
use crate::emit::tokens::{all_of, match_some, number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::{Clock, Kind, Site};
use crate::sorted_set::SortedSet;
use proc_macro2::Ident;
use std::ops::Range;

impl Plan<'_> {
    pub fn shared_rules(&self) -> Tokens {
        let mut methods = Tokens::new();
        for block in self.levels() {
            for kind in [Kind::Polled, Kind::Input] {
                let rules = self.lowered.rules.shared(block, kind);
                if !rules.is_empty() {
                    methods.push(self.shared_method(block, kind, rules));
                }
            }
        }
        methods
    }

    fn shared_name(&self, block: Option<NodeId>, kind: Kind) -> Ident {
        self.name(if kind == Kind::Input { "hear" } else { "poll" }, block)
    }

    fn leaves_of(&self, block: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let children = self.children(block).into_iter();
        children.filter(|&node| !self.cx.node(node).is_block())
    }

    /// Whether a leaf has a rule of its own between two shared ones, and so tries them in runs.
    pub fn is_split(&self, block: Option<NodeId>, kind: Kind) -> bool {
        self.lowered.rules.split.contains(&(block, kind))
    }

    /// Whether the active leaf is a source of the rule, unless each one is.
    pub fn applies(&self, index: usize, block: Option<NodeId>) -> Option<Tokens> {
        let sources = SortedSet::from_iter(self.lowered.rule(index).sources(self.cx.item));
        let (included, excluded): (Vec<_>, Vec<_>) = self
            .leaves_of(block)
            .partition(|leaf| sources.contains(leaf));
        if included.len() < excluded.len() {
            return Some(self.slot.is_any_active(&included));
        }
        let is_excluded = (!excluded.is_empty()).then(|| self.slot.is_any_active(&excluded))?;
        Some(code!(!#is_excluded))
    }

    /// It gives `Unhandled` if no rule holds.
    fn shared_method(&self, block: Option<NodeId>, kind: Kind, rules: &[usize]) -> Tokens {
        let (site, is_split) = (Site::AnyChild(block), self.is_split(block, kind));
        let mut hiding = Hiding::default();
        let tries = rules.iter().map(|&index| {
            let at = number(index);
            let in_run = is_split.then(|| code!(run.0 <= #at && #at < run.1));
            let tests = [in_run, self.applies(index, block)];
            let applies = tests.iter().any(Option::is_some).then(|| all_of(tests));
            match kind {
                Kind::Input => self.on_input(index, site, applies),
                _ => self.polled_rule(index, site, applies, &mut hiding),
            }
        });
        let tries: Tokens = tries.collect();
        let run = only_if(is_split, || code!(run: (u32, u32),));
        let (input, mut hidden) = (self.cx.input_type(), Tokens::new());
        let extra = match kind {
            Kind::Input => code!(input: &#input),
            _ if is_split => code!(hidden: &mut bool, dt: __rt::Duration, exact: bool),
            _ => {
                hidden = hiding.declaration();
                code!(dt: __rt::Duration, exact: bool)
            }
        };
        let body = code!(#hidden #tries __rt::Step::Unhandled);
        let method = self.step_method(
            &self.shared_name(block, kind),
            &code!(#run clock: __rt::Nanos, #extra),
            &body,
        );
        let slice = only_if(kind == Kind::Polled, || self.shared_slice_method(block));
        code!(#method #slice)
    }

    /// The time in a leaf, for its shared rules.
    pub fn shared_clock(&self, node: NodeId) -> Tokens {
        match self.slot.clock(node) {
            Clock::Up => self.slot.time(node),
            _ => code!(__rt::Nanos::ZERO),
        }
    }

    /// Statements that return the step of the first rule in `run` that holds.
    pub fn try_shared(&self, node: NodeId, kind: Kind, run: &Range<usize>) -> Tokens {
        let block = self.cx.node(node).parent;
        let (is_split, start, end) = (
            self.is_split(block, kind),
            number(run.start),
            number(run.end),
        );
        let range = only_if(is_split, || code!((#start, #end),));
        let extra = match kind {
            Kind::Input => code!(input),
            _ if is_split => code!(hidden, dt, exact),
            _ => code!(dt, exact),
        };
        let tried = self.call(&self.shared_name(block, kind), &code!(#range time, #extra));
        let time = self.shared_clock(node);
        let is_last = self.lowered.rules.of(node, kind).last() < Some(&run.end);
        let reopen = only_if(!(is_last && kind == Kind::Input), || self.reopen(node));
        code! {
            let time = #time;
            match #tried { __rt::Step::Unhandled => {} step => return step }
            #reopen
        }
    }

    fn unfinished_slices(&self, block: Option<NodeId>) -> impl Iterator<Item = Tokens> {
        self.leaves_of(block).filter_map(|node| {
            let rest = self.finish_slice(node);
            let pattern = (!rest.is_empty()).then(|| self.slot.opened(node))?;
            Some(code!(#pattern => { #rest }))
        })
    }

    fn shared_slice_method(&self, block: Option<NodeId>) -> Tokens {
        let body = match_some(
            self.slot.lane(block, &code!(&mut)),
            self.unfinished_slices(block),
        );
        self.method(
            &self.name("spend", block),
            &code!(dt: __rt::Duration),
            &code!(),
            &body,
        )
    }

    /// Gives the rest of the slice to whichever leaf of the block is active.
    pub fn finish_shared_slice(&self, block: Option<NodeId>) -> Tokens {
        let call = self.call(&self.name("spend", block), &code!(dt));
        only_if(
            self.unfinished_slices(block).next().is_some(),
            || code!(#call;),
        )
    }
}
