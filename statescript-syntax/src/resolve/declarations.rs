//! Enters declarations into scope, and drops those that clash or do not fit the item's kind.

use super::bounds;
use super::scope::Scope;
use crate::configure::Declaration;
use crate::diagnostic::{Diagnostics, unknown_type};
use crate::ir::{Node, NodeId, NodeKind, Var};
use crate::tree::Kind;
use crate::{limits, names};
use proc_macro2::Ident;
use std::collections::HashMap;

impl Scope<'_> {
    pub(super) fn declare_all(&mut self, declarations: Vec<Declaration>) {
        let mut variants = HashMap::new();
        for (
            index,
            Declaration {
                mut node,
                mut is_broken,
            },
        ) in declarations.into_iter().enumerate()
        {
            let name = names::plain(&node.name);
            if index == limits::NODES {
                let problem = format!(
                    "too many nodes: the limit is {} in one graph or machine",
                    limits::NODES
                );
                self.errors.report(
                    node.name.span(),
                    problem,
                    "move some of them into a nested graph or machine",
                );
            }
            let variant = node.variant.to_string();
            let parent = node.parent.map(|parent| self.declared[parent]);
            node.parent = parent.flatten();
            if index >= limits::NODES
                || parent == Some(None)
                || !self.admits(&node, &name, variants.get(&variant).copied())
            {
                if let Some(parent) = node.parent {
                    self.doubtful.insert(self.names[parent].clone());
                }
                self.doubtful.insert(name);
                self.declared.push(None);
                continue;
            }
            let id = self.nodes.len();
            self.declared.push(Some(id));
            if let Some(parent) = node.parent.filter(|_| node.is_state()) {
                self.nodes[parent].children.push(id);
            }
            if let NodeKind::Typed { ty, .. } = &mut node.kind
                && let Err(error) = bounds::require_state(self.header, ty)
            {
                (*ty, is_broken) = (unknown_type(), true);
                self.errors.push(error);
            }
            if is_broken {
                self.doubtful.insert(name.clone());
            }
            variants.insert(variant, self.nodes.len());
            self.ids.insert(name.clone(), self.nodes.len());
            self.names.push(name);
            self.nodes.push(node);
        }
        let unclear = self.doubtful.iter().chain(&self.unread);
        self.gaps
            .nodes
            .extend(unclear.filter_map(|name| self.ids.get(name)).copied());
        self.gaps.start |= self.doubtful.contains("start");
    }

    /// Reports why `node` cannot be declared, if so. `twin` has the same variant.
    fn admits(&mut self, node: &Node, name: &str, twin: Option<NodeId>) -> bool {
        let (span, variant) = (node.name.span(), &node.variant);
        if name == "start" || name == "halt" {
            let help = format!("choose another name; `{name}` needs no declaration");
            self.errors.report(
                span,
                format_args!("`{name}` is reserved and cannot name a node"),
                help,
            );
        } else if variant == "ALL" {
            let problem =
                format!("`{name}` would be the variant `ALL`, which is the list of all states");
            self.errors.report(span, problem, "choose another name");
        } else if let Some(twin) = twin {
            let (first, other) = (self.nodes[twin].name.span(), &self.names[twin]);
            if other == name {
                self.errors.duplicate(
                    format_args!("node `{name}`"),
                    first,
                    span,
                    "rename or remove one of them",
                );
            } else {
                let problem = format!(
                    "duplicate node: `{name}` and `{other}` are both `{variant}` in CamelCase"
                );
                self.errors.report(span, problem, "rename one of them");
                self.errors
                    .note(first, format_args!("`{other}` is declared here"));
            }
        } else if let Some((problem, help)) = wrong_kind(&node.kind, self.kind) {
            self.errors
                .report(span, format_args!("`{name}` is {problem}"), help);
        } else {
            return node
                .parent
                .is_none_or(|parent| self.may_hold(parent, &node.name));
        }
        false
    }

    /// Reports why the declaration of `inner` cannot stand in the braces of `outer`, if so.
    fn may_hold(&mut self, outer: NodeId, inner: &Ident) -> bool {
        let Node { name, kind, .. } = &self.nodes[outer];
        let (problem, help) = match kind {
            _ if self.kind == Kind::Graph => (
                "a block belongs in a `machine`, and this is a `graph`".to_owned(),
                format!(
                    "declare `{inner}` outside the braces, and wire `{name}.subgraph -> {inner};`"
                ),
            ),
            NodeKind::Inline { .. } => return true,
            _ => (
                format!("`{name}` has a value, so it cannot hold `{inner}`"),
                format!(
                    "write a block as `state {name} {{ .. }}`, and make the value a state inside it"
                ),
            ),
        };
        if !self.doubtful.contains(&self.names[outer]) {
            self.errors.report(inner.span(), problem, help);
        }
        false
    }
}

fn wrong_kind(node: &NodeKind, item: Kind) -> Option<(&'static str, &'static str)> {
    Some(match (node, item) {
        (NodeKind::Action(_), Kind::Machine) => (
            "an `action`, which belongs in a `graph`, and this is a `machine`",
            "put the code in a rule's `do { .. }` block, or in a state's `enter { .. }` hook",
        ),
        (NodeKind::Condition(_), Kind::Machine) => (
            "a `condition`, which belongs in a `graph`, and this is a `machine`",
            "guard a rule with `if`, or branch with a `choice`",
        ),
        (NodeKind::Watch(_), Kind::Machine) => (
            "a `watch`, which belongs in a `graph`, and this is a `machine`",
            "write a rule that is tried on each update: `from -> to if condition;`",
        ),
        (NodeKind::Listen(_), Kind::Machine) => (
            "a `listen`, which belongs in a `graph`, and this is a `machine`",
            "write a rule that takes the input: `from -> to on Pattern;`",
        ),
        (NodeKind::Until(_), Kind::Machine) => (
            "an `until`, which belongs in a `graph`, and this is a `machine`",
            "write a state, and a rule that leaves it: `from -> to if condition;`",
        ),
        (NodeKind::Join, Kind::Machine) => (
            "a `join`, which belongs in a `graph`, and this is a `machine`",
            "join the regions of a `#[parallel]` block with `in`: `both -> next in a_done & b_done;`",
        ),
        (NodeKind::Choice, Kind::Graph) => (
            "a `choice` with no value, which belongs in a `machine`, and this is a `graph`",
            "branch with `condition name = test;`, or on the exits of `choice name: Type = value;`",
        ),
        _ => return None,
    })
}

pub(super) fn distinct_vars(mut vars: Vec<Var>, errors: &mut Diagnostics) -> Vec<Var> {
    let mut seen = HashMap::new();
    vars.retain(|var| {
        let name = names::plain(&var.name);
        if let Some(&first) = seen.get(&name) {
            let help = "rename one of them: params and vars are all fields of `self`";
            errors.duplicate(
                format_args!("param or var `{name}`"),
                first,
                var.name.span(),
                help,
            );
            return false;
        }
        seen.insert(name, var.name.span());
        true
    });
    vars
}
