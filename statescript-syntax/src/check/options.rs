//! Options that do not fit the item, or each other.

use crate::diagnostic::{Diagnostics, error_over};
use crate::ir::{Body, Code, Item};
use crate::names;
use syn::spanned::Spanned;

pub fn check(item: &Item, errors: &mut Diagnostics) {
    let options = &item.header.options;
    if let Some(name) = &options.state_enum {
        let (text, item_name) = (names::plain(name), names::plain(&item.header.name));
        if names::is_declared_by(&item_name, name) {
            let problem =
                format!("`{text}` is already the name of a type that `{item_name}` declares");
            errors.report(
                name.span(),
                problem,
                "choose another name for the state enum",
            );
        }
    }
    if let Body::Graph(_) = item.body {
        let machine_only = [
            (
                "check_first",
                options.check_first,
                "remove it: a graph has no rules to try first",
            ),
            (
                "update_on_transition",
                options.update_on_transition,
                "remove it: a graph has no transitions",
            ),
            (
                "settle",
                options.settle,
                "remove it: a graph's messages always run to their end within the call",
            ),
            (
                "held",
                options.held.as_ref().map(Spanned::span),
                "remove it: only a machine's `defer` rules hold inputs",
            ),
            (
                "timed",
                options.timed,
                "remove it; a state of a graph gets its own clock with `#[state(timed)]`",
            ),
            (
                "replicated",
                options.replicated,
                "remove it, and replicate a machine that has this graph as a state",
            ),
        ];
        for (option, span, help) in machine_only {
            if let Some(span) = span {
                errors.report(
                    span,
                    format_args!(
                        "the option `{option}` belongs on a `machine`, and this is a `graph`"
                    ),
                    help,
                );
            }
        }
        return;
    }
    if let Some(held) = &options.held {
        require_room(held, errors);
    }
    if let (Some(span), None) = (options.update_on_transition, options.check_first) {
        errors.report(
            span,
            "`update_on_transition` needs `check_first`",
            "write `#[graph(check_first, update_on_transition)]`",
        );
    }
    if options.replicated.is_some() {
        for state in item.nodes.iter().filter(|node| node.is_state()) {
            for param in state.params.iter().filter(|param| param.default.is_none()) {
                let name = &param.name;
                errors.report(
                    name.span(),
                    format_args!("the parameter `{name}` of `{}` needs a default, because the machine is replicated", state.name),
                    format_args!("a replica carries no arguments, so write `{name}: Type = value` for clients to use"),
                );
            }
        }
    }
}

/// Only a literal can be judged here. rustc works out any other constant.
fn require_room(size: &Code, errors: &mut Diagnostics) {
    let is_positive = match syn::parse2(size.clone()) {
        Ok(syn::Lit::Int(number)) => number
            .base10_parse::<usize>()
            .is_ok_and(|number| number > 0),
        Ok(_) => false,
        Err(_) => return,
    };
    if !is_positive {
        errors.push(error_over(
            size,
            "`held` needs a whole number that is 1 or more",
            "write the most inputs that may wait at once: `held = 8`",
        ));
    }
}
