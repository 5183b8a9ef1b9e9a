//! Names that would hide the context, parameter lists, and attributes that do not fit their node.

use crate::diagnostic::Diagnostics;
use crate::ir::{Body, Hook, Item, Node, NodeKind};
use crate::names::plain;
use crate::resolve::Gaps;
use proc_macro2::Ident;
use std::collections::HashMap;

pub fn check(item: &Item, gaps: &Gaps, errors: &mut Diagnostics) {
    let context = plain(&item.header.context);
    let mut check_name = |what: &str, name: &Ident| {
        if plain(name) == context {
            errors.report(
                name.span(),
                format_args!("the {what} `{context}` is named like the context"),
                "rename one of them: both are in scope in the same code",
            );
            errors.note(
                item.header.context.span(),
                format_args!("the context `{context}` is declared here"),
            );
        }
    };
    for node in &item.nodes {
        check_name("node", &node.name);
        for param in &node.params {
            check_name("parameter", &param.name);
        }
    }
    for hook in item
        .nodes
        .iter()
        .flat_map(hooks_with_arguments)
        .chain(&item.update)
    {
        hook.argument
            .iter()
            .for_each(|name| check_name("argument", name));
    }
    if let Body::Machine(machine) = &item.body
        && let Some(on_change) = &machine.on_change
    {
        let (from, to) = (&on_change.from, &on_change.to);
        check_name("argument", from);
        check_name("argument", to);
        if from == to && from != "_" {
            errors.duplicate(
                format_args!("argument `{to}`"),
                from.span(),
                to.span(),
                "write `on_change(from, to)`",
            );
        }
    }
    for (id, node) in item.nodes.iter().enumerate() {
        check_params(node, errors);
        if !gaps.nodes.contains(&id) {
            check_keep(item, node, errors);
        }
    }
}

fn hooks_with_arguments(node: &Node) -> impl Iterator<Item = &Hook> {
    let hooks = match &node.kind {
        NodeKind::Typed { hooks, .. } | NodeKind::Inline { hooks, .. } => Some(hooks),
        _ => None,
    };
    hooks
        .into_iter()
        .flat_map(|hooks| hooks.update.iter().chain(&hooks.exit))
}

fn check_params(node: &Node, errors: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for param in &node.params {
        if let Some(first) = seen.insert(plain(&param.name), param.name.span()) {
            errors.duplicate(
                format_args!("parameter `{}`", param.name),
                first,
                param.name.span(),
                "rename one of them",
            );
        }
    }
    let mut optional = node
        .params
        .iter()
        .skip_while(|param| param.default.is_none());
    if let Some(late) = optional.find(|param| param.default.is_none()) {
        let problem = format!(
            "the parameter `{}` has no default, but follows one that has",
            late.name
        );
        errors.report(
            late.name.span(),
            problem,
            "put the parameters with defaults last, or give this one a default",
        );
    }
}

fn check_keep(item: &Item, node: &Node, errors: &mut Diagnostics) {
    let Some(keep) = node.keep else { return };
    let name = &node.name;
    if let Body::Graph(_) = item.body {
        errors.report(
            keep,
            "`#[keep]` belongs in a `machine`, and this is a `graph`",
            "keep what should outlive the state in a `var`",
        );
    } else if node.is_block() {
        errors.report(
            keep,
            format_args!("the block `{name}` cannot be kept"),
            format_args!(
                "remove `#[keep]`, and return to the state that it was in with `-> {name}.resume`"
            ),
        );
    } else if let Some(param) = node.params.first() {
        let help = "a kept value is not built again, so it could not use new arguments; remove the parameters or `#[keep]`";
        errors.report(
            param.name.span(),
            format_args!("the kept state `{name}` cannot have parameters"),
            help,
        );
    } else if !matches!(node.kind, NodeKind::Typed { .. }) {
        errors.report(
            keep,
            format_args!("`{name}` has no value to keep"),
            format_args!("remove `#[keep]`, or write `state {name} = value;`"),
        );
    }
}
