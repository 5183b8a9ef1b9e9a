//! A walk over what is active, as it crosses a trait object.

use crate::engine::{Activation, Walker, plain_state};
use crate::ports::NoPorts;
use crate::time::Nanos;
use crate::{Info, Never, State, Tag};

type Walk<'a> = &'a dyn Fn(&mut dyn AnyWalker);

/// [`Walker`], with no generic method.
pub trait AnyWalker {
    fn any_state(&mut self, node: u16, tag: &'static str);

    fn any_current(&mut self, tag: &'static str, time: Option<Nanos>);

    fn any_descend(&mut self, blocks: i32);

    fn any_bans(&mut self, tags: &[Tag]);

    fn any_inside(&mut self, node: u16, walk: Walk<'_>);

    fn any_boxed(&mut self, item: &'static Info, walk: Walk<'_>);
}

impl<W: Walker> AnyWalker for W {
    fn any_state(&mut self, node: u16, tag: &'static str) {
        self.state(node, tag);
    }

    fn any_current(&mut self, tag: &'static str, time: Option<Nanos>) {
        self.current(tag, time);
    }

    fn any_descend(&mut self, blocks: i32) {
        self.descend(blocks);
    }

    fn any_bans(&mut self, tags: &[Tag]) {
        self.bans(tags);
    }

    fn any_inside(&mut self, node: u16, walk: Walk<'_>) {
        self.inside(node, &Walked(walk));
    }

    fn any_boxed(&mut self, item: &'static Info, walk: Walk<'_>) {
        self.boxed(item, &Walked(walk));
    }
}

/// Some walker, as the item inside an object sees it.
pub(super) struct Erased<'a>(pub &'a mut dyn AnyWalker);

impl Walker for Erased<'_> {
    fn state(&mut self, node: u16, tag: &'static str) {
        self.0.any_state(node, tag);
    }

    fn current(&mut self, tag: &'static str, time: Option<Nanos>) {
        self.0.any_current(tag, time);
    }

    fn descend(&mut self, blocks: i32) {
        self.0.any_descend(blocks);
    }

    fn bans(&mut self, tags: &[Tag]) {
        self.0.any_bans(tags);
    }

    fn inside(&mut self, node: u16, value: &impl State) {
        self.0
            .any_inside(node, &|walker| value.__walk(&mut Erased(walker)));
    }

    fn boxed(&mut self, item: &'static Info, value: &impl State) {
        self.0
            .any_boxed(item, &|walker| value.__walk(&mut Erased(walker)));
    }
}

/// Some state inside an object, as the walker sees it.
struct Walked<'a>(Walk<'a>);

#[diagnostic::do_not_recommend]
impl crate::replica::private::MayReplicate for Walked<'_> {}

impl State for Walked<'_> {
    plain_state!("state", Never, NoPorts);
    type Room = Option<Activation<Self>>;
    type View<'a>
        = ()
    where
        Self: 'a;

    fn __view(&self, _: u64) {}

    fn __walk<W: Walker>(&self, walker: &mut W) {
        (self.0)(walker);
    }
}
