//! Sorts the statements that are enabled.

use super::body::{Body, Item, Placed};
use super::cfg::Cfg;
use super::context::Configurer;
use crate::diagnostic::Diagnostics;
use crate::ir::Var;
use crate::tree::{self, Clause, Form, Guess, Statement};
use proc_macro2::Span;

/// There is no item if its own `#[cfg]` is false.
pub fn item(item: tree::Item, cfg: &mut Cfg, errors: &mut Diagnostics) -> Option<Item> {
    let tree::Item {
        kind, mut header, ..
    } = item;
    let mut configurer = Configurer {
        cfg,
        errors,
        kind,
        body: Body::default(),
    };
    let attributes = configurer.enabled(item.attributes)?;
    configurer.header(attributes, &mut header);
    for statement in item
        .contents
        .into_iter()
        .flat_map(|contents| contents.statements)
    {
        configurer.statement(statement, None);
    }
    Some(Item {
        kind,
        header,
        body: configurer.body,
    })
}

impl Configurer<'_, '_> {
    /// `written_in` is the declaration in whose braces it stands.
    pub(super) fn statement(&mut self, statement: Statement, written_in: Option<usize>) {
        let Statement {
            keyword,
            extent,
            form,
            ..
        } = statement;
        let Some(attributes) = self.enabled(statement.attributes) else {
            return;
        };
        let is_broken = statement.unread.is_some();
        self.body
            .unread
            .extend(statement.unread.into_iter().flatten());
        let form = match form {
            Form::Node(node) => return self.node(*node, attributes, written_in, is_broken),
            Form::Unreadable(guess) => {
                self.body.lost_source |= guess == Guess::Anything;
                self.body.lost_target |= guess == Guess::Edge;
                return;
            }
            other => other,
        };
        let docs = self.docs(attributes);
        let Self { body, errors, .. } = self;
        let (word, first, help) = match form {
            Form::Node(_) | Form::Unreadable(_) => return,
            Form::Edge(edge) => {
                return body.edges.push(Placed {
                    docs,
                    written_in,
                    statement: *edge,
                });
            }
            Form::Jump(statement) => {
                body.jumps.push(Placed {
                    docs,
                    written_in,
                    statement,
                });
                ("jump", None, "")
            }
            Form::Var(var) => {
                let word = if var.is_param { "param" } else { "var" };
                body.vars.push(Var { docs, ..*var });
                (word, None, "")
            }
            Form::Input(value) => (
                "input",
                set_once(
                    &mut body.input,
                    Clause {
                        keyword,
                        extent,
                        value: *value,
                    },
                ),
                "join the types in one enum",
            ),
            Form::Complete(value) => (
                "complete",
                set_once(
                    &mut body.complete,
                    Clause {
                        keyword,
                        extent,
                        value,
                    },
                ),
                "remove one of them",
            ),
            Form::Pull(value) => (
                "pull",
                set_once(
                    &mut body.pull,
                    Clause {
                        keyword,
                        extent,
                        value,
                    },
                ),
                "join them: `pull first.or_else(|| second);`",
            ),
            Form::Hook(word, value) => (
                word,
                set_once(
                    &mut body.update,
                    Clause {
                        keyword,
                        extent,
                        value,
                    },
                ),
                "join the two blocks",
            ),
            Form::OnChange(value) => (
                "on_change",
                set_once(
                    &mut body.on_change,
                    Clause {
                        keyword,
                        extent,
                        value,
                    },
                ),
                "join the two blocks",
            ),
        };
        if written_in.is_some() {
            let help = match word {
                "param" | "var" => {
                    "move it out of the braces, or give the state a parameter: `state name(value: Type = default)`"
                }
                _ => "move it out of the braces",
            };
            errors.report(
                keyword,
                format_args!("`{word}` belongs to the whole item, not to a state"),
                help,
            );
        } else if let Some(first) = first {
            errors.duplicate(format_args!("`{word}`"), first, keyword, help);
        }
    }
}

/// Fills `slot`, or gives the place of what is in it already.
fn set_once<T>(slot: &mut Option<Clause<T>>, new: Clause<T>) -> Option<Span> {
    let first = slot.as_ref().map(|first| first.keyword);
    slot.get_or_insert(new);
    first
}
