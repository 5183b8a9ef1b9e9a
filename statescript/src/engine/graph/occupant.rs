//! A typed state as a graph holds it, and the delivery of what its hooks ask for.

use crate::engine::port::PortGroup;
use crate::engine::{Bits, Clock, Observer, hooks};
use crate::{Behavior, Ports, Reason, State, ThisNode};
use core::time::Duration;

/// An active state's value, with what its type asks the graph to keep.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Occupant<S: State> {
    pub value: S,
    pub clock: S::Clock,
    pub open: OpenPorts<S>,
    /// The variant whose port is open.
    pub variant: S::Variants,
}

/// An alias, so that the derives put no bound on the enum of ports.
type OpenPorts<S> = <<S as State>::Subgraph as Ports>::Set;

/// A state type with a value to leave in a spot that is not in use, which saves a tag.
pub trait Blank {
    const BLANK: Self;
}

/// Room for an occupant. Only the graph's set of active states says whether it is in use.
pub trait Spot<S: State>: Sized {
    const VACANT: Self;

    /// Whether `get` gives nothing while it is not in use.
    const IS_TAGGED: bool;

    fn get(&self) -> Option<&Occupant<S>>;

    fn get_mut(&mut self) -> Option<&mut Occupant<S>>;

    fn fill(&mut self, occupant: Occupant<S>) -> &mut Occupant<S>;

    fn vacate(&mut self) -> Option<Occupant<S>>;
}

impl<S: State> Spot<S> for Option<Occupant<S>> {
    const VACANT: Self = None;
    const IS_TAGGED: bool = true;

    #[inline(always)]
    fn get(&self) -> Option<&Occupant<S>> {
        self.as_ref()
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut Occupant<S>> {
        self.as_mut()
    }

    #[inline]
    fn fill(&mut self, occupant: Occupant<S>) -> &mut Occupant<S> {
        self.insert(occupant)
    }

    #[inline]
    fn vacate(&mut self) -> Self {
        self.take()
    }
}

impl<S: State + Blank + Copy> Spot<S> for Occupant<S> {
    const VACANT: Self = Self::new(S::BLANK);
    const IS_TAGGED: bool = false;

    #[inline(always)]
    fn get(&self) -> Option<&Self> {
        Some(self)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    #[inline]
    fn fill(&mut self, occupant: Self) -> &mut Self {
        *self = occupant;
        self
    }

    #[inline]
    fn vacate(&mut self) -> Option<Self> {
        Some(*self)
    }
}

/// What one hook left to be done.
pub struct Visit<S: State> {
    pub node: ThisNode<S>,
    /// The variant that the hook left it in.
    variant: S::Variants,
    /// The exit, once a check or a nested item has given one.
    pub exit: Option<S::Exit>,
    /// Whether the check is still to come.
    pub unchecked: bool,
}

impl<S: State> Visit<S> {
    /// Whether the check is still to come. From now on it is not.
    #[inline]
    pub fn needs_check(&mut self) -> bool {
        core::mem::take(&mut self.unchecked)
    }

    /// Forgets the events, which no wire would carry.
    #[inline]
    pub fn drop_events(&mut self) {
        self.node.events = S::Event::NO_COUNTS;
    }
}

/// One step of a delivery, with its port.
#[derive(Clone, Copy)]
pub enum Delivery {
    Fire(u16),
    Disable(u16),
}

impl<S: State> Occupant<S> {
    #[inline]
    pub const fn new(value: S) -> Self {
        Self {
            value,
            clock: Clock::START,
            open: Bits::EMPTY,
            variant: Bits::EMPTY,
        }
    }

    /// A visit that has run no hook yet.
    #[inline]
    pub fn visit(&self, dt: Duration) -> Visit<S> {
        Visit {
            node: ThisNode::new(dt, self.clock),
            variant: self.variant,
            exit: None,
            unchecked: true,
        }
    }

    /// Notes the variant, after the last hook of a visit.
    #[inline]
    pub fn seal(&self, visit: &mut Visit<S>) {
        if let Some(variant) = self.value.__variant() {
            visit.variant = Bits::EMPTY;
            visit.variant.insert(variant);
        }
    }

    #[inline]
    pub fn enter<C: ?Sized>(&mut self, ctx: &mut C, observer: impl Observer) -> Visit<S>
    where
        S: Behavior<C>,
    {
        let mut visit = self.visit(Duration::ZERO);
        visit.exit = hooks::enter(&mut self.value, ctx, &mut visit.node, None, observer);
        visit
    }

    /// Runs `on_update`, which a nested item does not have.
    #[inline]
    pub fn update<C: ?Sized>(&mut self, ctx: &mut C, dt: Duration) -> Visit<S>
    where
        S: Behavior<C>,
    {
        self.clock.tick(dt);
        let mut visit = self.visit(dt);
        if !S::NESTED {
            self.value.on_update(ctx, &mut visit.node);
        }
        visit
    }

    /// Updates a nested item, after any inline `update` hook.
    #[inline]
    pub fn update_nested<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        visit: &mut Visit<S>,
        exact: bool,
        observer: impl Observer,
    ) where
        S: Behavior<C>,
    {
        if S::NESTED {
            visit.exit = self
                .value
                .__update(ctx, visit.node.dt(), exact, observer)
                .finished();
        }
    }

    /// Offers an input. The visit is unchecked if that handled it.
    #[inline]
    pub fn receive<C: ?Sized>(
        &mut self,
        ctx: &mut C,
        input: &S::Input<'_>,
        observer: impl Observer,
    ) -> Visit<S>
    where
        S: Behavior<C>,
    {
        let mut visit = self.visit(Duration::ZERO);
        (visit.unchecked, visit.exit) =
            hooks::input(&mut self.value, ctx, input, &mut visit.node, observer);
        visit
    }

    /// Runs `on_check`, if the visit still needs it.
    #[inline]
    pub fn check<C: ?Sized>(&mut self, ctx: &mut C, visit: &mut Visit<S>)
    where
        S: Behavior<C>,
    {
        if visit.needs_check() && !S::NESTED {
            visit.exit = self.value.on_check(ctx, &visit.node);
        }
    }

    #[inline]
    pub fn exit<C: ?Sized>(&mut self, ctx: &mut C, reason: Reason, observer: impl Observer)
    where
        S: Behavior<C>,
    {
        hooks::exit(&mut self.value, ctx, reason, observer);
    }

    /// Whether a sealed visit has nothing to deliver.
    #[inline]
    pub fn is_quiet(&self, visit: &Visit<S>) -> bool {
        let node = &visit.node;
        visit.variant == self.variant
            && node.closes.intersection(&self.open).is_empty()
            && node.opens.union(&self.open) == self.open
            && node.events.as_ref().iter().all(|count| *count == 0)
    }

    /// Takes the next step of a sealed visit: closes, then events, then opens, each in port order.
    #[inline]
    pub fn next_delivery(&mut self, visit: &mut Visit<S>) -> Option<Delivery> {
        let events = const { PortGroup::Events.start(&S::PORTS) };
        let subgraphs = const { PortGroup::Subgraphs.start(&S::PORTS) };
        let variants = const { PortGroup::Variants.start(&S::PORTS) };
        let node = &mut visit.node;

        while let Some(subgraph) = node.closes.pop() {
            if self.open.take(subgraph) {
                return Some(Delivery::Disable(subgraphs + subgraph as u16));
            }
        }
        if visit.variant != self.variant
            && let Some(variant) = self.variant.pop()
        {
            return Some(Delivery::Disable(variants + variant as u16));
        }
        for (event, count) in node.events.as_mut().iter_mut().enumerate() {
            if *count > 0 {
                *count -= 1;
                return Some(Delivery::Fire(events + event as u16));
            }
        }
        while let Some(subgraph) = node.opens.pop() {
            if !self.open.has(subgraph) {
                self.open.insert(subgraph);
                return Some(Delivery::Fire(subgraphs + subgraph as u16));
            }
        }
        if visit.variant != self.variant {
            self.variant = visit.variant;
            let variant = visit.variant.first_among(&visit.variant)?;
            return Some(Delivery::Fire(variants + variant as u16));
        }
        None
    }
}
