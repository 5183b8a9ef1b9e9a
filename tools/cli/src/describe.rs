//! An item's `INFO`, built from source as the macro and rustc would build it.

use crate::analysis::Analyses;
use crate::index::ItemId;
use crate::ports::{self, Use};
use crate::types::{StateType, Types};
use statescript::__private::{FIRST_OWN_PORT, TypeInfo, type_info};
use statescript::{Info, Tag};
use statescript_syntax::describe::describe;
use statescript_syntax::ir::{Body, Item, NodeId, NodeKind, OwnPort};
use statescript_syntax::names::plain;
use std::collections::BTreeMap;
use std::path::Path;

/// The most ports that are made up for an unknown type whose port is given by index.
const MOST_PORTS: usize = 256;

/// The descriptions are leaked, since the runtime takes them to be constants.
pub struct Describer<'a> {
    analyses: &'a Analyses<'a>,
    root: &'a Path,
    /// `None` while it is being described, so that an item which is nested in itself ends.
    described: BTreeMap<ItemId, Option<&'static Info>>,
    /// Each state whose type was not found, as `Item.state`. Its ports are those that are wired.
    pub unknown: Vec<String>,
}

impl<'a> Describer<'a> {
    /// Files are named from `root`.
    pub fn new(analyses: &'a Analyses<'a>, root: &'a Path) -> Self {
        Self {
            analyses,
            root,
            described: BTreeMap::new(),
            unknown: Vec::new(),
        }
    }

    /// Of an item with errors, this has what could be read.
    pub fn info(&mut self, id: ItemId) -> Option<&'static Info> {
        if let Some(known) = self.described.get(&id) {
            return *known;
        }
        self.described.insert(id, None);
        let analyses = self.analyses;
        let item = analyses.of(id).item.as_ref()?;
        let site = &analyses.index.invocations[id.invocation].site;
        let path = site
            .file
            .path
            .strip_prefix(self.root)
            .unwrap_or(&site.file.path);
        let description = describe(item, &|span| {
            (span.start().line, path.display().to_string())
        });
        let types = Types {
            analyses,
            scope: site.scope,
            generics: &item.header.generics,
        };
        let uses = ports::uses(item);
        let type_infos = description.types.iter().map(|nodes| {
            let node = &item.nodes[nodes[0]];
            let ty = types.of_node(node).unwrap_or_else(|| {
                let names = [&item.header.name, &node.name].map(plain);
                self.unknown.push(names.join("."));
                wired_ports(item, nodes, &uses)
            });
            self.type_info(&ty)
        });
        let type_infos = Vec::from_iter(type_infos).leak();
        let bans = description.bans.iter().map(|ban| tag(&types.tag(ban)));
        let (bans, rows) = (
            Vec::from_iter(bans).leak(),
            description.table.rows.clone().leak(),
        );
        let (text, statements) = (
            description.table.into_text().leak(),
            description.statement_count,
        );
        let info = Info::new(text, rows, item.nodes.len(), statements, type_infos, bans);
        let info = Some(&*Box::leak(Box::new(info)));
        self.described.insert(id, info);
        info
    }

    /// Each item that has been described, nested ones too.
    pub fn items(&self) -> Vec<ItemId> {
        self.described.keys().copied().collect()
    }

    fn type_info(&mut self, ty: &StateType) -> TypeInfo {
        let bans = Vec::from_iter(ty.bans.iter().map(|ban| tag(ban))).leak();
        type_info(
            ty.leak_ports(),
            bans,
            ty.nested.and_then(|item| self.info(item)),
        )
    }
}

/// `Tag::new` refuses an empty segment, which an expression that stands in for a tag may have.
fn tag(text: &str) -> Tag {
    let segments = text
        .split('.')
        .map(|it| if it.is_empty() { "_" } else { it });
    Tag::new(Vec::from_iter(segments).join(".").leak())
}

/// A type with just the ports that the wires or rules of `nodes` name.
fn wired_ports(item: &Item, nodes: &[NodeId], uses: &[Vec<Use>]) -> StateType {
    let ports = || nodes.iter().flat_map(|&node| &uses[node]).map(|it| it.port);
    let indices = ports().filter_map(|port| match port {
        OwnPort::Index(index, _) => Some(*index),
        _ => None,
    });
    let indices = usize::from(FIRST_OWN_PORT)..=indices.max().unwrap_or(0).min(MOST_PORTS);
    let mut names: Vec<_> = indices.map(|index| format!("port {index}")).collect();
    for port in ports() {
        if let OwnPort::Named(name, _) = port
            && !names.contains(&plain(name))
        {
            names.push(plain(name));
        }
    }
    let has_only_exits = matches!(item.body, Body::Machine(_))
        || !matches!(item.nodes[nodes[0]].kind, NodeKind::Typed { .. });
    let mut ty = StateType::default();
    ty.ports[usize::from(!has_only_exits)] = names;
    ty
}
