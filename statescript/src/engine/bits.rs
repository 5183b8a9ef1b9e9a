//! Sets of small numbers, each as small as it can be.

use core::fmt::Debug;
use core::hash::Hash;

/// A set of indices. An index past its room is the caller's mistake.
pub trait Bits: Copy + Eq + Hash + Debug {
    const EMPTY: Self;

    /// Every index that it has room for.
    const ALL: Self;

    fn has(&self, index: usize) -> bool;

    fn insert(&mut self, index: usize);

    fn remove(&mut self, index: usize);

    /// Its indices from `64 * at`, as bits.
    fn word(&self, at: usize) -> u64;

    /// A bit for each word that may have indices.
    #[inline(always)]
    fn summary(&self) -> u64 {
        1
    }

    /// The lowest index that is also in `among`.
    fn first_among(&self, among: &Self) -> Option<usize>;

    #[must_use]
    fn intersection(&self, other: &Self) -> Self;

    #[must_use]
    fn union(&self, other: &Self) -> Self;

    /// Removes `index` and every lower one.
    fn remove_through(&mut self, index: usize);

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Whether the two have an index in common.
    #[inline]
    fn meets(&self, other: &Self) -> bool {
        self.first_among(other).is_some()
    }

    /// Removes `index`, and returns whether it was there.
    #[inline]
    fn take(&mut self, index: usize) -> bool {
        let had = self.has(index);
        if had {
            self.remove(index);
        }
        had
    }

    /// Removes the lowest index.
    #[inline]
    fn pop(&mut self) -> Option<usize> {
        let first = self.first_among(self)?;
        self.remove(first);
        Some(first)
    }
}

/// Has room for nothing.
impl Bits for () {
    const EMPTY: Self = ();
    const ALL: Self = ();

    #[inline]
    fn has(&self, _: usize) -> bool {
        false
    }

    #[inline]
    fn insert(&mut self, _: usize) {}

    #[inline]
    fn remove(&mut self, _: usize) {}

    #[inline]
    fn word(&self, _: usize) -> u64 {
        0
    }

    #[inline]
    fn first_among(&self, (): &()) -> Option<usize> {
        None
    }

    #[inline]
    fn intersection(&self, (): &()) {}

    #[inline]
    fn union(&self, (): &()) {}

    #[inline]
    fn remove_through(&mut self, _: usize) {}
}

macro_rules! word {
    ($($word:ty)*) => {$(
        impl Bits for $word {
            const EMPTY: Self = 0;
            const ALL: Self = Self::MAX;

            #[inline(always)]
            fn has(&self, index: usize) -> bool {
                *self & (1 << index) != 0
            }

            #[inline(always)]
            fn insert(&mut self, index: usize) {
                *self |= 1 << index;
            }

            #[inline(always)]
            fn remove(&mut self, index: usize) {
                *self &= !(1 << index);
            }

            #[inline(always)]
            fn word(&self, _: usize) -> u64 {
                (*self).into()
            }

            #[inline]
            fn first_among(&self, among: &Self) -> Option<usize> {
                let both = self & among;
                (both != 0).then(|| both.trailing_zeros() as usize)
            }

            #[inline]
            fn intersection(&self, other: &Self) -> Self {
                self & other
            }

            #[inline]
            fn union(&self, other: &Self) -> Self {
                self | other
            }

            #[inline]
            fn remove_through(&mut self, index: usize) {
                *self &= !1 << index;
            }

            #[inline]
            fn pop(&mut self) -> Option<usize> {
                let first = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(first)
            }
        }
    )*};
}

word!(u8 u16 u32 u64);

/// Room for `64 * WORDS` indices, with a summary so that finding one does not scan the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide<const WORDS: usize> {
    /// The words that are not zero.
    summary: u64,
    words: [u64; WORDS],
}

impl<const WORDS: usize> Wide<WORDS> {
    #[must_use]
    pub const fn from_words(words: [u64; WORDS]) -> Self {
        let (mut summary, mut at) = (0, 0);
        while at < WORDS {
            summary |= ((words[at] != 0) as u64) << at;
            at += 1;
        }
        Self { summary, words }
    }

    #[inline]
    fn set_word(&mut self, at: usize, word: u64) {
        self.words[at] = word;
        self.summary = self.summary & !(1 << at) | u64::from(word != 0) << at;
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const EMPTY: Self = Self::from_words([0; WORDS]);
    const ALL: Self = Self::from_words([u64::MAX; WORDS]);

    #[inline]
    fn has(&self, index: usize) -> bool {
        self.words[index / 64].has(index % 64)
    }

    #[inline]
    fn insert(&mut self, index: usize) {
        self.words[index / 64].insert(index % 64);
        self.summary.insert(index / 64);
    }

    #[inline]
    fn remove(&mut self, index: usize) {
        self.set_word(index / 64, self.words[index / 64] & !(1 << (index % 64)));
    }

    #[inline]
    fn word(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn summary(&self) -> u64 {
        self.summary
    }

    #[inline]
    fn first_among(&self, among: &Self) -> Option<usize> {
        Cursor::new(self, among).next(self, among)
    }

    fn intersection(&self, other: &Self) -> Self {
        let (mut both, mut candidates) = (Self::EMPTY, self.summary & other.summary);
        while let Some(at) = candidates.pop() {
            both.set_word(at, self.words[at] & other.words[at]);
        }
        both
    }

    fn union(&self, other: &Self) -> Self {
        let (mut either, mut added) = (*self, other.summary);
        while let Some(at) = added.pop() {
            either.set_word(at, self.words[at] | other.words[at]);
        }
        either
    }

    fn remove_through(&mut self, index: usize) {
        let last = index / 64;
        let mut earlier = self.summary & !(u64::MAX << last);
        while let Some(at) = earlier.pop() {
            self.set_word(at, 0);
        }
        self.set_word(last, self.words[last] & (!1 << (index % 64)));
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.summary == 0
    }
}

/// A place in a walk through the indices that two sets share. It borrows neither.
pub struct Cursor {
    words_left: u64,
    at: usize,
    bits_left: u64,
}

impl Cursor {
    #[inline]
    pub fn new<B: Bits>(set: &B, among: &B) -> Self {
        Self {
            words_left: set.summary() & among.summary(),
            at: 0,
            bits_left: 0,
        }
    }

    #[inline]
    pub fn next<B: Bits>(&mut self, set: &B, among: &B) -> Option<usize> {
        while self.bits_left == 0 {
            self.at = self.words_left.pop()?;
            self.bits_left = set.word(self.at) & among.word(self.at);
        }
        self.bits_left.pop().map(|bit| self.at * 64 + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set<B: Bits>(indices: &[usize]) -> B {
        let mut set = B::EMPTY;
        indices.iter().for_each(|index| set.insert(*index));
        set
    }

    fn behaves_as_a_set<B: Bits>([low, middle, high]: [usize; 3]) {
        let mut all = set::<B>(&[high, low, middle]);
        assert_eq!(all.first_among(&set(&[high, middle])), Some(middle));
        assert_eq!(all.intersection(&set(&[high, high - 1])), set(&[high]));
        assert_eq!(set::<B>(&[low]).union(&set(&[middle, high])), all);
        let ends = set(&[low, high]);
        let mut cursor = Cursor::new(&all, &ends);
        assert!(core::iter::from_fn(|| cursor.next(&all, &ends)).eq([low, high]));
        assert_eq!(all.pop(), Some(low));
        all.remove_through(middle);
        assert_eq!(all, set(&[high]));
        assert!(all.take(high) && !all.take(high) && all.is_empty());
    }

    #[test]
    fn every_width_behaves_as_a_set() {
        behaves_as_a_set::<u8>([0, 3, 7]);
        behaves_as_a_set::<u64>([1, 32, 63]);
        behaves_as_a_set::<Wide<3>>([63, 64, 191]);
    }
}
