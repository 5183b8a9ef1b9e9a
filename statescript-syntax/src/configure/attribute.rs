//! Reads attributes, with `cfg` and `cfg_attr` applied.

use super::context::Configurer;
use crate::diagnostic::{Diagnostics, Result, error, error_over, nearest};
use crate::syntax::Cursor;
use crate::tree::Attr;
use proc_macro2::{Delimiter, Span};
use syn::{AttrStyle, Attribute, Meta, token};

impl Attr {
    /// What is inside the parentheses of `#[name(..)]`.
    pub(super) fn arguments(&self, example: &str) -> Result<Cursor> {
        let mut input = Cursor::over(self.content.clone());
        input.open_invisible();
        input.skip(1);
        let Some(arguments) = input.eat_group(Delimiter::Parenthesis) else {
            return Err(input.expected("arguments in parentheses", example));
        };
        input.finish(example)?;
        Ok(Cursor::inside(&arguments))
    }

    /// The span of an attribute that is only a word.
    pub(super) fn flag(&self) -> Result<Span> {
        let mut input = Cursor::over(self.content.clone());
        input.skip(1);
        input.finish(&format!("#[{}]", self.name))?;
        Ok(self.span)
    }

    /// The attribute as it is passed on to rustc.
    pub(super) fn forward(self) -> Result<Attribute> {
        let Ok(meta) = syn::parse2::<Meta>(self.content) else {
            return Err(error(
                self.span,
                "malformed attribute",
                "for example, `#[derive(Clone)]`",
            ));
        };
        Ok(Attribute {
            pound_token: token::Pound(self.brackets.span()),
            style: AttrStyle::Outer,
            bracket_token: token::Bracket(self.brackets.delim_span()),
            meta,
        })
    }

    pub(super) fn is_lint(&self) -> bool {
        matches!(&*self.name, "allow" | "expect" | "warn" | "deny" | "forbid")
    }

    /// Reports an attribute that has no meaning on a statement or a hook.
    pub(super) fn reject(&self, errors: &mut Diagnostics) {
        const KNOWN: [&str; 8] = [
            "tag", "bans", "keep", "peek", "parallel", "pool", "allow", "cfg",
        ];
        let name = &self.name;
        let help = match &**name {
            "tag" | "bans" => "put it on a `state`, `watch` or `listen`".to_owned(),
            "keep" => "put it on a machine's `state name = value;`".to_owned(),
            "parallel" => "put it on a machine's `state name { .. }` that holds states".to_owned(),
            "pool" => "put it on a graph's `state`".to_owned(),
            "peek" => "put it on a `listen`".to_owned(),
            "allow" => "a node takes `#[allow(unreachable)]`; put other lints on the whole graph or machine".to_owned(),
            _ if self.is_lint() || name == "derive" || name == "graph" => "put it on the whole graph or machine".to_owned(),
            _ => {
                let help = match nearest(name, &KNOWN) {
                    Some(index) => format!("did you mean `{}`?", KNOWN[index]),
                    None => "statements take doc comments and `cfg`; nodes also take `tag`, `bans`, `keep`, `peek`, `parallel`, `pool` and `allow(unreachable)`".to_owned(),
                };
                return errors.report(self.span, format_args!("unknown attribute `{name}`"), help);
            }
        };
        errors.report(
            self.span,
            format_args!("`#[{name}]` does not apply here"),
            help,
        );
    }
}

impl Configurer<'_, '_> {
    /// The attributes that apply, or nothing if a `cfg` among them is false.
    pub(super) fn enabled(&mut self, mut pending: Vec<Attr>) -> Option<Vec<Attr>> {
        let mut applying = Vec::new();
        pending.reverse();
        while let Some(attribute) = pending.pop() {
            match &*attribute.name {
                "cfg" => {
                    let holds = self.cfg(&attribute);
                    if self.errors.keep(holds) == Some(false) {
                        return None;
                    }
                }
                "cfg_attr" => {
                    let inner = self.cfg_attr(&attribute);
                    pending.extend(self.errors.keep(inner).into_iter().flatten().rev());
                }
                _ => applying.push(attribute),
            }
        }
        Some(applying)
    }

    /// The doc comments among attributes where no other kind applies.
    pub(super) fn docs(&mut self, attributes: Vec<Attr>) -> Vec<Attribute> {
        let mut docs = Vec::new();
        for attribute in attributes {
            if attribute.name == "doc" {
                docs.extend(self.errors.keep(attribute.forward()));
            } else {
                attribute.reject(self.errors);
            }
        }
        docs
    }

    fn cfg(&mut self, attribute: &Attr) -> Result<bool> {
        match &attribute.arguments("#[cfg(test)]")?.comma_separated()?[..] {
            [predicate] => self.cfg.holds(predicate),
            _ => {
                let help = "write one, and join several with `all(..)` or `any(..)`";
                Err(error_over(
                    &attribute.content,
                    "`cfg` takes one predicate",
                    help,
                ))
            }
        }
    }

    fn cfg_attr(&mut self, attribute: &Attr) -> Result<Vec<Attr>> {
        const EXAMPLE: &str = "#[cfg_attr(test, derive(Debug))]";
        let mut parts = attribute.arguments(EXAMPLE)?.comma_separated()?.into_iter();
        let Some(predicate) = parts.next() else {
            let help = format!("for example, `{EXAMPLE}`");
            return Err(error(attribute.span, "`cfg_attr` needs a predicate", help));
        };
        if !self.cfg.holds(&predicate)? {
            return Ok(Vec::new());
        }
        parts
            .map(|part| Attr::new(&attribute.brackets, part))
            .collect()
    }
}
