//! What saving and loading need to know of a graph's wiring.

use crate::engine::{Bits, PortNames, port_count, port_name};

pub struct Node {
    pub name: &'static str,
    /// Its bit in the set of active states, if it is a state.
    pub rank: Option<u16>,
    /// The input and restart wires that reach it, in written order.
    pub inputs: &'static [Input],
}

impl Node {
    /// Its rank, if it is in that set.
    pub(super) fn rank_in(&self, active: &impl Bits) -> Option<usize> {
        self.rank.map(usize::from).filter(|&rank| active.has(rank))
    }
}

pub struct Input {
    /// The index of the node that it comes from, or `None` for `start`.
    pub source: Option<u16>,
    /// Empty for `start` and for an action.
    pub port: &'static str,
    /// Its bit in the set of disable marks, if it has one.
    pub mark: Option<u16>,
    /// Its bit in the same set for whether it has arrived, if it leads to a join.
    pub arrival: Option<u16>,
    pub timing: Timing,
}

impl Input {
    pub const START: Self = Self {
        source: None,
        port: "",
        mark: None,
        arrival: None,
        timing: Timing::Any,
    };

    #[must_use]
    pub const fn of(source: u16, port: &'static str) -> Self {
        let source = Some(source);
        Self {
            source,
            port,
            ..Self::START
        }
    }

    #[must_use]
    pub const fn with_mark(self, mark: u16) -> Self {
        let mark = Some(mark);
        Self { mark, ..self }
    }

    #[must_use]
    pub const fn with_arrival(self, arrival: u16) -> Self {
        let arrival = Some(arrival);
        Self { arrival, ..self }
    }

    #[must_use]
    pub const fn with_timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub(super) fn has_arrived(&self, marks: &impl Bits) -> bool {
        self.arrival
            .is_some_and(|arrival| marks.has(arrival.into()))
    }
}

/// What the sharing of storage takes for granted about the tree of nodes behind a wire.
#[derive(Clone, Copy)]
pub enum Timing {
    /// Nothing.
    Any,
    /// It is idle while the source is active.
    After,
    /// It is idle while the source is active, and while the tree of another of its exits is not.
    Exit,
    /// It is idle while the port is closed. A watch's port is that of the variant `side`.
    Owned {
        side: Option<u8>,
        /// Whether the source can be activated again once it has ended.
        repeats: bool,
    },
}

/// What one save or load works out about a node.
#[derive(Clone, Copy)]
pub struct Note {
    /// Whether a disable that reached it would have something to do.
    pub(super) is_live: bool,
    pub(super) open_variant: Option<u8>,
    /// An active state in its tree.
    pub(super) busy_with: Option<u16>,
    /// The first node of a busy tree that excludes those behind its other ports.
    pub(super) way_taken: Option<u16>,
}

impl Note {
    pub const BLANK: Self = Self {
        is_live: false,
        open_variant: None,
        busy_with: None,
        way_taken: None,
    };
}

/// The name of an own port that a wire gives by index. The checks report one that is out of range.
#[must_use]
pub const fn port_at(ports: &PortNames, port: u16) -> &'static str {
    if port < port_count(ports) {
        port_name(ports, port)
    } else {
        ""
    }
}
