//! Patterns on exits: they cannot fail, and in a graph only one of them takes the payload.

use crate::diagnostic::Diagnostics;
use crate::ir::{Graph, Item, Machine, Origin, Outlet, OwnPort, Source};
use crate::names::plain;
use crate::syntax::Cursor;
use proc_macro2::{Group, Span, TokenTree};
use std::collections::HashMap;

pub fn check_wires(item: &Item, graph: &Graph, errors: &mut Diagnostics) {
    let mut bound = HashMap::new();
    for wire in &graph.wires {
        let Source::Node(node, Outlet::Own(OwnPort::Named(exit, Some(pattern)))) = &wire.source
        else {
            continue;
        };
        let survey = Survey::of(pattern);
        survey.require_irrefutable(
            "bind the value, and lead to a `condition` that tests it",
            errors,
        );
        if survey.binds
            && let Some(first) = bound.insert((*node, plain(exit)), pattern.span())
        {
            let port = format!("{}.{exit}", item.nodes[*node].name);
            let help = format!(
                "it is moved, so list its users in one statement: `{port}(value) -> first(value), second;`"
            );
            errors.report(
                pattern.span(),
                format_args!("the payload of `{port}` is bound in two statements"),
                help,
            );
            errors.note(first, "it is first bound here");
        }
    }
}

pub fn check_rules(machine: &Machine, errors: &mut Diagnostics) {
    for rule in &machine.rules {
        if let Origin::Exit(_, OwnPort::Named(_, Some(pattern))) = &rule.from {
            Survey::of(pattern).require_irrefutable(
                "bind the value and test it in a guard: `state.Exit(n) -> next if n == 0;`",
                errors,
            );
        }
    }
}

/// What a pattern's tokens give away. rustc finds the refutable patterns that they do not.
#[derive(Default)]
struct Survey {
    binds: bool,
    first_test: Option<Span>,
}

impl Survey {
    fn of(pattern: &Group) -> Self {
        let mut survey = Self::default();
        let mut pending = vec![Cursor::inside(pattern)];
        while let Some(mut input) = pending.pop() {
            while let Some(token) = input.advance() {
                let is_field_or_path = input.is_punct(0, ":");
                match token {
                    TokenTree::Group(group) => pending.push(Cursor::inside(&group)),
                    TokenTree::Punct(_) => {}
                    _ if is_field_or_path => {}
                    TokenTree::Literal(literal) => {
                        survey.first_test = survey.first_test.or(Some(literal.span()))
                    }
                    TokenTree::Ident(word) => match &*word.to_string() {
                        "true" | "false" | "Some" | "None" => {
                            survey.first_test = survey.first_test.or(Some(word.span()))
                        }
                        "_" => {}
                        name => survey.binds |= !name.starts_with(char::is_uppercase),
                    },
                }
            }
        }
        survey
    }

    fn require_irrefutable(&self, help: &str, errors: &mut Diagnostics) {
        if let Some(span) = self.first_test {
            errors.report(span, "an exit's pattern must match every payload", help);
        }
    }
}
