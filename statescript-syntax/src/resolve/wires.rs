//! The statements of a `graph`.

use super::ports::{self, Inlet};
use super::scope::{End, Scope};
use crate::configure::Placed;
use crate::ir::{Code, OnChange, Source, Target, Wire};
use crate::tree::{Clause, Edge, Endpoint, Jump};

impl Scope<'_> {
    pub(super) fn wire(&mut self, placed: Placed<Edge>) -> Option<Wire> {
        let Placed {
            docs,
            written_in,
            statement: edge,
        } = placed;
        if let Some(outer) = written_in {
            if self.declared[outer]
                .is_some_and(|outer| self.doubtful.insert(self.names[outer].clone()))
            {
                let problem = "a wire cannot be written inside a state";
                self.errors.report(
                    edge.source.name.span(),
                    problem,
                    "move it out of the braces",
                );
            }
            self.leave_out(&edge);
            self.gaps.any_target = true;
            return None;
        }
        if let Some((span, problem, help)) = machine_form(&edge) {
            self.errors.report(
                span,
                format_args!("{problem} belongs in a `machine`, and this is a `graph`"),
                help,
            );
            self.leave_out(&edge);
            return None;
        }
        let Some(written) = &edge.targets else {
            self.errors.report(
                edge.source.name.span(),
                "this wire has no `->`",
                "to run only a block, write `node.port -> do { .. };`",
            );
            self.leave_out(&edge);
            return None;
        };
        let source = self.source(&edge.source);
        let targets: Vec<_> = written
            .value
            .iter()
            .filter_map(|target| self.target(target))
            .collect();
        if source.is_none() {
            self.leave_out(&edge);
        }
        Some(Wire {
            docs,
            span: edge.source.name.span(),
            source: source?,
            targets,
            block: edge.block.map(|clause| clause.value),
        })
    }

    fn source(&mut self, source: &Endpoint) -> Option<Source> {
        if source.name == "start" && !self.doubtful.contains("start") {
            self.require_bare(source, "write `start -> first;`");
            return Some(Source::Start);
        }
        let node = self.node(&source.name, End::Source)?;
        let outlet = self.errors.keep(ports::outlet(&self.nodes[node], source))?;
        Some(Source::Node(node, outlet))
    }

    fn target(&mut self, target: &Endpoint) -> Option<Target> {
        if target.name == "halt" && !self.doubtful.contains("halt") {
            return Some(Target::Halt(self.halt(target)));
        }
        let node = self.node(&target.name, End::Target)?;
        let Some(inlet) = self.errors.keep(ports::inlet(&self.nodes[node], target)) else {
            self.gaps.nodes.insert(node);
            return None;
        };
        Some(match inlet {
            Inlet::Enter => Target::Enter(self.entry(node, target)),
            Inlet::Restart => Target::Restart(self.entry(node, target)),
            Inlet::Abort => Target::Abort(node, target.name.span()),
        })
    }

    pub(super) fn complete(&mut self, complete: Option<Clause<Code>>) -> Option<Code> {
        let name = &self.header.name;
        match (&self.header.exit, &complete) {
            (Some(_), None) if !self.unread.contains("complete") => self.errors.report(
                name.span(),
                format_args!("`{name}` has an exit type but no `complete`"),
                "add `complete value;`, the exit to finish with when the last node ends",
            ),
            (None, Some(complete)) => self.errors.report(
                complete.keyword,
                format_args!("`complete` gives an exit, but `{name}` has no exit type"),
                format_args!("remove it, or declare the type: `graph {name}(..) -> Outcome`"),
            ),
            _ => {}
        }
        complete.map(|clause| clause.value)
    }

    pub(super) fn reject_machine_statements(
        &mut self,
        jumps: &[Placed<Jump>],
        on_change: Option<&Clause<OnChange>>,
    ) {
        for Placed {
            statement: jump, ..
        } in jumps
        {
            let help = "enter a node from outside with `listen name = Pattern;` and `send`";
            self.errors.report(
                jump.keyword.span(),
                "a `jump` belongs in a `machine`, and this is a `graph`",
                help,
            );
            self.excuse([&jump.target]);
        }
        if let Some(on_change) = on_change {
            let help = "wire a state's `on_activate` or `on_deactivate` port instead";
            self.errors.report(
                on_change.keyword,
                "`on_change` belongs in a `machine`, and this is a `graph`",
                help,
            );
        }
    }
}

/// The first part of `edge` that only a rule may have: where, what, and what to write instead.
fn machine_form(edge: &Edge) -> Option<(proc_macro2::Span, &'static str, &'static str)> {
    const ONE_SOURCE: &str = "write one wire for each source";
    if let Some(defer) = edge.defer {
        Some((
            defer,
            "`defer`",
            "keep the input in a `var`, from a `listen`'s block",
        ))
    } else if let Some(ampersand) = edge.ampersand {
        Some((
            ampersand,
            "`&` between targets",
            "separate a wire's targets with `,`",
        ))
    } else if edge.source.name == "_" {
        Some((edge.source.name.span(), "`_` as a source", ONE_SOURCE))
    } else if let Some(alternative) = edge.alternatives.first() {
        Some((alternative.name.span(), "a list of sources", ONE_SOURCE))
    } else if let Some(except) = &edge.except {
        Some((except.keyword, "`except`", ONE_SOURCE))
    } else if let Some(on) = &edge.on {
        Some((
            on.keyword,
            "`on`",
            "declare `listen name = Pattern;` and wire `name.Heard`",
        ))
    } else if let Some(after) = &edge.after {
        Some((
            after.keyword,
            "`after`",
            "declare `state wait = Timer::secs(1);` and wire `wait.Done`",
        ))
    } else if let Some(limit) = &edge.limit {
        Some((
            limit.keyword,
            "`for`",
            "declare `state wait = Timer::secs(1);` and wire `wait.Done` to the target's `abort`",
        ))
    } else if let Some(tests) = &edge.tests {
        Some((
            tests.keyword,
            "`in`",
            "to wait for several wires, lead each into a `join name;`",
        ))
    } else if let Some(sustained) = &edge.sustained {
        Some((
            sustained.keyword,
            "`while`",
            "declare `watch name = test;` and wire `name.true`",
        ))
    } else {
        let guard = edge.guard.as_ref()?;
        Some((
            guard.keyword,
            "an `if` guard",
            "lead to `condition name = test;` and wire `name.true`",
        ))
    }
}
