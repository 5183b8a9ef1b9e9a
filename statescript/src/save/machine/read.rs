//! Loads a machine.

use super::active::{ActiveSet, AnyNotes};
use super::entry::{Entry, Subject};
use super::keys::{BLOCKS, HELD, KEPT, WHILE};
use super::layout::Layout;
use crate::engine::{Phase, Streak, position};
use crate::formats;
use crate::replica::private::Ledger;
use crate::save::codec::Codec;
use crate::save::item::{self, FORMAT, STATES, STATUS, UNFINISHED, VARS, unknown_state};
use crate::save::map::{Map, ReadMap, Text, next_key, skip_value};
use crate::save::state::{Facts, HISTORY, Misplaced, SYNC, clock_at};
use crate::time::Nanos;
use core::marker::PhantomData;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess};

const KEYS: &[&str] = &[
    FORMAT, STATUS, VARS, STATES, BLOCKS, KEPT, HISTORY, WHILE, HELD, UNFINISHED, SYNC,
];

pub fn load<'de, L: Layout, D: Deserializer<'de>>(deserializer: D) -> Result<L::Item, D::Error> {
    formats::check::<D::Error>().map_err(Error::custom)?;
    Map(Whole::<L>(PhantomData)).deserialize(deserializer)
}

struct Whole<L>(PhantomData<L>);

impl<L: Layout> ReadMap for Whole<L> {
    type Value = L::Item;
    const EXPECTED: &'static str = "a saved machine";

    fn read<'de, M: MapAccess<'de>>(self, map: M) -> Result<L::Item, M::Error> {
        let mut notes = L::Notes::blank();
        let mut draft = Draft::<L> {
            parts: L::NO_PARTS,
            active: ActiveSet::new(L::STATES, L::BLOCKS, notes.split()),
            ledger: Ledger::NEW,
            misplaced: None,
            holds_inputs: false,
            is_unfinished: false,
        };
        let (phase, vars) =
            item::read::<L::Item, L::Vars, M>(map, KEYS, |key, map| draft.read(key, map))?;
        draft.finish(vars, phase)
    }
}

/// A machine of which a part has been read.
struct Draft<'a, L: Layout> {
    parts: L::Parts,
    active: ActiveSet<'a>,
    ledger: Ledger,
    misplaced: Option<Misplaced>,
    holds_inputs: bool,
    is_unfinished: bool,
}

impl<L: Layout> Draft<'_, L> {
    /// Reads the value of one of the machine's keys, and says how many active states that held.
    fn read<'de, M: MapAccess<'de>>(&mut self, key: &str, map: &mut M) -> Result<usize, M::Error> {
        match key {
            SYNC => self.ledger = map.next_value()?,
            UNFINISHED => self.is_unfinished = map.next_value()?,
            HELD => self.holds_inputs = self.entry(Subject::HeldInputs, map)?.is_some(),
            _ => {
                let count = map.next_value_seed(Map(Under(key, self)))?;
                return Ok(if key == STATES { count } else { 0 });
            }
        }
        Ok(0)
    }

    /// Has generated code read the map's next value. Gives nothing if it passed over it.
    fn entry<'de, M: MapAccess<'de>>(
        &mut self,
        subject: Subject,
        map: &mut M,
    ) -> Result<Option<Facts>, M::Error> {
        let name = match subject {
            Subject::Active(state) | Subject::Kept(state) => self.active.name(state),
            Subject::HeldInputs | Subject::Gone => "",
        };
        let mut entry = Entry::new(subject, name, map);
        L::read(&mut self.parts, &mut entry)?;
        self.misplaced = self.misplaced.take().or(entry.misplaced);
        Ok(entry.facts)
    }

    /// Reads the entry of a state or a block. A patch may have made either the other.
    fn state<'de, M: MapAccess<'de>>(&mut self, state: u16, map: &mut M) -> Result<(), M::Error> {
        let facts = self.entry(Subject::Active(state), map)?.unwrap_or_default();
        if let Some(index) = L::BLOCKS.position(state) {
            let note = &mut self.active.blocks[index];
            let was_saved = note.is_saved;
            (note.is_saved, note.elapsed, note.ledger) = (true, facts.elapsed, facts.ledger);
            if was_saved {
                return Err(Error::duplicate_field(self.active.name(state)));
            }
        }
        Ok(())
    }

    fn kept<'de, M: MapAccess<'de>>(&mut self, state: u16, map: &mut M) -> Result<(), M::Error> {
        if self.active.states[usize::from(state)].is_kept {
            return Err(Error::duplicate_field(self.active.name(state)));
        }
        let is_kept = self.entry(Subject::Kept(state), map)?.is_some();
        self.active.states[usize::from(state)].is_kept = is_kept;
        Ok(())
    }

    /// A history is forgotten if a patch has removed the child, or moved it out of the block.
    fn history<'de, M: MapAccess<'de>>(
        &mut self,
        block: Option<u16>,
        map: &mut M,
    ) -> Result<(), M::Error> {
        map.next_value_seed(Text(&mut |name| {
            if let (Some(block), Some(child)) = (block, index_of::<L>(name))
                && L::BLOCKS.parent(child) == Some(block)
            {
                L::set_history(&mut self.parts, block, child);
            }
        }))
    }

    fn finish<E: Error>(
        mut self,
        mut vars: <L::Vars as Codec>::Value,
        phase: Phase,
    ) -> Result<L::Item, E> {
        self.active.check()?;
        let follows = L::IS_REPLICATED && self.ledger.follows();
        if let Some(misplaced) = self.misplaced.filter(|_| !follows) {
            return Err(E::custom(misplaced));
        }
        let takes_rules = matches!(phase, Phase::Running | Phase::Paused) && !follows;
        if self.holds_inputs && !takes_rules {
            return Err(E::custom(
                "only a machine that runs by its own rules can hold inputs",
            ));
        }
        if self.is_unfinished && takes_rules {
            L::set_unfinished(&mut self.parts);
        }
        for (index, &(_, source)) in L::STREAKS.iter().enumerate() {
            if !self.active.has(source) {
                L::set_streak(&mut self.parts, index, Streak::BROKEN);
            }
        }
        for (block, note) in L::BLOCKS.blocks().zip(&mut *self.active.blocks) {
            let is_active = self.active.states[usize::from(block.state)].is_active;
            note.ledger = note.ledger.filter(|_| is_active && !block.is_parallel);
            if is_active
                && !L::open(
                    &mut self.parts,
                    &mut vars,
                    block.state,
                    clock_at(note.elapsed),
                )
            {
                return Err(E::custom(format_args!(
                    "the save has a state inside `{}` active, but no arguments for that block",
                    L::STATES[usize::from(block.state)]
                )));
            }
        }
        let mut item = L::assemble(vars, self.parts, phase);
        if let [own, blocks @ ..] = L::ledgers_mut(&mut item) {
            *own = self.ledger;
            for (ledger, note) in blocks.iter_mut().zip(&*self.active.blocks) {
                *ledger = note.ledger.map_or(Ledger::NEW, Ledger::of_block);
            }
        }
        Ok(item)
    }
}

fn index_of<L: Layout>(name: &str) -> Option<u16> {
    position(L::STATES, name).map(|index| index as u16)
}

/// Reads the map under one of the machine's keys, and counts its entries.
struct Under<'a, 'b, L: Layout>(&'a str, &'a mut Draft<'b, L>);

impl<L: Layout> ReadMap for Under<'_, '_, L> {
    type Value = usize;
    const EXPECTED: &'static str = "a map with names for keys";

    fn read<'de, M: MapAccess<'de>>(self, mut map: M) -> Result<usize, M::Error> {
        let (Self(key, draft), mut count) = (self, 0);
        let look_up = |name: &str| match (key, index_of::<L>(name)) {
            (WHILE, _) => {
                Ok((L::STREAKS.iter().position(|(key, _)| *key == name)).map(|at| at as u16))
            }
            (STATES, None) => Err(unknown_state::<L::Item, _>(name)),
            (_, state) => Ok(state),
        };
        while let Some(index) = next_key(&mut map, look_up)? {
            count += 1;
            match (key, index) {
                (STATES, Some(state)) => {
                    draft.active.insert(state)?;
                    draft.state(state, &mut map)?;
                }
                (BLOCKS, Some(block)) if L::BLOCKS.block(block).is_some() => {
                    draft.state(block, &mut map)?;
                }
                (BLOCKS, _) => _ = draft.entry(Subject::Gone, &mut map)?,
                (KEPT, Some(state)) => draft.kept(state, &mut map)?,
                (HISTORY, block) => draft.history(block, &mut map)?,
                (WHILE, index) => {
                    let streak = Streak::new(Some(Nanos(map.next_value()?)));
                    if let Some(index) = index {
                        L::set_streak(&mut draft.parts, index.into(), streak);
                    }
                }
                _ => skip_value(&mut map)?,
            }
        }
        Ok(count)
    }
}
