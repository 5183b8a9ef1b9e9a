//! `#[graph(serde)]` on a graph: a table of its wiring, and the way to each state's place.

use super::groups::Group;
use super::plan::Plan;
use super::storage::Borrow;
use crate::analysis::Period;
use crate::code::Tokens;
use crate::emit::item::depth;
use crate::emit::save::{self, Codecs};
use crate::emit::tokens::{number, only_if};
use crate::ir::{NodeId, NodeKind, Outlet, OwnPort, Source};
use crate::names::plain;
use crate::sorted_set::SortedSet;

impl Plan<'_> {
    pub(super) fn saving(&self) -> Tokens {
        save::impls(self.cx, "graph", |codecs| self.layout(codecs))
    }

    fn layout(&self, codecs: &mut Codecs) -> Tokens {
        let by_store: Vec<_> = (self.storage.stores.iter())
            .map(|store| self.codec(store.layout.members[0], codecs))
            .collect();
        let codec_of =
            |group: &Group| &by_store[self.storage.layout.addresses[group.members[0]].store];
        let write = self.groups.dispatch(|group| {
            let codec = codec_of(group);
            let seen = group.seen(&code!(item.__nodes));
            if group.is_pool() {
                return code!(return __sv::graph::write_pool(__rt::PhantomData::<#codec>, name, #seen, sink););
            }
            code!(return __sv::graph::write_state::<#codec, __S>(name, #seen, sink);)
        });
        let read = self.groups.dispatch(|group @ Group { store, .. }| {
            let (codec, field) = (codec_of(group), &store.field);
            let codec = code!(__rt::PhantomData::<#codec>);
            if group.is_pool() {
                return code!(return __sv::graph::read_pool(#codec, name, &mut storage.#field, map););
            }
            let room = group.room(&Borrow::mutable(code!(storage)));
            code! {
                return __sv::graph::read_state(#codec, name, #room, note, map);
            }
        });
        let unfinished = only_if(self.cx.item.pull.is_some(), || {
            code! {
                fn is_unfinished(item: &Self::Item) -> bool { item.__nodes.has_backlog }

                fn set_unfinished(storage: &mut Self::Storage) { storage.has_backlog = true; }
            }
        });
        let (storage, vacant) = (self.storage.ty(), self.storage.new_value());
        let active = self.storage.set_type();
        let marks = self.storage.marks_type();
        let nodes = self.node_table();
        let vars = self.cx.applied(&self.cx.vars_name);
        let nested = depth::nested_value(self.cx);
        let (count, name) = (number(nodes.len()), &self.cx.item.header.name);
        code! {
            type Storage = #storage;
            type Active = #active;
            type Marks = #marks;
            const NODES: &'static [__sv::graph::Node] = {
                use __sv::graph::{Input as __Input, Node as __Node};
                &[#(#nodes),*]
            };
            const VACANT: #storage = #vacant;

            fn notes() -> impl ::core::convert::AsMut<[__sv::graph::Note]> {
                [__sv::graph::Note::BLANK; #count]
            }

            fn parts(item: &Self::Item) -> (&#vars, #active, #marks) {
                (&item.__vars, item.__nodes.active, item.__nodes.marks)
            }

            #unfinished

            fn write_state<__S: __sv::Sink>(
                item: &Self::Item,
                rank: usize,
                name: &'static str,
                sink: &mut __S,
            ) -> __rt::Result<(), __S::Error> {
                #write
                __rt::Ok(())
            }

            fn read_state<'__de, __M: __sv::MapAccess<'__de>>(
                storage: &mut #storage,
                rank: usize,
                name: &'static str,
                note: &mut __sv::graph::Note,
                map: &mut __M,
            ) -> __rt::Result<(), __M::Error> {
                #read
                __rt::Ok(())
            }

            fn assemble(
                vars: #vars,
                mut storage: #storage,
                header: (__rt::Phase, #active, #marks),
            ) -> Self::Item {
                storage.phase = __rt::StoredPhase::of(header.0);
                (_, storage.active, storage.marks) = header;
                #name { #nested __vars: vars, __nodes: storage }
            }
        }
    }

    fn codec(&self, node: NodeId, codecs: &mut Codecs) -> Tokens {
        let declaration = self.cx.node(node);
        match declaration.kind {
            NodeKind::Typed { .. } => codecs.of_state(node),
            NodeKind::Watch(_) => code!(__sv::Serde<__sv::Generic<__rt::Watch>>),
            _ if declaration.has_fields() => {
                let exit = self.cx.types.get(node).map(|exit| exit.name.clone());
                let fields = codecs.of_fields(node);
                let exit = exit.unwrap_or(code!(__rt::Never));
                code!(__sv::Inline<#fields, #exit>)
            }
            _ => {
                let ty = &self.storage.store(node).ty;
                code!(__sv::Valueless<#ty>)
            }
        }
    }

    fn node_table(&self) -> Vec<Tokens> {
        let sorted = self.wiring.sorted.iter().copied();
        let listed: Vec<_> = sorted
            .filter(|&node| self.wiring.holds_state[node])
            .collect();
        let mut indices = vec![0; self.cx.item.nodes.len()];
        for (index, &node) in listed.iter().enumerate() {
            indices[node] = index;
        }
        let mut timings = self.timings();
        let mut inputs = vec![Vec::new(); self.cx.item.nodes.len()];
        for (index, wire) in self.wiring.graph.wires.iter().enumerate() {
            let targets = self.wiring.entered(index);
            for (at, target) in targets.filter(|&(_, target)| self.wiring.holds_state[target]) {
                let mut input = match &wire.source {
                    Source::Start => code!(__Input::START),
                    Source::Node(node, outlet) => {
                        let (source, port) =
                            (number(indices[*node]), self.port_name(*node, outlet));
                        code!(__Input::of(#source, #port))
                    }
                };
                let [mark, arrival] = [&self.wiring.marks, &self.wiring.arrivals]
                    .map(|bits| bits.get(&(index, at)).copied().map(number));
                input.extend(mark.map(|mark| code!(.with_mark(#mark))));
                input.extend(arrival.map(|arrival| code!(.with_arrival(#arrival))));
                let timing = timings[target].take();
                input.extend(timing.map(|timing| code!(.with_timing(#timing))));
                inputs[target].push(input);
            }
        }
        let rows = listed.into_iter().map(|node| {
            let (declaration, inputs) = (self.cx.node(node), &inputs[node]);
            let name = plain(&declaration.name);
            let rank = (declaration.is_state()).then(|| number(self.storage.rank(node)));
            let rank = rank.map_or(code!(__rt::None), |rank| code!(__rt::Some(#rank)));
            code!(__Node { name: #name, rank: #rank, inputs: &[#(#inputs),*] })
        });
        rows.collect()
    }

    /// The name that a save gives the port, whether the wire has that or its index.
    fn port_name(&self, node: NodeId, outlet: &Outlet) -> Tokens {
        let name = match outlet {
            Outlet::Next => String::new(),
            Outlet::Branch(side) | Outlet::Watched(side) => side.to_string(),
            Outlet::OnActivate => "on_activate".into(),
            Outlet::OnDeactivate(_) => "on_deactivate".into(),
            Outlet::OnAbort => "on_abort".into(),
            Outlet::Subgraph => "subgraph".into(),
            Outlet::Heard => "Heard".into(),
            Outlet::Own(OwnPort::Named(name, _)) => plain(name),
            Outlet::Own(OwnPort::OtherExits(_)) => "_".into(),
            Outlet::Own(port @ OwnPort::Index(..)) => {
                let ports = self.cx.types.of_node(node).ports();
                let index = self.cx.types.port(node, port);
                return code!(__sv::graph::port_at(&#ports, #index));
            }
        };
        code!(#name)
    }

    /// By node: the `Timing` of its one input, if its tree has a state that shares its place.
    fn timings(&self) -> Vec<Option<Tokens>> {
        let sharing = &self.storage.layout.sharing;
        let mut timings = vec![None; self.cx.item.nodes.len()];
        let mut shares = self.sharing_states();
        for &node in self.wiring.sorted.iter().rev() {
            for (period, child) in &sharing.children[node] {
                let reasons = shares[*child].clone();
                if reasons.is_empty() {
                    continue;
                }
                shares[node].extend(reasons.iter().copied());
                let source = &self.wiring.graph.wires[self.wiring.inputs[*child][0]].source;
                let is_abort = matches!(source, Source::Node(_, Outlet::OnAbort));
                let repeats = !sharing.runs_once[node];
                let timing = match period {
                    Period::Always if is_abort && !repeats => code!(After),
                    Period::Always => continue,
                    Period::Afterwards => code!(After),
                    Period::Exit(_) => code!(Exit),
                    Period::Meanwhile => code!(Owned { side: __rt::None, repeats: #repeats }),
                    Period::Side(side) => {
                        let variant = u8::from(side == "false");
                        code!(Owned { side: __rt::Some(#variant), repeats: #repeats })
                    }
                };
                let shared = code!(__sv::graph::Timing::#timing);
                let apart = code!(__sv::graph::Timing::Any);
                let hosted = reasons
                    .iter()
                    .flatten()
                    .map(|&store| &self.storage.stores[store]);
                let is_hosted = hosted.filter_map(|store| self.storage.is_hosted(store));
                let shared = match reasons.contains(&None) {
                    true => shared,
                    false => code!(if #(#is_hosted)||* { #shared } else { #apart }),
                };
                timings[*child] = Some(self.storage.if_shared(shared, apart));
            }
        }
        timings
    }

    /// By node: why its place is also another state's. That is `None` for one of its own type, and
    /// the index of its store if that may share a room with other types.
    fn sharing_states(&self) -> Vec<SortedSet<Option<usize>>> {
        let layout = self.storage.layout;
        let mut shares = vec![SortedSet::new(); self.cx.item.nodes.len()];
        for (index, store) in layout.stores.iter().enumerate() {
            let mut first_in = vec![None; store.members.len()];
            for &node in &store.members {
                let first = *first_in[layout.addresses[node].shared_place].get_or_insert(node);
                if first != node {
                    shares[first].insert(None);
                    shares[node].insert(None);
                }
                shares[node].extend(layout.host_of(node).map(|_| Some(index)));
            }
        }
        shares
    }
}
