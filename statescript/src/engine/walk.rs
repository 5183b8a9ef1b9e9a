//! Questions about what is active at every level.

use super::Observer;
use crate::tag::covers;
use crate::time::Nanos;
use crate::{Info, State, Tag};
use core::iter;
use core::time::Duration;

/// Is told of each active state, before what is nested in it.
#[allow(unused_variables)]
pub trait Walker: Sized {
    #[inline]
    fn state(&mut self, node: u16, tag: &'static str) {}

    /// The state just reported is the current one of a machine, which may be timed.
    #[inline]
    fn current(&mut self, tag: &'static str, time: Option<Nanos>) {}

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
pub fn is_banned(item: &impl State, tag: &str) -> bool {
    any_ban(item, |ban| covers(ban.as_str(), tag))
}

#[inline]
pub fn is_banned_exact(item: &impl State, tag: &str) -> bool {
    any_ban(item, |ban| ban == tag)
}

/// Each banned tag once, in alphabetical order, which takes no memory of those already given.
pub fn banned(item: &impl State) -> impl Iterator<Item = Tag> {
    let first_after = move |last: Option<Tag>| {
        let mut first: Option<Tag> = None;
        item.__walk(&mut Bans(|ban| {
            if Some(ban) > last && first.is_none_or(|first| ban < first) {
                first = Some(ban);
            }
        }));
        first
    };
    iter::successors(first_after(None), move |last| first_after(Some(*last)))
}

#[inline]
pub fn has_tag(item: &impl State, tag: &str) -> bool {
    struct HasTag<'a>(&'a str, bool);

    impl Walker for HasTag<'_> {
        #[inline]
        fn state(&mut self, _: u16, tag: &'static str) {
            self.1 |= covers(self.0, tag);
        }
    }

    let mut walker = HasTag(tag, false);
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
