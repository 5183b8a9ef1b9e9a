//! Saves a machine.

use super::keys::{BLOCKS, KEPT, WHILE};
use super::layout::Layout;
use super::listing::Listing;
use crate::State;
use crate::formats;
use crate::save::item::{self, STATES};
use crate::save::map::{Map, Sink, WriteMap};
use crate::save::state::{HISTORY, SYNC};
use serde::{Serialize, Serializer, ser};

pub fn save<L: Layout, S: Serializer>(item: &L::Item, serializer: S) -> Result<S::Ok, S::Error> {
    formats::check::<S::Error>().map_err(ser::Error::custom)?;
    Map(Whole::<L>(item)).serialize(serializer)
}

struct Whole<'a, L: Layout>(&'a L::Item);

impl<L: Layout> WriteMap for Whole<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        item::write_head::<L::Vars, S>(self.0.__phase(), L::vars(self.0), sink)?;
        for key in [STATES, BLOCKS, KEPT, HISTORY, WHILE] {
            let part = Part::<L>(self.0, Some(key));
            if key == STATES || part.len(true) > 0 {
                sink.entry(key, &Map(part))?;
            }
        }
        Part::<L>(self.0, None).write(sink)?;
        sink.optional(SYNC, L::ledgers(self.0).first())
    }
}

/// What is under one key.
struct Part<'a, L: Layout>(&'a L::Item, Option<&'static str>);

impl<L: Layout> WriteMap for Part<'_, L> {
    fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let mut listing = Listing {
            key: self.1,
            names: L::STATES,
            hierarchy: L::BLOCKS,
            ledgers: L::ledgers(self.0),
            sink,
        };
        L::list(self.0, &mut listing)
    }
}
