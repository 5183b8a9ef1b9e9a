//! The indices of a state's output ports.

use crate::info::TypeInfo;
use crate::{ExitEvents, Info, Ports, State, Tag};
use core::ops::Range;

/// The names of a type's exits, events, subgraphs and variants, which are numbered in that order.
pub type PortNames = [&'static [&'static str]; 4];

/// The ports below this are those that every state has.
pub const FIRST_OWN_PORT: u16 = 4;

/// What an unknown name looks up to. The checks report it.
pub const NO_PORT: u16 = u16::MAX;

/// The groups of ports that come after the exits.
#[derive(Clone, Copy)]
pub(crate) enum PortGroup {
    Events = 1,
    Subgraphs,
    Variants,
}

impl PortGroup {
    /// The index of this group's first port.
    #[inline]
    pub(crate) const fn start(self, ports: &PortNames) -> u16 {
        first_of_group(ports, self as usize)
    }
}

#[inline]
const fn first_of_group(ports: &PortNames, group: usize) -> u16 {
    let (mut first, mut earlier) = (FIRST_OWN_PORT, 0);
    while earlier < group {
        first += ports[earlier].len() as u16;
        earlier += 1;
    }
    first
}

/// One more than the highest index.
#[inline]
#[must_use]
pub const fn port_count(ports: &PortNames) -> u16 {
    first_of_group(ports, ports.len())
}

/// The name of an own port.
#[inline]
pub(crate) const fn port_name(ports: &PortNames, port: u16) -> &'static str {
    let (mut group, mut at) = (0, (port - FIRST_OWN_PORT) as usize);
    while at >= ports[group].len() {
        at -= ports[group].len();
        group += 1;
    }
    ports[group][at]
}

/// rustc interprets this for each wire, where a pattern costs much less than a call.
#[inline]
#[must_use]
pub const fn port_named(ports: PortNames, name: &str) -> u16 {
    let (mut port, mut groups): (u16, &[_]) = (FIRST_OWN_PORT, &ports);
    while let &[mut names, ref later @ ..] = groups {
        while let [first, rest @ ..] = names {
            if same_text(first, name) {
                return port;
            }
            (port, names) = (port + 1, rest);
        }
        groups = later;
    }
    NO_PORT
}

/// One more than the index of the last exit. Each check asks, so it spares rustc the loop of `start`.
#[inline]
#[must_use]
pub const fn end_of_exits(ports: &PortNames) -> u16 {
    FIRST_OWN_PORT + ports[0].len() as u16
}

#[inline]
#[must_use]
pub const fn has_exit(ports: PortNames, name: &str) -> bool {
    port_named(ports, name) < end_of_exits(&ports)
}

/// The own ports that a disable passes through: all of them, or else the subgraphs and variants.
#[inline]
#[must_use]
pub fn ports_to_disable<S: State>(all: bool) -> Range<u16> {
    let owning = const { PortGroup::Subgraphs.start(&S::PORTS) };
    (if all { FIRST_OWN_PORT } else { owning })..const { port_count(&S::PORTS) }
}

#[inline]
pub fn exit_port(exit: &impl ExitEvents) -> u16 {
    FIRST_OWN_PORT + exit.__index()
}

/// The port that fires when a state finishes. With no value to go by, that is its only exit's.
#[inline]
pub(crate) fn finishing_port<E: ExitEvents>(exit: &Option<E>) -> Option<u16> {
    match exit {
        Some(exit) => Some(exit_port(exit)),
        None if E::NAMES.len() == 1 => Some(FIRST_OWN_PORT),
        None => None,
    }
}

#[inline]
pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    matches!((a, b), ([], []))
}

#[inline]
#[must_use]
pub const fn type_info(
    ports: PortNames,
    bans: &'static [Tag],
    nested: Option<&'static Info>,
) -> TypeInfo {
    let [exits, events, subgraphs, variants] = ports;
    TypeInfo {
        exits,
        events,
        subgraphs,
        variants,
        bans,
        nested,
    }
}

/// The ports of a derived state, whose own variants are `variants`.
#[inline]
#[must_use]
pub const fn ports_of<S: State>(variants: &'static [&'static str]) -> PortNames {
    [
        S::Exit::NAMES,
        S::Event::NAMES,
        S::Subgraph::NAMES,
        variants,
    ]
}

/// The ports of an inline state with the exits `E`.
#[inline]
#[must_use]
pub const fn exits_only<E: ExitEvents>() -> PortNames {
    [E::NAMES, &[], &[], &[]]
}

/// Lets a pattern name a variant of an enum that is only known as an associated type.
pub type Itself<T> = T;
