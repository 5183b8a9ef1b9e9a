//! Attributes, with `cfg` and `cfg_attr` applied.

use super::{Cursor, Parser};
use crate::diagnostic::{Diagnostics, error, error_over, nearest};
use proc_macro2::{Delimiter, Group, Span, TokenStream};
use syn::{AttrStyle, Attribute, Meta, Result, token};

pub struct Attributes {
    pub list: Vec<Attr>,
    /// Whether each `cfg` among them holds.
    pub is_enabled: bool,
}

/// One attribute, known by the first word of its path.
pub struct Attr {
    pub name: String,
    pub span: Span,
    brackets: Group,
    content: TokenStream,
}

impl Attr {
    /// What is inside the parentheses of `#[name(..)]`.
    pub fn arguments(&self, example: &str) -> Result<Cursor> {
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
    pub fn flag(&self) -> Result<Span> {
        let mut input = Cursor::over(self.content.clone());
        input.skip(1);
        input.finish(&format!("#[{}]", self.name))?;
        Ok(self.span)
    }

    /// The attribute as it is passed on to rustc.
    pub fn forward(self) -> Result<Attribute> {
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

    pub fn is_lint(&self) -> bool {
        matches!(&*self.name, "allow" | "expect" | "warn" | "deny" | "forbid")
    }

    /// Reports an attribute that has no meaning on a statement or a hook.
    pub fn reject(&self, errors: &mut Diagnostics) {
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

impl Parser<'_> {
    pub(super) fn attributes(&mut self, input: &mut Cursor) -> Attributes {
        let mut attributes = Attributes {
            list: Vec::new(),
            is_enabled: true,
        };
        while input.eat_punct("#") {
            let is_inner = input.eat_punct("!");
            match input.eat_group(Delimiter::Bracket) {
                None => self
                    .errors
                    .push(input.expected("an attribute in brackets", "#[cfg(test)]")),
                Some(brackets) if is_inner => self.errors.report(
                    brackets.span(),
                    "inner attributes and `//!` comments are not allowed here",
                    "write `#[..]` or `///` before what it describes",
                ),
                Some(brackets) => {
                    let added = self.attribute(&brackets, brackets.stream(), &mut attributes);
                    self.errors.keep(added);
                }
            }
        }
        attributes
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

    fn attribute(
        &mut self,
        brackets: &Group,
        content: TokenStream,
        into: &mut Attributes,
    ) -> Result<()> {
        let mut input = Cursor::over(content);
        input.open_invisible();
        if input.is_empty() {
            return Err(error(brackets.span(), "empty attribute", "remove it"));
        }
        let (name, span) = (input.word(0), input.span());
        let attribute = Attr {
            name,
            span,
            brackets: brackets.clone(),
            content: input.rest(),
        };
        match &*attribute.name {
            "cfg" => match &attribute.arguments("#[cfg(test)]")?.comma_separated()?[..] {
                [predicate] => into.is_enabled &= self.cfg.holds(predicate)?,
                _ => {
                    let help = "write one, and join several with `all(..)` or `any(..)`";
                    return Err(error_over(
                        attribute.content,
                        "`cfg` takes one predicate",
                        help,
                    ));
                }
            },
            "cfg_attr" => {
                const EXAMPLE: &str = "#[cfg_attr(test, derive(Debug))]";
                let mut parts = attribute.arguments(EXAMPLE)?.comma_separated()?.into_iter();
                let Some(predicate) = parts.next() else {
                    return Err(error(
                        span,
                        "`cfg_attr` needs a predicate",
                        format_args!("for example, `{EXAMPLE}`"),
                    ));
                };
                if self.cfg.holds(&predicate)? {
                    parts.try_for_each(|part| self.attribute(brackets, part, into))?;
                }
            }
            _ => into.list.push(attribute),
        }
        Ok(())
    }
}
