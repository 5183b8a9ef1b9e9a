//! Questions about the states of a machine with blocks, which go by their index in declaration
//! order.

use core::fmt;
use core::iter::successors;

/// Where a state stands among the others.
pub struct Branch {
    pub parent: Option<u16>,
    /// The last state inside it, or itself.
    pub last: u16,
    pub is_parallel: bool,
    /// Whether it, or a region that is entered with it, has a parameter with no default.
    pub needs_arguments: bool,
}

/// The active states: each lane's leaf, and every block around one.
#[derive(Clone, Copy)]
pub struct ActiveStates<const LANES: usize> {
    pub tree: &'static [Branch],
    pub leaves: [Option<u16>; LANES],
}

impl<const LANES: usize> ActiveStates<LANES> {
    #[inline]
    #[must_use]
    pub fn contains(self, state: u16) -> bool {
        let inside = state..=self.branch(state).last;
        (self.leaves.iter().flatten()).any(|leaf| inside.contains(leaf))
    }

    /// In declaration order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u16> {
        successors(self.first_from(0), move |state| self.first_from(state + 1))
    }

    /// The active state of the top level.
    #[inline]
    #[must_use]
    pub fn top(self) -> Option<u16> {
        self.outwards_from(self.leaves[0]?).last()
    }

    /// The active state directly inside a block that is not parallel, or of the top level.
    #[inline]
    #[must_use]
    pub fn child_of(self, block: Option<u16>) -> Option<u16> {
        let mut active =
            (self.leaves.into_iter().flatten()).flat_map(|leaf| self.outwards_from(leaf));
        active.find(|&state| self.branch(state).parent == block)
    }

    /// The deepest, and the first of equals.
    #[inline]
    #[must_use]
    pub fn deepest(self) -> Option<u16> {
        (self.leaves.into_iter().flatten()).min_by_key(|&leaf| (-self.blocks_around(leaf), leaf))
    }

    #[inline]
    #[must_use]
    pub fn blocks_around(self, state: u16) -> i32 {
        self.outwards_from(state).skip(1).count() as i32
    }

    /// The innermost active block around `state`.
    #[inline]
    #[must_use]
    pub fn scope_of(self, state: u16) -> Option<u16> {
        (self.outwards_from(state).skip(1)).find(|&block| self.contains(block))
    }

    /// Whether a switch to `state` would enter one that needs arguments.
    #[inline]
    #[must_use]
    pub fn needs_arguments(self, state: u16) -> bool {
        (self.outwards_from(state))
            .take_while(|&entered| !self.contains(entered))
            .any(|entered| self.branch(entered).needs_arguments)
    }

    #[inline]
    fn branch(self, state: u16) -> &'static Branch {
        &self.tree[usize::from(state)]
    }

    #[inline]
    fn outwards_from(self, state: u16) -> impl Iterator<Item = u16> {
        successors(Some(state), move |&state| self.branch(state).parent)
    }

    #[inline]
    fn first_from(self, mut state: u16) -> Option<u16> {
        loop {
            let branch = self.tree.get(usize::from(state))?;
            if self.contains(state) {
                return Some(state);
            }
            state = branch.last + 1;
        }
    }
}

/// Shows what a function's iterator gives, as a list.
pub struct Listed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: fmt::Debug>> fmt::Debug for Listed<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0()).finish()
    }
}
