//! Questions about what is active at every level.

use super::Observer;
use crate::tag::covers;
use crate::time::Nanos;
use crate::{Info, State, Tag};
use core::time::Duration;

/// Is told of each active state, before what is nested in it.
#[allow(unused_variables)]
pub trait Walker: Sized {
    #[inline]
    fn state(&mut self, node: u16, tag: &'static str) {}

    /// The state just reported is the current one of a machine, which may be timed.
    #[inline]
    fn current(&mut self, tag: &'static str, time: Option<Nanos>) {}

    /// Both of those.
    #[inline]
    fn machine_state(&mut self, node: u16, tag: &'static str, time: Option<Nanos>) {
        self.state(node, tag);
        self.current(tag, time);
    }

    /// What follows lies this many blocks deeper, or with a negative number higher.
    #[inline]
    fn descend(&mut self, blocks: i32) {}

    #[inline]
    fn bans(&mut self, tags: &[Tag]) {}

    #[inline]
    fn inside(&mut self, node: u16, value: &impl State) {
        value.__walk(self);
    }

    /// The state just gone into is a box, which holds this item.
    #[inline]
    fn boxed(&mut self, item: &'static Info, value: &impl State) {
        value.__walk(self);
    }
}

/// Calls a function for each ban.
struct Bans<F>(F);

impl<F: FnMut(Tag)> Walker for Bans<F> {
    #[inline]
    fn bans(&mut self, tags: &[Tag]) {
        tags.iter().copied().for_each(&mut self.0);
    }
}

#[inline]
fn any_ban(item: &impl State, matches: impl Fn(Tag) -> bool) -> bool {
    let mut found = false;
    item.__walk(&mut Bans(|ban| found |= matches(ban)));
    found
}

#[inline]
pub fn is_banned(item: &impl State, tag: impl AsRef<str>) -> bool {
    let tag = tag.as_ref();
    any_ban(item, |ban| covers(ban.as_str(), tag))
}

#[inline]
pub fn is_banned_exact(item: &impl State, tag: impl AsRef<str>) -> bool {
    let tag = tag.as_ref();
    any_ban(item, |ban| ban == tag)
}

/// An iterator over each banned [`Tag`] once, in alphabetical order.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Banned<'a, I> {
    item: &'a I,
    /// The order takes the place of a memory of those already given.
    last: Option<Tag>,
}

impl<I: State> Iterator for Banned<'_, I> {
    type Item = Tag;

    fn next(&mut self) -> Option<Tag> {
        let mut first: Option<Tag> = None;
        self.item.__walk(&mut Bans(|ban| {
            if Some(ban) > self.last && first.is_none_or(|first| ban < first) {
                first = Some(ban);
            }
        }));
        self.last = first.or(self.last);
        first
    }
}

#[inline]
pub fn banned<I: State>(item: &I) -> Banned<'_, I> {
    Banned { item, last: None }
}

/// What `states()` gives if no state has a value.
#[derive(Clone, Copy)]
pub struct NoStates<I>(pub I);

#[inline]
pub fn has_tag(item: &impl State, tag: impl AsRef<str>) -> bool {
    struct HasTag<'a>(&'a str, bool);

    impl Walker for HasTag<'_> {
        #[inline]
        fn state(&mut self, _: u16, tag: &'static str) {
            self.1 |= covers(self.0, tag);
        }
    }

    let mut walker = HasTag(tag.as_ref(), false);
    item.__walk(&mut walker);
    walker.1
}

/// Finds the deepest machine, and the deepest timed one. Of two as deep, the first counts.
#[derive(Default)]
struct Leaves {
    depth: u32,
    tag: Option<(u32, &'static str)>,
    time: Option<(u32, Nanos)>,
}

impl Leaves {
    #[inline]
    fn of(item: &impl State) -> Self {
        let mut leaves = Self::default();
        item.__walk(&mut leaves);
        leaves
    }
}

impl Walker for Leaves {
    #[inline]
    fn current(&mut self, tag: &'static str, time: Option<Nanos>) {
        if self.tag.is_none_or(|(depth, _)| depth < self.depth) {
            self.tag = Some((self.depth, tag));
        }
        if let Some(time) = time
            && self.time.is_none_or(|(depth, _)| depth < self.depth)
        {
            self.time = Some((self.depth, time));
        }
    }

    #[inline]
    fn descend(&mut self, blocks: i32) {
        self.depth = self.depth.wrapping_add_signed(blocks);
    }

    #[inline]
    fn inside(&mut self, _: u16, value: &impl State) {
        self.depth += 1;
        value.__walk(self);
        self.depth -= 1;
    }
}

#[inline]
pub fn leaf_tag(item: &impl State) -> Option<Tag> {
    Leaves::of(item).tag.map(|(_, tag)| checked_tag(tag))
}

#[inline]
pub fn leaf_time(item: &impl State) -> Duration {
    Leaves::of(item)
        .time
        .map_or(Duration::ZERO, |(_, time)| time.duration())
}

/// A tag that the macro has checked.
#[inline]
#[must_use]
pub const fn checked_tag(text: &'static str) -> Tag {
    Tag(text)
}

/// Tells `observer` of all that is active.
pub(crate) fn report_active(item: &impl State, observer: impl Observer) {
    struct Report<O>(O);

    impl<O: Observer> Walker for Report<O> {
        fn state(&mut self, node: u16, _: &'static str) {
            self.0.active(node);
        }

        fn inside(&mut self, node: u16, value: &impl State) {
            value.__walk(&mut Report(self.0.inside(node)));
        }

        fn boxed(&mut self, item: &'static Info, value: &impl State) {
            value.__walk(&mut Report(self.0.relay().rooted_at(|| item)));
        }
    }

    item.__walk(&mut Report(observer));
}
