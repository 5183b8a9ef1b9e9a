//! The statements of a `machine`.

use super::ports;
use super::scope::{End, Scope};
use crate::diagnostic::error;
use crate::ir::{self, Destination, Entry, NodeId, NodeKind, Origin, Rule};
use crate::names::{self, STATE_PORTS};
use crate::syntax::{self, Edge, Endpoint, Port};
use std::collections::HashMap;
use syn::Result;

impl Scope<'_> {
    pub(super) fn rule(&mut self, edge: Edge) -> Option<Rule> {
        let from = self.origin(&edge);
        let to = match &edge.targets {
            None => Some(None),
            Some(targets) => self.destination(targets).map(Some),
        };
        let fits = from
            .as_ref()
            .is_some_and(|from| self.errors.keep(triggers_fit(&edge, from)).is_some());
        let (Some(from), Some(to), true) = (from, to, fits) else {
            self.leave_out(&edge);
            return None;
        };
        Some(Rule {
            docs: edge.docs,
            span: edge.source.name.span(),
            from,
            to,
            on: edge.on.map(|clause| clause.value),
            after: edge.after.map(|clause| clause.value),
            guard: edge.guard.map(|clause| clause.value),
            block: edge.block,
            written_in: None,
            tests: Vec::new(),
            is_sustained: false,
            defer: None,
        })
    }

    fn origin(&mut self, edge: &Edge) -> Option<Origin> {
        let source = &edge.source;
        let word = source.name.to_string();
        if let Some(except) = edge.except.as_ref().filter(|_| word != "_") {
            self.errors.report(
                except.keyword,
                "`except` can only follow `_`",
                "write `_ except a | b`, or list the states that you mean: `c | d`",
            );
            return None;
        }
        if !edge.alternatives.is_empty() {
            return self
                .states(std::iter::once(source).chain(&edge.alternatives))
                .map(Origin::States);
        }
        if word == "start" && !self.doubtful.contains("start") {
            self.require_bare(source, "write `start -> first;`");
            return Some(Origin::Start);
        }
        if word == "_" {
            self.require_bare(source, "an exit belongs to one state: write `state.Exit`");
            let except = self.states(edge.except.iter().flat_map(|except| &except.value))?;
            return source.port.is_none().then_some(Origin::Any { except });
        }
        let node = self.node(&source.name, End::Source)?;
        if matches!(self.nodes[node].kind, NodeKind::Choice) {
            self.require_bare(
                source,
                "a choice's rules are `choice -> to if guard;`, and see its parameters by name",
            );
            return Some(Origin::Choice(node));
        }
        let Some(port) = &source.port else {
            self.require_bare(
                source,
                "read a state's parameters as its fields: `state.name`",
            );
            return Some(Origin::States(vec![node]));
        };
        let exit = exit(&self.nodes[node], source, port);
        self.errors.keep(exit).map(|exit| Origin::Exit(node, exit))
    }

    /// The states of `a | b`.
    fn states<'e>(&mut self, listed: impl Iterator<Item = &'e Endpoint>) -> Option<Vec<NodeId>> {
        let mut seen = HashMap::new();
        let mut states = Vec::new();
        let mut is_whole = true;
        for endpoint in listed {
            let (name, span) = (&endpoint.name, endpoint.name.span());
            let Some(node) = self.node(name, End::Source) else {
                is_whole = false;
                continue;
            };
            if endpoint.port.is_some() || endpoint.group.is_some() {
                self.require_bare(
                    endpoint,
                    "`|` joins whole states; give each exit a rule of its own, or use `state._`",
                );
                return None;
            }
            if !self.nodes[node].is_state() {
                self.errors.report(
                    span,
                    format_args!("`{name}` is a choice, and only states can be listed here"),
                    "a choice is never current: give it rules of its own",
                );
                is_whole = false;
            } else if let Some(first) = seen.insert(node, span) {
                self.errors.duplicate(
                    format_args!("`{name}` in this list"),
                    first,
                    span,
                    "remove one of them",
                );
            } else {
                states.push(node);
            }
        }
        is_whole.then_some(states)
    }

    fn destination(&mut self, targets: &syntax::Clause<Vec<Endpoint>>) -> Option<Destination> {
        match &targets.value[..] {
            [] => {
                let help = "write `-> state` or `-> halt`; to stay in the state, leave the arrow out: `state on Pattern do { .. };`";
                self.errors
                    .report(targets.keyword, "this rule has `->` but no target", help);
                self.gaps.any_target = true;
                None
            }
            [target] if target.name == "halt" && !self.doubtful.contains("halt") => {
                Some(Destination::Halt(self.halt(target)))
            }
            [target] => self.entered(target).map(Destination::Node),
            [_, second, ..] => {
                let help = "a machine is in one state at a time; to run several nodes at once, nest a `graph`";
                self.errors
                    .report(second.name.span(), "a rule has only one target", help);
                None
            }
        }
    }

    fn entered(&mut self, target: &Endpoint) -> Option<Entry> {
        let node = self.node(&target.name, End::Target)?;
        if let Some(port) = &target.port {
            let name = &target.name;
            let help =
                format!("write `-> {name}`; a rule from a state to itself leaves and re-enters it");
            self.errors
                .report(port.span(), "the target of a rule has no ports", help);
            return None;
        }
        Some(self.entry(node, target))
    }

    pub(super) fn jumps(&mut self, jumps: Vec<syntax::Jump>) -> Vec<ir::Jump> {
        let mut seen = HashMap::new();
        let mut resolved = Vec::new();
        for syntax::Jump {
            docs,
            keyword,
            target,
        } in jumps
        {
            let word = names::plain(&keyword);
            let to = self.entered(&target);
            if to.is_none() || seen.contains_key(&word) {
                self.excuse([&target]);
            }
            if let Some(&first) = seen.get(&word) {
                self.errors.duplicate(
                    format_args!("jump keyword `{word}`"),
                    first,
                    keyword.span(),
                    "rename or remove one of them",
                );
                continue;
            }
            seen.insert(word, keyword.span());
            // The stub of a broken machine keeps the keyword, and never reads where it leads.
            let to = to.unwrap_or(Entry {
                node: NodeId::MAX,
                span: keyword.span(),
                args: Vec::new(),
                resume: None,
            });
            resolved.push(ir::Jump { docs, keyword, to });
        }
        resolved
    }
}

fn exit(node: &ir::Node, source: &Endpoint, port: &Port) -> Result<ir::OwnPort> {
    let name = &node.name;
    let port = match port {
        Port::Name(port) => port,
        Port::Index(_, span) => {
            let help = format!("name the exit, as in `{name}.Done`");
            return Err(error(
                *span,
                "a port index belongs in a `graph`, and this is a `machine`",
                help,
            ));
        }
    };
    let word = names::plain(port);
    if STATE_PORTS.contains(&&*word) {
        let help = match &*word {
            "on_activate" => format!("give `{name}` an `enter {{ .. }}` hook"),
            "subgraph" => format!("nest what should run meanwhile: `state {name} = Inner::new();`"),
            _ => format!("give `{name}` an `exit(reason) {{ .. }}` hook"),
        };
        return Err(error(
            port.span(),
            format_args!(
                "a rule can only follow an exit, and `{word}` is a port for a graph's wires"
            ),
            help,
        ));
    }
    if !ports::has_own_ports(node) {
        let help = format!(
            "leave it by `on`, `after` or `if`, or let it finish: `state {name} -> Exit {{ check {{ .. }} }}`"
        );
        return Err(error(
            port.span(),
            format_args!("`{name}` has no exits, so `{name}.{port}` never happens"),
            help,
        ));
    }
    ports::own_port(source, port)
}

/// Checks that the rule has the clauses that its origin needs, and no others.
fn triggers_fit(edge: &Edge, from: &Origin) -> Result<()> {
    let (name, span) = (&edge.source.name, edge.source.name.span());
    let on = edge.on.as_ref().map(|clause| ("on", clause.keyword));
    let timed_or_sent = on.or(edge.after.as_ref().map(|clause| ("after", clause.keyword)));
    let immediate = match from {
        Origin::Start => Some((
            "a `start` rule",
            "it is tried once, when the machine starts",
        )),
        Origin::Choice(_) => Some(("a choice's rule", "it is tried on arrival")),
        Origin::Exit(..) => Some(("a rule for an exit", "it is tried when the state finishes")),
        Origin::States(_) | Origin::Any { .. } => None,
    };
    match (immediate, timed_or_sent) {
        (Some((rule, why)), Some((word, keyword))) => Err(error(
            keyword,
            format_args!("{rule} cannot have `{word}`"),
            format_args!("{why}, so only `if` can be added"),
        )),
        (Some((rule, _)), None) if edge.targets.is_none() => Err(error(
            span,
            format_args!("{rule} needs a target"),
            "add `-> state` or `-> halt`",
        )),
        (None, _) if edge.targets.is_none() && on.is_none() => Err(error(
            span,
            "a rule without `->` needs `on`",
            "add `-> state`, or put code that runs on each update in an `update { .. }` hook",
        )),
        (None, None) if edge.guard.is_none() => {
            let exit = if name == "_" {
                "state".to_owned()
            } else {
                name.to_string()
            };
            Err(error(
                span,
                format_args!("this rule from `{name}` has no trigger"),
                format_args!(
                    "add `on Pattern`, `after 1s` or `if guard`, or follow an exit: `{exit}.Done -> ..`"
                ),
            ))
        }
        _ => Ok(()),
    }
}
