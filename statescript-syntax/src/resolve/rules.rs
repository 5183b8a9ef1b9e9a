//! A machine's rules, and where they come from.

use super::scope::{End, Scope};
use super::{ports, triggers};
use crate::configure::Placed;
use crate::diagnostic::{Result, error};
use crate::ir::{self, ActiveTest, Defer, NodeId, NodeKind, Origin, Rule};
use crate::names::{self, STATE_PORTS};
use crate::tree::{self, Edge, Endpoint, Port};
use std::collections::HashMap;

impl Scope<'_> {
    pub(super) fn rule(&mut self, placed: Placed<Edge>) -> Option<Rule> {
        let Placed {
            docs,
            written_in,
            statement: edge,
        } = placed;
        let Some(written_in) = self.home(&edge, written_in) else {
            self.leave_out(&edge);
            return None;
        };
        let from = self.origin(&edge);
        let tests = self.tests(edge.tests.as_ref().map_or(&[], |tests| &tests.value));
        let to = match &edge.targets {
            None => Some(None),
            Some(targets) => self.destination(&edge, targets).map(Some),
        };
        let fits = from
            .as_ref()
            .is_some_and(|from| self.errors.keep(triggers::fit(&edge, from)).is_some());
        let (Some(from), Some(to), Some(tests), true) = (from, to, tests, fits) else {
            self.leave_out(&edge);
            return None;
        };
        Some(Rule {
            docs,
            span: edge.defer.unwrap_or(edge.source.name.span()),
            from,
            to,
            on: edge.on.map(|clause| clause.value),
            after: edge.after.map(|clause| clause.value),
            is_sustained: edge.sustained.is_some(),
            guard: edge.guard.or(edge.sustained).map(|clause| clause.value),
            block: edge.block.map(|clause| clause.value),
            written_in,
            tests,
            defer: edge.defer.map(|_| Defer {
                limit: edge.limit.map(|clause| clause.value),
            }),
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
            if self.nodes[node].is_choice() {
                let name = &source.name;
                self.errors.report(
                    name.span(),
                    format_args!("a rule from `{name}` must name an exit"),
                    format_args!("name one of its type, as in `{name}.Ok(value)`, or write `{name}._` for all others"),
                );
                return None;
            }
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

    fn tests(&mut self, tests: &[tree::Test]) -> Option<Vec<ActiveTest>> {
        let resolved = tests.iter().map(|test| {
            let name = &test.state.name;
            let state = self.node(name, End::Target)?;
            self.require_bare(&test.state, "`in` asks whether a state is active: write its name alone, and put any other test after `if`");
            if !self.nodes[state].is_state() {
                let problem = format!("`{name}` is a choice, which is never active");
                self.errors.report(name.span(), problem, "name a state after `in`");
                return None;
            }
            Some(ActiveTest { state, is_negated: test.is_negated, span: name.span() })
        });
        resolved.collect::<Vec<_>>().into_iter().collect()
    }

    /// The block that `edge` is written in. There is none if the rule cannot stand there.
    fn home(&mut self, edge: &Edge, written_in: Option<usize>) -> Option<Option<NodeId>> {
        let Some(declaration) = written_in else {
            return Some(None);
        };
        let outer = self.declared[declaration]?;
        let (node, word) = (&self.nodes[outer], &edge.source.name);
        if word != "start" && word != "_" {
            return Some(if node.is_block() {
                Some(outer)
            } else {
                node.parent
            });
        }
        let name = &node.name;
        let (problem, help) = if !node.is_block() {
            (
                format!("`{word}` is written in `{name}`, which holds no states"),
                "declare states inside the braces, or move the rule out of them".to_owned(),
            )
        } else if !node.is_parallel {
            return Some(Some(outer));
        } else if word == "start" {
            (
                format!("`start` cannot be written among the regions of `{name}`"),
                "every region of a `#[parallel]` block is active: give each its own `start`, or remove `#[parallel]`".to_owned(),
            )
        } else {
            (
                format!("`_` cannot be written among the regions of `{name}`"),
                format!(
                    "every region is active: write `{name} -> ..` to leave them all, or move the rule into one region"
                ),
            )
        };
        if !self.doubtful.contains(&self.names[outer]) {
            self.errors.report(word.span(), problem, help);
        }
        None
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
    if node.is_block() {
        return Err(error(
            port.span(),
            format_args!("the block `{name}` has no exits, so `{name}.{port}` never happens"),
            format_args!(
                "lead out from a state inside it, by that state's name alone, or write `{name} -> next in state;`"
            ),
        ));
    }
    if STATE_PORTS.contains(&&*word) && node.is_state() {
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
