//! The port errors that the macro leaves to rustc, for the states whose types a scan knows.
//!
//! These are the runtime's own checks, which fail a `const` by panicking.

use crate::types::{StateType, Types};
use proc_macro2::{Delimiter, Span};
use statescript::__private::{Checked, PortUse, Role};
use statescript_syntax::diagnostic::Diagnostic;
use statescript_syntax::ir::{Body, Item, NodeId, Origin, Outlet, OwnPort, Source, Target};
use statescript_syntax::names::plain;
use statescript_syntax::resolve::Gaps;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// A port of a state's own type in a wire or a rule.
pub struct Use<'a> {
    pub port: &'a OwnPort,
    /// Whether the exit always leads somewhere through it.
    is_unguarded: bool,
}

/// The uses of each node's own ports, in written order.
pub fn uses(item: &Item) -> Vec<Vec<Use<'_>>> {
    let mut uses: Vec<_> = item.nodes.iter().map(|_| Vec::new()).collect();
    let mut add = |node: NodeId, port, is_unguarded| uses[node].push(Use { port, is_unguarded });
    match &item.body {
        Body::Graph(graph) => graph.wires.iter().for_each(|wire| {
            if let Source::Node(node, Outlet::Own(port)) = &wire.source {
                add(*node, port, true);
            }
        }),
        Body::Machine(machine) => machine.rules.iter().for_each(|rule| {
            if let Origin::Exit(node, port) = &rule.from {
                add(*node, port, !rule.is_guarded());
            }
        }),
    }
    uses
}

pub fn errors(item: &Item, gaps: &Gaps, types: Types) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for ((id, node), uses) in item.nodes.iter().enumerate().zip(uses(item)) {
        let Some(ty) = types.of_node(node).filter(|ty| !ty.is_doubtful) else {
            continue;
        };
        let checked = checked(item, id, &ty);
        if node.pool.is_some() {
            errors.extend(failure(node.name.span(), || checked.can_be_pooled()));
        }
        for Use { port, .. } in &uses {
            let (span, used) = port_use(port);
            errors.extend(match (port, used) {
                (OwnPort::Named(_, Some(pattern)), PortUse::Name(name))
                    if pattern.delimiter() == Delimiter::Parenthesis =>
                {
                    failure(span, || checked.has_tuple_exit(name, &ty.payloads))
                }
                (OwnPort::Named(_, Some(_)), _) => failure(span, || checked.has_port(used, true)),
                _ => failure(span, || checked.has_port(used, false)),
            });
        }
        errors.extend(repeated_wires(item, id, &checked));
        let all: Vec<_> = uses.iter().map(|it| port_use(it.port).1).collect();
        let covered = uses.iter().filter(|it| it.is_unguarded);
        let covered: Vec<_> = covered.map(|it| port_use(it.port).1).collect();
        let has_catch_all = covered.iter().any(|it| matches!(it, PortUse::OtherExits));
        if !has_catch_all && !gaps.any_target && !gaps.nodes.contains(&id) {
            errors.extend(failure(node.name.span(), || {
                checked.covers_exits(&covered, &all)
            }));
        }
    }
    errors
}

/// A port that is wired by its name and by its index must not lead to one input twice.
fn repeated_wires(item: &Item, node: NodeId, checked: &Checked) -> Vec<Diagnostic> {
    let Body::Graph(graph) = &item.body else {
        return Vec::new();
    };
    let (mut earlier, mut errors) = (Vec::<(&OwnPort, String)>::new(), Vec::new());
    let is_index = |port: &OwnPort| matches!(port, OwnPort::Index(..));
    for wire in &graph.wires {
        let port = match &wire.source {
            Source::Node(from, Outlet::Own(port))
                if *from == node && !matches!(port, OwnPort::OtherExits(_)) =>
            {
                port
            }
            _ => continue,
        };
        for input in wire
            .targets
            .iter()
            .filter_map(|target| input_name(item, target))
        {
            let (span, used) = port_use(port);
            for (first, _) in earlier
                .iter()
                .filter(|it| it.1 == input && is_index(it.0) != is_index(port))
            {
                errors.extend(failure(span, || {
                    checked.are_distinct(port_use(first).1, used, &input)
                }));
            }
            earlier.push((port, input));
        }
    }
    errors
}

/// None for a target that may be reached twice, since its arguments can differ.
fn input_name(item: &Item, target: &Target) -> Option<String> {
    let (node, inlet) = match target {
        Target::Enter(it) if it.args.is_empty() || item.nodes[it.node].is_state() => (it.node, ""),
        Target::Restart(it) => (it.node, ".restart"),
        Target::Abort(node, _) => (*node, ".abort"),
        Target::Enter(_) | Target::Halt(_) => return None,
    };
    Some(plain(&item.nodes[node].name) + inlet)
}

fn checked(item: &Item, node: NodeId, ty: &StateType) -> Checked {
    Checked {
        name: plain(&item.nodes[node].name).leak(),
        ports: ty.leak_ports(),
        role: match item.body {
            Body::Machine(_) => Role::InMachine,
            Body::Graph(_) if item.nodes[node].is_state() => Role::InGraph,
            Body::Graph(_) => Role::GraphChoice,
        },
    }
}

fn port_use(port: &OwnPort) -> (Span, PortUse) {
    match port {
        OwnPort::Named(name, _) => (name.span(), PortUse::Name(plain(name).leak())),
        OwnPort::Index(index, span) => (*span, PortUse::Index(*index)),
        OwnPort::OtherExits(span) => (*span, PortUse::OtherExits),
    }
}

/// The error that a check panics with, which is then not printed as a panic.
fn failure(span: Span, check: impl FnOnce()) -> Option<Diagnostic> {
    thread_local!(static IS_CHECKING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CHECKING.get() {
                usual(panic);
            }
        }));
    });
    IS_CHECKING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(check));
    IS_CHECKING.set(false);
    let text = result.err()?.downcast::<String>().ok()?;
    let (message, help) = text.split_once("\nhelp: ")?;
    Some(statescript_syntax::diagnostic::error(span, message, help))
}
