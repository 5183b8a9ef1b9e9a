//! Reads the two literals that `statescript_syntax::describe` packs an item into.
//!
//! Every item has an `INFO`, used or not, and two literals compile far faster than a value per node.

use core::fmt;

const FIELD_END: char = '\x1f';
const RECORD_END: char = '\x1e';
/// Begins a field of docs that rustc worked out, and says how far from the end of the text they are.
const COMPUTED: char = '\x1d';

/// Two little-endian `u32`s: where the record starts in the text, and its type slot.
const ROW_BYTES: usize = 8;

/// The line, the file and the docs, which every record starts with.
const COMMON_FIELDS: usize = 3;

/// A place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The path, as `file!()` gives it.
    pub file: &'static str,
    /// The line, from 1.
    pub line: u32,
}

impl fmt::Display for Location {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

pub(super) struct Table {
    pub text: &'static str,
    pub rows: &'static [u8],
}

impl Table {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len() / ROW_BYTES
    }

    #[inline]
    pub fn record(&self, row: usize) -> Record {
        Record(&self.text[self.word(row * ROW_BYTES)..])
    }

    /// One more than the index of the row's type, or 0 if it has none.
    #[inline]
    pub const fn type_slot(&self, row: usize) -> usize {
        self.word(row * ROW_BYTES + 4)
    }

    #[inline]
    const fn word(&self, at: usize) -> usize {
        let rows = self.rows;
        u32::from_le_bytes([rows[at], rows[at + 1], rows[at + 2], rows[at + 3]]) as usize
    }
}

/// The text from the start of a record on.
#[derive(Clone, Copy)]
pub(super) struct Record(&'static str);

impl Record {
    #[inline]
    pub fn line(self) -> u32 {
        self.nth(0).parse().unwrap_or_default()
    }

    /// Empty if it is the item's file.
    #[inline]
    pub fn file(self) -> &'static str {
        self.nth(1)
    }

    #[inline]
    pub fn docs(self) -> &'static str {
        let docs = self.nth(2);
        match docs.strip_prefix(COMPUTED).map(str::parse) {
            Some(Ok(place)) => (self.0.rsplit(RECORD_END).nth(place)).map_or("", str::trim),
            _ => docs,
        }
    }

    /// One of the fields that follow the common ones.
    #[inline]
    pub fn field(self, index: usize) -> &'static str {
        self.nth(COMMON_FIELDS + index)
    }

    #[inline]
    pub fn optional(self, index: usize) -> Option<&'static str> {
        Some(self.field(index)).filter(|text| !text.is_empty())
    }

    #[inline]
    pub fn flag(self, index: usize) -> bool {
        !self.field(index).is_empty()
    }

    #[inline]
    pub fn words(self, index: usize) -> impl Iterator<Item = &'static str> + Clone {
        self.field(index).split_ascii_whitespace()
    }

    /// A field that lists indices.
    #[inline]
    pub fn indices(self, index: usize) -> impl Iterator<Item = usize> + Clone {
        self.words(index).filter_map(|word| word.parse().ok())
    }

    /// A record leaves out the empty fields at its end.
    #[inline]
    fn nth(self, index: usize) -> &'static str {
        let fields = self.0.split(RECORD_END).next().unwrap_or_default();
        fields.split(FIELD_END).nth(index).unwrap_or_default()
    }
}
