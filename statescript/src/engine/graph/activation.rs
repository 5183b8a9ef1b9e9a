//! A typed state as a graph holds it, and the delivery of what its hooks ask for.

use super::open_variant::OpenVariant;
use crate::engine::port::{FIRST_OWN_PORT, PortGroup, end_of_exits, port_count};
use crate::engine::{Bits, Clock};
use crate::time::Dt;
use crate::{Ports, State, ThisNode};

/// An active state's value, with what its type asks the graph to keep.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Activation<S: State> {
    pub value: S,
    pub clock: S::Clock,
    pub open: OpenPorts<S>,
    /// The variant whose port is open.
    pub variant: S::Variants,
}

/// An alias, so that the derives put no bound on the enum of ports.
type OpenPorts<S> = <<S as State>::Subgraph as Ports>::Set;

/// One step of a delivery, with its port.
#[derive(Clone, Copy)]
pub enum Delivery {
    Fire(u16),
    Disable(u16),
}

/// What one hook left to be done.
pub struct Visit<S: State> {
    pub node: ThisNode<S>,
    /// The variant that the hook left it in.
    variant: Option<usize>,
    /// The exit, once a check or a nested item has given one.
    pub exit: Option<S::Exit>,
    /// Whether the check is still to come.
    pub unchecked: bool,
    /// Whether it is a nested item that a user's call has halted.
    pub has_halted: bool,
}

impl<S: State> Visit<S> {
    pub const MAY_DELIVER: bool = port_count(&S::PORTS) > end_of_exits(&S::PORTS);
    pub const MAY_FINISH: bool = S::NESTED || end_of_exits(&S::PORTS) > FIRST_OWN_PORT;

    /// Whether anything follows its update hooks: see `in_graph::end_update`.
    pub const NEEDS_ENDING: bool = S::NESTED || S::AWAITS || Activation::<S>::HAS_VARIANTS;

    /// Takes the next event, in port order.
    #[inline]
    pub fn next_event(&mut self) -> Option<u16> {
        let ports = const { PortGroup::Events.start(&S::PORTS) }..;
        let (count, port) = self
            .node
            .events
            .as_mut()
            .iter_mut()
            .zip(ports)
            .find(|(count, _)| **count > 0)?;
        *count -= 1;
        Some(port)
    }

    /// Forgets the events, which no wire would carry.
    #[inline]
    pub fn drop_events(&mut self) {
        self.node.events = S::Event::NO_COUNTS;
    }
}

impl<S: State> Activation<S> {
    // Every update of a polled state comes through here. These constants, and plain loops in place of
    // iterators, keep that quick in a debug build too.
    const HAS_EVENTS: bool = !S::Event::NAMES.is_empty();
    const HAS_SUBGRAPHS: bool = !S::Subgraph::NAMES.is_empty();
    const HAS_VARIANTS: bool = !S::PORTS[PortGroup::Variants as usize].is_empty();

    #[inline]
    pub const fn new(value: S) -> Self {
        Self {
            value,
            clock: Clock::START,
            open: Bits::EMPTY,
            variant: OpenVariant::NONE,
        }
    }

    /// A visit that has run no hook yet.
    #[inline(always)]
    pub fn visit(&self, dt: &Dt) -> Visit<S> {
        Visit {
            node: ThisNode::new(*dt, self.clock),
            variant: None,
            exit: None,
            unchecked: true,
            has_halted: false,
        }
    }

    /// Lets `dt` pass, and gives the visit of that update.
    #[inline(always)]
    pub(super) fn visit_after(&mut self, dt: &Dt) -> Visit<S> {
        self.clock.tick(dt.duration);
        self.visit(dt)
    }

    /// Notes the variant, after the last hook of a visit.
    #[inline(always)]
    pub(super) fn seal(&self, visit: &mut Visit<S>) {
        visit.variant = self.value.__variant();
    }

    /// Whether a sealed visit leaves it in a variant whose port is not open.
    #[inline(always)]
    fn changes_variant(&self, visit: &Visit<S>) -> bool {
        match visit.variant {
            Some(variant) => !self.variant.is(variant),
            None => false,
        }
    }

    /// Whether a sealed visit opens or closes any subgraph port.
    #[inline]
    fn moves_subgraphs(&self, visit: &Visit<S>) -> bool {
        let ThisNode { closes, opens, .. } = &visit.node;
        !closes.intersection(&self.open).is_empty() || opens.union(&self.open) != self.open
    }

    /// Whether all that a sealed visit has to deliver are events on ports that are not `loud`. With
    /// no list, every port is.
    #[inline]
    pub fn is_harmless(&self, visit: &Visit<S>, loud: Option<&[u16]>) -> bool {
        let Some(loud) = loud else { return false };
        let ports = const { PortGroup::Events.start(&S::PORTS) }..;
        let mut events = visit.node.events.as_ref().iter().zip(ports);
        !self.changes_variant(visit)
            && !self.moves_subgraphs(visit)
            && events.all(|(count, port)| *count == 0 || !loud.contains(&port))
    }

    /// Whether a sealed visit has nothing to deliver.
    #[inline]
    pub fn is_quiet(&self, visit: &Visit<S>) -> bool {
        if Self::HAS_EVENTS {
            let mut counts = visit.node.events.as_ref();
            while let [count, rest @ ..] = counts {
                if *count != 0 {
                    return false;
                }
                counts = rest;
            }
        }
        if Self::HAS_SUBGRAPHS && self.moves_subgraphs(visit) {
            return false;
        }
        !Self::HAS_VARIANTS || !self.changes_variant(visit)
    }

    /// Takes the next step of a sealed visit: closes, then events, then opens, each in port order.
    #[inline]
    pub fn next_delivery(&mut self, visit: &mut Visit<S>) -> Option<Delivery> {
        let subgraphs = const { PortGroup::Subgraphs.start(&S::PORTS) };
        let variants = const { PortGroup::Variants.start(&S::PORTS) };

        while let Some(subgraph) = visit.node.closes.pop() {
            if self.open.take(subgraph) {
                return Some(Delivery::Disable(subgraphs + subgraph as u16));
            }
        }
        let new_variant = visit.variant.filter(|_| self.changes_variant(visit));
        if new_variant.is_some()
            && let Some(old) = self.variant.index()
        {
            self.variant = OpenVariant::NONE;
            return Some(Delivery::Disable(variants + old as u16));
        }
        if let Some(event) = visit.next_event() {
            return Some(Delivery::Fire(event));
        }
        while let Some(subgraph) = visit.node.opens.pop() {
            if !self.open.has(subgraph) {
                self.open.insert(subgraph);
                return Some(Delivery::Fire(subgraphs + subgraph as u16));
            }
        }
        self.variant = OpenVariant::at(new_variant?);
        Some(Delivery::Fire(variants + new_variant? as u16))
    }
}
