//! What the page tells about an item, a node or a statement. `page/types.d.ts` has the shapes.

use crate::ids::{node_ids, statement_id};
use crate::{Item, ItemKind, Node, NodeKind, Origin, PortKind, Statement, Target, rows};
use serde_json::{Map, Value, json};

/// A heading and its value. One without a value is left out.
type Fact<'a> = (&'a str, Option<&'a str>);

fn details(kind: &str, title: &str, (docs, source): (&str, &str), facts: &[Fact<'_>]) -> Value {
    let known: Vec<_> = facts.iter().filter(|fact| fact.1.is_some()).collect();
    json!({ "kind": kind, "title": title, "docs": docs, "source": source, "facts": known })
}

/// The rules that can end a state, as ids in the order that they are tried.
#[derive(Clone, Default)]
struct Tried {
    in_update: Vec<String>,
    on_input: Vec<String>,
}

/// The details of all that is drawn by id, with the item's own under the empty one.
pub fn of_all(item: &Item, is_open: &dyn Fn(&str) -> bool) -> Map<String, Value> {
    let kind = if item.kind == ItemKind::Graph {
        "graph"
    } else {
        "machine"
    };
    let mut all = Map::new();
    all.insert(
        String::new(),
        details(kind, &item.name, (&item.docs, &item.source), &[]),
    );
    Level::new(item, "").describe(&mut all, &Tried::default(), is_open);
    all
}

/// The id of every node at every level, open or not.
pub fn all_ids(item: &Item, owner: &str, found: &mut Vec<String>) {
    for (node, id) in item.nodes.iter().zip(node_ids(item, owner)) {
        found.push(id.clone());
        if let Some(nested) = &node.nested {
            all_ids(nested, &id, found);
        }
    }
}

struct Level<'a> {
    item: &'a Item,
    owner: &'a str,
    ids: Vec<String>,
    /// For each node, the statements that leave it, that lead to it, and that start it as a block.
    out: Vec<Vec<usize>>,
    into: Vec<Vec<usize>>,
    starts: Vec<Vec<usize>>,
}

impl<'a> Level<'a> {
    fn new(item: &'a Item, owner: &'a str) -> Self {
        let [mut out, mut into, mut starts] = [(); 3].map(|()| vec![Vec::new(); item.nodes.len()]);
        for (index, statement) in item.statements.iter().enumerate() {
            match (&statement.origin, statement.written_in) {
                (Origin::Start, Some(block)) => starts[block].push(index),
                (Origin::Any(except), block) => {
                    for (place, node) in item.nodes.iter().enumerate() {
                        if node.parent == block && node.kind.lasts() && !except.contains(&place) {
                            out[place].push(index);
                        }
                    }
                }
                (origin, _) => origin
                    .nodes()
                    .iter()
                    .for_each(|&node| out[node].push(index)),
            }
            for node in statement.targets.iter().filter_map(|target| target.node()) {
                into[node].push(index);
            }
        }
        let ids = node_ids(item, owner);
        Self {
            item,
            owner,
            ids,
            out,
            into,
            starts,
        }
    }

    fn pick(&self, indices: &[usize], wanted: impl Fn(&Statement) -> bool) -> Vec<String> {
        let picked = indices
            .iter()
            .filter(|&&index| wanted(&self.item.statements[index]));
        picked
            .map(|&index| statement_id(self.owner, index))
            .collect()
    }

    fn describe(
        &self,
        all: &mut Map<String, Value>,
        outer: &Tried,
        is_open: &dyn Fn(&str) -> bool,
    ) {
        let mut tried = Vec::<Tried>::new();
        for (index, (node, id)) in self.item.nodes.iter().zip(&self.ids).enumerate() {
            tried.push(self.tried(index, node.parent.map_or(outer, |block| &tried[block])));
            all.insert(id.clone(), self.of_node(index, node, &tried[index]));
            if let Some(nested) = node.nested.as_ref().filter(|_| is_open(id)) {
                Level::new(nested, id).describe(all, &tried[index], is_open);
            }
        }
        for (index, statement) in self.item.statements.iter().enumerate() {
            all.insert(
                statement_id(self.owner, index),
                self.of_statement(index, statement),
            );
        }
    }

    /// An update goes outermost first, and an input innermost first.
    fn tried(&self, node: usize, outer: &Tried) -> Tried {
        let own = |has_input: bool| {
            self.pick(&self.out[node], |rule| {
                rows::port_of(self.item, rule).is_none() && rule.on.is_some() == has_input
            })
        };
        Tried {
            in_update: [outer.in_update.clone(), own(false)].concat(),
            on_input: [own(true), outer.on_input.clone()].concat(),
        }
    }

    fn lists(&self, index: usize, node: &Node, tried: &Tried) -> Vec<(&str, Vec<String>)> {
        let every = |indices: &[usize]| self.pick(indices, |_| true);
        let (out, into) = (&self.out[index], every(&self.into[index]));
        if self.item.kind == ItemKind::Graph {
            return vec![("Wires out", every(out)), ("Wires in", into)];
        }
        if node.kind == NodeKind::Choice {
            return vec![("Out", every(out)), ("In", into)];
        }
        let named = self.pick(out, |rule| matches!(rule.origin, Origin::Port(..)));
        let others = self.pick(out, |rule| matches!(rule.origin, Origin::OtherExits(_)));
        vec![
            ("Starts with", every(&self.starts[index])),
            ("Out, in an update", tried.in_update.clone()),
            ("Out, when it finishes", [named, others].concat()),
            ("Out, on an input", tried.on_input.clone()),
            ("In", into),
        ]
    }

    fn of_node(&self, index: usize, node: &Node, tried: &Tried) -> Value {
        let bans = (!node.bans.is_empty()).then(|| node.bans.join(", "));
        let facts = [
            ("Code", node.code.as_deref()),
            ("Nests", node.nested.as_ref().map(|nested| &*nested.name)),
            ("Pool", node.pool.as_deref()),
            ("Tag", node.tag.as_deref()),
            ("Bans", bans.as_deref()),
        ];
        let kind = match (node.is_parallel, self.starts[index].is_empty()) {
            (true, _) => "parallel block",
            (false, false) => "block",
            (false, true) => node.kind.word(),
        };
        let mut value = details(kind, &node.name, (&node.docs, &node.source), &facts);
        let ports = node
            .ports
            .iter()
            .map(|port| json!([port.name, port.kind.word()]));
        value["ports"] = ports.collect();
        let lists = self.lists(index, node, tried).into_iter();
        value["lists"] = lists
            .filter(|list| !list.1.is_empty())
            .map(|list| json!(list))
            .collect();
        value
    }

    fn of_statement(&self, index: usize, statement: &Statement) -> Value {
        let kind = match (&statement.origin, self.item.kind) {
            (Origin::Jump(_), _) => "jump",
            (_, ItemKind::Graph) => "wire",
            (_, ItemKind::Machine) => "rule",
        };
        let priority = (kind == "rule").then(|| (index + 1).to_string());
        let facts = [
            ("Priority", priority.as_deref()),
            ("On", statement.on.as_deref()),
            ("After", statement.after.as_deref()),
            ("For", statement.held_for.as_deref()),
            ("In", statement.tests.as_deref()),
            (
                if statement.is_sustained {
                    "While"
                } else {
                    "If"
                },
                statement.guard.as_deref(),
            ),
        ];
        let mut value = details(
            kind,
            &statement.text,
            (&statement.docs, &statement.source),
            &facts,
        );
        let id = |node: usize| self.ids[node].as_str();
        let targets = || statement.targets.iter();
        value["from"] = statement.origin.nodes().iter().copied().map(id).collect();
        value["to"] = targets()
            .filter_map(|target| target.node())
            .map(id)
            .collect();
        if kind == "wire" {
            let started = targets().filter(|target| !matches!(target, Target::Abort(_)));
            value["starts"] = started.filter_map(|target| target.node()).map(id).collect();
            let port = rows::port_of(self.item, statement);
            value["owns"] = port.is_some_and(|port| port.1 == PortKind::Subgraph).into();
        }
        value
    }
}
