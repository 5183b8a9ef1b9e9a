//! Saving and loading a machine's leaves, blocks and kept states.

use super::code::Saving;
use crate::analysis::Mentions;
use crate::code::Tokens;
use crate::emit::context::fields;
use crate::emit::machine::plan::Plan;
use crate::emit::machine::slot::kept_name;
use crate::emit::save::Codecs;
use crate::emit::tokens::{declared, number, only_if};
use crate::ir::NodeId;
use crate::lower::machine::Clock;

impl Plan<'_> {
    /// What the state's clock shows when `time` has elapsed, and the other way round.
    fn turned(&self, node: NodeId, time: &Tokens) -> Option<Tokens> {
        match self.slot.clock(node) {
            Clock::None => None,
            Clock::Up => Some(time.clone()),
            Clock::Down(total) => Some(code!(__sv::machine::rest_of(#total, #time))),
        }
    }

    /// The `Option` of the time in the state, whose clock is `clock` if it has one.
    fn elapsed(&self, node: NodeId, clock: &Tokens) -> Tokens {
        (self.turned(node, clock)).map_or(code!(__rt::None), |time| code!(__rt::Some(#time)))
    }

    pub(super) fn save_leaves(&self, codecs: &mut Codecs, saving: &mut Saving) {
        for lane in &self.slot.layout.lanes {
            let (place, mut arms) = (self.slot.place(lane.region), Tokens::new());
            for &node in lane
                .leaves
                .iter()
                .filter(|&&node| !self.cx.node(node).is_block())
            {
                let (declaration, state) = (self.cx.node(node), self.state_number(node));
                let method = if declaration.is_typed() {
                    let (value, exit) = (codecs.of_state(node), codecs.of_held_exit(node));
                    Some(code!(typed::<#value, #exit>))
                } else {
                    let fields = declaration.has_fields().then(|| codecs.of_fields(node));
                    fields.map(|fields| code!(inline::<#fields>))
                };
                let elapsed = self.elapsed(node, &self.slot.time(node));
                let bound = only_if(self.slot.has_clock_in_lane(node), || code!(clock,));
                let (subject, opened) = (code!(__Subject::Active(#state)), self.slot.opened(node));
                let target = self.slot.stored_clock(node).unwrap_or(code!(let clock));
                let clock = self.turned(node, &code!(entry.elapsed));
                let clock = clock.map(|time| code!(#target = #time;));
                if let Some(method) = method {
                    let pattern = self.slot.either(node, &code!(value, #bound));
                    arms.push(code!(#pattern => listing.#method(#state, value, #elapsed)?,));
                    saving.reads.push(code! {
                        #subject => { let value = entry.#method()?; #clock #place = #opened; }
                    });
                    continue;
                }
                if clock.is_some() {
                    let pattern = self.slot.either(node, &bound);
                    arms.push(code!(#pattern => listing.bare(#state, #elapsed)?,));
                }
                (saving.placings).push(code!(#subject => { #clock #place = #opened; }));
            }
            let reference = self.slot.lane(lane.region, &code!(&));
            let leaf = self.slot.leaf_index(lane.region);
            (saving.lists).push(code!(match #reference { #arms _ => listing.plain(#leaf)?, }));
        }
    }

    pub(super) fn save_blocks(&self, codecs: &mut Codecs, saving: &mut Saving) {
        if !self.has_blocks {
            return;
        }
        let (active, mut opens) = (self.active_states(), Tokens::new());
        saving.lists.push(code!(let active = #active;));
        for block in self.blocks() {
            let (state, clock) = (self.state_number(block), self.slot.time(block));
            let elapsed = self.elapsed(block, &clock);
            let (mut list, mut value) = (code!(listing.bare(#state, #elapsed)), None);
            if self.cx.node(block).has_fields() {
                let (codec, at) = (codecs.of_fields(block), number(saving.loose.len()));
                let fields = self.slot.block_value(block, &code!(&));
                let otherwise = self.default_fields(block, codecs);
                list = code!(listing.inline::<#codec>(#state, #fields, #elapsed));
                saving.loose.push(fields::struct_type(self.cx, block));
                saving.reads.push(code! {
                    __Subject::Active(#state) => loose.#at = __rt::Some(entry.inline::<#codec>()?),
                });
                value = Some(code! {
                    let value = match __rt::Option::take(&mut loose.#at) {
                        __rt::Some(value) => value,
                        __rt::None => #otherwise,
                    };
                });
            }
            (saving.lists).push(code!(if active.contains(#state) { #list?; }));
            let occupy = self.slot.occupy(block);
            let time = (self.turned(block, &code!(elapsed))).map(|time| code!(#clock = #time;));
            opens.push(code!(#state => { #value #occupy #time }));
        }
        let (vars, hierarchy) = (self.cx.applied(&self.cx.vars_name), self.hierarchy());
        saving.items.push(code! {
            const BLOCKS: __rt::Hierarchy = #hierarchy;

            fn open(
                (slot, _, store, loose): &mut Self::Parts,
                vars: &mut #vars,
                block: u16,
                elapsed: __rt::Nanos,
            ) -> bool {
                match block { #opens _ => {} }
                true
            }
        });
    }

    /// The parameters of a block that a patch put around a saved state. A load has no context, so
    /// it cannot use a default that names that.
    fn default_fields(&self, block: NodeId, codecs: &mut Codecs) -> Tokens {
        let (cx, context) = (self.cx, &self.cx.item.header.context);
        let needs_context = |code: &crate::ir::Code| {
            let mentions = Mentions::of(code);
            context != "_" && (mentions.has(context) || mentions.calls(context))
        };
        let values = cx.node(block).params.iter().map(|param| {
            let default = param.default.as_ref().filter(|code| !needs_context(code))?;
            let (name, value) = (declared(&param.name), cx.embed().expr(default));
            Some(code!(#name: #value))
        });
        let Some(values) = values.collect::<Option<Vec<_>>>() else {
            return code!(return false);
        };
        let (header, this) = (cx.impl_for(&cx.vars_name), &cx.this);
        let (path, ty) = (
            fields::struct_path(cx, block),
            fields::struct_type(cx, block),
        );
        let name = self.name("unsaved", block);
        codecs.declare(code!(#header { fn #name(&mut #this) -> #ty { #path { #(#values),* } } }));
        code!(vars.#name())
    }

    pub(super) fn save_kept(&self, codecs: &mut Codecs, saving: &mut Saving) {
        for &node in self
            .cx
            .states
            .iter()
            .filter(|&&node| self.slot.is_kept(node))
        {
            let (state, field) = (self.state_number(node), kept_name(node));
            let codec = codecs.of_state(node);
            (saving.lists).push(code!(listing.kept::<#codec>(#state, &item.__kept.#field)?;));
            (saving.reads)
                .push(code!(__Subject::Kept(#state) => kept.#field = entry.kept::<#codec>()?,));
        }
    }
}
