//! Where a graph stores each state, and which states share their code.

mod hosts;

use crate::analysis::{Sharing, Wiring};
use crate::ir::{Node, NodeId, NodeKind, OwnPort};
use crate::lower::graph::{Pace, Program};
use crate::sorted_set::SortedSet;
use hosts::Room;
use std::collections::HashMap;

/// What is known of a node's type before rustc has seen it.
#[derive(Clone, Copy)]
pub struct TypeFacts {
    /// The same for two nodes that have the same type.
    pub index: usize,
    pub is_generic: bool,
    /// Whether it is only an enum of exits, so that each of its ports is one.
    pub is_exit_only: bool,
}

/// Where a state is found.
#[derive(Clone, Copy, Default)]
pub struct Address {
    /// Its place in the order of visits, and its bit in every set.
    pub rank: usize,
    pub store: usize,
    /// Its room in the store, if each state has its own.
    pub own_place: usize,
    /// Its room, if states that are never active together share one.
    pub shared_place: usize,
    pub group: usize,
}

/// The states that are stored as one type in one array, or else one pool.
pub struct Store {
    /// In the order of visits.
    pub members: Vec<NodeId>,
    pub pace: Pace,
    /// How many rooms it needs if its states share them.
    pub shared_len: usize,
    /// The room in `Layout::hosts` that takes the place of its last, if its type is built in.
    pub host: Option<usize>,
}

pub struct Layout {
    /// By node.
    pub addresses: Vec<Address>,
    pub stores: Vec<Store>,
    /// The states that share their code, in the order of their first visits.
    pub groups: Vec<Vec<NodeId>>,
    /// For each room that built-in states of different types may share, their stores.
    pub hosts: Vec<Vec<usize>>,
    pub sharing: Sharing,
    /// The types whose port `Done` the sharing takes for an exit.
    ///
    /// Only rustc can tell an exit from an event. `Done` nearly always is one, so a constant checks
    /// that guess, and if it is wrong each state gets a room of its own.
    pub assumed: SortedSet<usize>,
}

impl Layout {
    /// Up to `group_size` states of one store share their code.
    pub fn of(
        wiring: &Wiring,
        program: &Program,
        types: impl Fn(NodeId) -> Option<TypeFacts>,
        group_size: usize,
    ) -> Self {
        let nodes = &wiring.item.nodes;
        let mut assumed = SortedSet::new();
        let sharing = Sharing::of(wiring, |node, port| match (port, types(node)) {
            (OwnPort::Index(..), _) | (_, None) => false,
            (OwnPort::Named(name, None), Some(ty)) if !ty.is_exit_only => {
                let is_assumed = name == "Done" && !ty.is_generic;
                assumed.extend(is_assumed.then_some(ty.index));
                is_assumed
            }
            _ => true,
        });
        let mut layout = Self {
            addresses: vec![Address::default(); nodes.len()],
            stores: Vec::new(),
            groups: Vec::new(),
            hosts: Vec::new(),
            sharing,
            assumed,
        };
        let mut stores = HashMap::new();
        for (rank, &node) in program.order.iter().enumerate() {
            let key = store_key(node, &nodes[node], types(node));
            let store = *stores.entry(key).or_insert(layout.stores.len());
            layout.add(node, rank, store, Pace::of(&nodes[node]));
        }
        layout.share_rooms(nodes);
        // Shared code finds each room by its index alone, and a block borrows its states by store.
        if group_size == 1 {
            let may_move = |node: NodeId| {
                let is_concrete = types(node).is_some_and(|ty| !ty.is_generic);
                is_concrete && nodes[node].pool.is_none() && !program.lent.contains(&node)
            };
            let found = hosts::find(&layout.sharing, &layout.movable_rooms(may_move));
            found.into_iter().for_each(|rooms| layout.add_host(&rooms));
        }
        layout.form_groups(nodes, &program.order, group_size);
        layout
    }

    fn add(&mut self, node: NodeId, rank: usize, store: usize, pace: Pace) {
        if store == self.stores.len() {
            self.stores.push(Store {
                members: Vec::new(),
                pace,
                shared_len: 1,
                host: None,
            });
        }
        let members = &mut self.stores[store].members;
        self.addresses[node] = Address {
            rank,
            store,
            own_place: members.len(),
            ..Address::default()
        };
        members.push(node);
    }

    fn share_rooms(&mut self, nodes: &[Node]) {
        let stores = self.stores.iter_mut().enumerate();
        for (index, store) in stores.filter(|(_, store)| store.members.len() > 1) {
            let is_member =
                |node: NodeId| nodes[node].is_state() && self.addresses[node].store == index;
            let (places, len) = self.sharing.allot(is_member);
            store.shared_len = len;
            for &node in &store.members {
                self.addresses[node].shared_place = places[node];
            }
        }
    }

    /// By store: the rooms whose type may turn out to be built in, and all of whose states `may_move`.
    fn movable_rooms(&self, may_move: impl Fn(NodeId) -> bool) -> Vec<Vec<Room>> {
        let stores = self.stores.iter().enumerate();
        let typed = stores.filter(|(_, store)| store.pace == Pace::ByType);
        let rooms = typed.map(|(index, store)| {
            let rooms = (0..store.shared_len).map(|place| {
                let mut states = store.members.clone();
                states.retain(|&node| self.addresses[node].shared_place == place);
                Room {
                    store: index,
                    place,
                    states,
                }
            });
            (rooms.filter(|room| room.states.iter().all(|&node| may_move(node)))).collect()
        });
        rooms.collect()
    }

    /// Makes each of these rooms the last of its store, so that leaving it out renumbers no other.
    fn add_host(&mut self, rooms: &[Room]) {
        for room in rooms {
            let store = &mut self.stores[room.store];
            store.host = Some(self.hosts.len());
            for &node in &store.members {
                let place = &mut self.addresses[node].shared_place;
                if *place == room.place {
                    *place = store.shared_len - 1;
                } else if *place > room.place {
                    *place -= 1;
                }
            }
        }
        self.hosts
            .push(rooms.iter().map(|room| room.store).collect());
    }

    /// The shared room that holds the state, if its type is built in.
    pub fn host_of(&self, node: NodeId) -> Option<usize> {
        let Address {
            store,
            shared_place,
            ..
        } = self.addresses[node];
        let store = &self.stores[store];
        store.host.filter(|_| shared_place + 1 == store.shared_len)
    }

    /// A state with parameters is built in its own way, so it shares with none.
    fn form_groups(&mut self, nodes: &[Node], order: &[NodeId], size: usize) {
        // By store: the group that its next state without parameters would join.
        let mut open: Vec<Option<usize>> = vec![None; self.stores.len()];
        for &node in order {
            let (address, alone) = (&mut self.addresses[node], &mut None);
            let group = match nodes[node].params.is_empty() {
                true => &mut open[address.store],
                false => alone,
            };
            address.group = match *group {
                Some(group) if self.groups[group].len() < size => group,
                _ => {
                    self.groups.push(Vec::new());
                    *group.insert(self.groups.len() - 1)
                }
            };
            self.groups[address.group].push(node);
        }
    }
}

/// What a state is stored as.
#[derive(PartialEq, Eq, Hash)]
enum Stored {
    Watch,
    Listen,
    /// A pool, or the fields of an inline state.
    Alone(NodeId),
    /// A typed state, or an inline one with this type of exits or none.
    Type(Option<usize>),
}

/// States with equal keys are stored, and visited, alike.
fn store_key(id: NodeId, node: &Node, ty: Option<TypeFacts>) -> (Stored, Pace) {
    let stored = match node.kind {
        _ if node.pool.is_some() || node.has_fields() => Stored::Alone(id),
        NodeKind::Watch(_) => Stored::Watch,
        NodeKind::Listen(_) => Stored::Listen,
        _ => Stored::Type(ty.map(|ty| ty.index)),
    };
    (stored, Pace::of(node))
}
