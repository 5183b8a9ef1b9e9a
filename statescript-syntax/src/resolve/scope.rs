//! Looks nodes up by name, and resolves what wires and rules have in common.

use super::gaps::Gaps;
use crate::diagnostic::{Diagnostics, count, list, nearest};
use crate::ir::{Code, Entry, Halt, Header, Node, NodeId};
use crate::names;
use crate::syntax::Cursor;
use crate::tree::{Edge, Endpoint, Kind};
use proc_macro2::{Group, Ident};
use std::collections::{HashMap, HashSet};

pub(super) struct Scope<'a> {
    pub header: &'a Header,
    pub kind: Kind,
    pub errors: &'a mut Diagnostics,
    pub nodes: Vec<Node>,
    /// The plain name of each of `nodes`.
    pub names: Vec<String>,
    pub ids: HashMap<String, NodeId>,
    /// The node that each declaration became, unless it was dropped.
    pub declared: Vec<Option<NodeId>>,
    /// Names whose declaration is at fault. Their uses are dropped without a word.
    pub doubtful: HashSet<String>,
    /// The words of unreadable statements, any of which may have been a declaration.
    pub unread: HashSet<String>,
    pub gaps: Gaps,
}

/// Which end of a statement a name stands at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Source,
    Target,
}

impl<'a> Scope<'a> {
    pub fn new(
        header: &'a Header,
        kind: Kind,
        unread: &[Ident],
        errors: &'a mut Diagnostics,
    ) -> Self {
        let unread: HashSet<_> = unread.iter().map(names::plain).collect();
        let start = unread.contains("start") || unread.contains("initial");
        Self {
            header,
            kind,
            errors,
            nodes: Vec::new(),
            names: Vec::new(),
            ids: HashMap::new(),
            declared: Vec::new(),
            doubtful: HashSet::new(),
            gaps: Gaps {
                start,
                input: unread.contains("input"),
                vars: !unread.is_empty(),
                ..Gaps::default()
            },
            unread,
        }
    }

    pub fn node(&mut self, name: &Ident, end: End) -> Option<NodeId> {
        let text = names::plain(name);
        if !self.doubtful.is_empty() && self.doubtful.contains(&text) {
            return None;
        }
        let id = self.ids.get(&text).copied();
        if id.is_none() && !self.unread.contains(&text) && !self.errors.is_full() {
            self.report_unknown(name, text, end);
        }
        id
    }

    fn report_unknown(&mut self, name: &Ident, text: String, end: End) {
        let misplaced = match &*text {
            "start" => Some((
                "`start` can only stand alone before `->`",
                "write `start -> first;`, and lead to a node by its own name",
            )),
            "halt" => Some((
                "`halt` can only be the target of a wire or rule",
                "name a node here, and lead from it to `halt`",
            )),
            "_" => Some((
                "`_` can only stand alone as the source of a machine's rule",
                "name a node here",
            )),
            _ => None,
        };
        if let Some((problem, help)) = misplaced {
            self.gaps.start |= text == "start" && end == End::Source;
            return self.errors.report(name.span(), problem, help);
        }
        let keyword = if end == End::Source { "start" } else { "halt" };
        let noun = if self.kind == Kind::Graph {
            "node"
        } else {
            "state"
        };
        let help = if let Some(meant) = nearest(&text, &self.names) {
            self.gaps.nodes.insert(meant);
            format!("did you mean `{}`?", self.nodes[meant].name)
        } else if nearest(&text, &[keyword]).is_some()
            || end == End::Target && matches!(&*text, "end" | "stop" | "exit")
        {
            self.gaps.start |= end == End::Source;
            format!("did you mean `{keyword}`?")
        } else if text == "defer" && self.kind == Kind::Machine {
            "to hold an input, name the state that holds it: `defer swing on Pattern;`".to_owned()
        } else if self.names.is_empty() {
            format!("declare it with `state {name};`")
        } else {
            self.gaps.any_target = true;
            format!(
                "declare it with `state {name};`; the {noun}s are {}",
                list(&self.names)
            )
        };
        self.errors
            .report(name.span(), format_args!("unknown {noun} `{text}`"), help);
        // However often it is used, a node that was renamed or never declared is one mistake.
        self.doubtful.insert(text);
    }

    /// Notes that `edge` is being left out.
    pub fn leave_out(&mut self, edge: &Edge) {
        self.gaps.start |= edge.source.name == "start";
        self.excuse([&edge.source]);
        self.excuse(&edge.alternatives);
        self.excuse(edge.targets.iter().flat_map(|targets| &targets.value));
    }

    pub fn excuse<'e>(&mut self, endpoints: impl IntoIterator<Item = &'e Endpoint>) {
        let ids = endpoints
            .into_iter()
            .filter_map(|endpoint| self.ids.get(&names::plain(&endpoint.name)));
        self.gaps.nodes.extend(ids.copied());
    }

    /// Enters `node` with the arguments of `target`. A wrong number of them is reported.
    pub fn entry(&mut self, node: NodeId, target: &Endpoint) -> Entry {
        let mut entry = Entry {
            node,
            span: target.name.span(),
            args: Vec::new(),
            resume: None,
        };
        let Some(args) = self.arguments(target.group.as_ref()) else {
            return entry;
        };
        let Node { name, params, .. } = &self.nodes[node];
        let required = params
            .iter()
            .take_while(|param| param.default.is_none())
            .count();
        if !(required..=params.len()).contains(&args.len()) {
            let names: Vec<_> = params.iter().map(|param| param.name.to_string()).collect();
            let (takes, help) = match params.len() {
                0 => (
                    "no arguments".to_owned(),
                    format!("write just `{name}`, or declare parameters: `{name}(value: Type)`"),
                ),
                all if all == required => (
                    count(all, "argument"),
                    format!("write `{name}({})`", names.join(", ")),
                ),
                all => (
                    format!("{required} to {all} arguments"),
                    format!(
                        "write `{name}({})`; those with a default may be left out",
                        names.join(", ")
                    ),
                ),
            };
            let given = if args.len() == 1 {
                "1 is".to_owned()
            } else {
                format!("{} are", args.len())
            };
            let span = target.group.as_ref().map_or(entry.span, Group::span);
            self.errors.report(
                span,
                format_args!("`{name}` takes {takes}, but {given} given"),
                help,
            );
        }
        entry.args = args;
        entry
    }

    pub fn halt(&mut self, target: &Endpoint) -> Halt {
        let span = target.name.span();
        let item = &self.header.name;
        if let Some(port) = &target.port {
            self.errors.report(
                port.span(),
                "`halt` has no ports",
                "write `halt`, or `halt(value)` with an exit type",
            );
            return Halt { span, value: None };
        }
        let Some(mut values) = self.arguments(target.group.as_ref()) else {
            return Halt { span, value: None };
        };
        let at = target.group.as_ref().map_or(span, Group::span);
        match (&self.header.exit, values.len()) {
            (None, 0) | (Some(_), 1) => {}
            (None, _) => self.errors.report(
                at,
                format_args!("`halt` takes no value, because `{item}` has no exit type"),
                format_args!("write just `halt`, or declare the type: `{item}(..) -> Outcome`"),
            ),
            (Some(_), _) => self.errors.report(
                at,
                format_args!("`halt` needs one value, because `{item}` has an exit type"),
                "write `halt(value)`, with the exit to finish with",
            ),
        }
        Halt {
            span,
            value: values.pop(),
        }
    }

    fn arguments(&mut self, group: Option<&Group>) -> Option<Vec<Code>> {
        match group {
            Some(group) => self.errors.keep(Cursor::inside(group).comma_separated()),
            None => Some(Vec::new()),
        }
    }

    /// Reports a port or parentheses on an endpoint that takes neither.
    pub fn require_bare(&mut self, endpoint: &Endpoint, help: &str) {
        let name = &endpoint.name;
        if let Some(port) = &endpoint.port {
            self.errors.report(
                port.span(),
                format_args!("`{name}` takes no port here"),
                help,
            );
        } else if let Some(group) = &endpoint.group {
            self.errors.report(
                group.span(),
                format_args!("`{name}` takes no parentheses here"),
                help,
            );
        }
    }
}
