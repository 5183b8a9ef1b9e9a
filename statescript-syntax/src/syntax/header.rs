//! What stands before an item's braces.

use super::cursor::Cursor;
use super::parser::Parser;
use crate::diagnostic::{Result, error, error_over, nearest, unknown_type};
use crate::ir::{Header, Options};
use crate::names::find_ident;
use crate::tree::Kind;
use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::ToTokens;
use syn::{Generics, Type, Visibility};

const EXAMPLE: &str = "pub machine Door(world: &mut World) { .. }";

impl Parser<'_> {
    /// Fails only if the item has no name. The flag is whether all the rest could be read.
    pub(super) fn header(&mut self, input: &mut Cursor) -> Result<(Kind, Header, bool)> {
        let vis = visibility(input)?;
        let kind = self.kind(input)?;
        let mut header = Header {
            docs: Vec::new(),
            derives: Vec::new(),
            lints: Vec::new(),
            other_attrs: Vec::new(),
            options: Options::default(),
            vis,
            name: input.name(EXAMPLE, self.errors)?,
            generics: Generics::default(),
            context: Ident::new("_context", Span::mixed_site()),
            context_type: Type::Verbatim(TokenStream::new()),
            exit: None,
            before_where: Span::call_site(),
            self_span: Span::call_site(),
        };
        let signature = self.signature(input, &mut header);
        if signature.is_err() {
            header.context_type = unknown_type();
        }
        let is_whole = self.errors.keep(signature).is_some();
        Ok((kind, header, is_whole))
    }

    fn kind(&mut self, input: &mut Cursor) -> Result<Kind> {
        let word = input.word(0);
        let meant = nearest(&word, &["graph", "machine"]);
        if word != "graph" && word != "machine" {
            let expected = input.expected("`graph` or `machine`", EXAMPLE);
            if meant.is_none() || input.ident(1).is_none() {
                return Err(expected);
            }
            self.errors.push(expected);
        }
        input.skip(1);
        Ok(if meant == Some(0) {
            Kind::Graph
        } else {
            Kind::Machine
        })
    }

    fn signature(&mut self, input: &mut Cursor, header: &mut Header) -> Result<()> {
        if input.is_punct(0, "<") {
            let start = input.position();
            input.skip_angles();
            let tokens = input.type_since(start);
            header.generics = syn::parse2(tokens).map_err(|_| {
                input.rewind(start);
                let help = "for example, `machine Link<R: Radio>(radio: &mut R)`";
                error(input.span(), "malformed generic parameters", help)
            })?;
        }
        let Some(group) = input.eat_group(Delimiter::Parenthesis) else {
            return Err(input.expected("the context in parentheses", EXAMPLE));
        };
        let context = self.context(&mut Cursor::inside(&group), header);
        if let Err(error) = context {
            header.context_type = unknown_type();
            self.errors.push(error);
        }
        if input.eat_punct("->") {
            header.exit = Some(input.ty("graph Spell(hero: &mut Hero) -> Outcome { .. }")?);
        }
        header.before_where = input.previous_span();
        if input.is_word(0, "where") {
            let start = input.position();
            while !input.is_empty() && !input.is_block(0) {
                if input.is_punct(0, "<") {
                    input.skip_angles()
                } else {
                    input.skip(1)
                }
            }
            let tokens = input.type_since(start);
            let help = "for example, `where R: Radio`";
            let clause = syn::parse2(tokens.clone())
                .map_err(|_| error_over(tokens, "malformed `where` clause", help))?;
            header.generics.where_clause = Some(clause);
        }
        if !input.is_block(0) {
            return Err(input.expected("the statements in braces", EXAMPLE));
        }
        Ok(())
    }

    fn context(&mut self, input: &mut Cursor, header: &mut Header) -> Result<()> {
        const EXAMPLE: &str = "(world: &mut World)";
        if input.ident(0).is_none() || !input.is_punct(1, ":") {
            return Err(input.expected("the context's name and type", EXAMPLE));
        }
        let name = input.binding(EXAMPLE, self.errors)?;
        input.skip(1);
        let mut ty = input.ty(EXAMPLE)?;
        if let Some(keyword) = find_ident(ty.to_token_stream(), &|word| word == "impl") {
            let help = format!(
                "name the type: `{}<T: Trait>({name}: &mut T)`, or write `&mut dyn Trait`",
                header.name
            );
            return Err(error(
                keyword.span(),
                "the context's type cannot be `impl Trait`",
                help,
            ));
        }
        while let Type::Group(group) = ty {
            ty = *group.elem;
        }
        if !matches!(&ty, Type::Reference(reference) if reference.mutability.is_some()) {
            let help = format!("write `{name}: &mut Type`");
            self.errors.push(error_over(
                &ty,
                "the context must be a `&mut` reference",
                help,
            ));
        }
        header.context_type = match ty {
            Type::Reference(reference) => {
                if let Some(lifetime) = reference.lifetime.filter(|lifetime| lifetime.ident != "_")
                {
                    let help = "remove the lifetime: the context is lent anew to each call";
                    self.errors.push(error_over(
                        lifetime,
                        "the context's reference cannot name a lifetime",
                        help,
                    ));
                }
                *reference.elem
            }
            other => other,
        };
        if name != "_" {
            header.context = name;
        }
        if input.eat_punct(",") && !input.is_empty() {
            let help = "put what the nodes need into one struct, which may hold references";
            return Err(error_over(
                input.rest(),
                "there can be only one context",
                help,
            ));
        }
        input.finish(EXAMPLE)
    }
}

fn visibility(input: &mut Cursor) -> Result<Visibility> {
    input.open_invisible();
    let start = input.position();
    if input.eat_word("pub").is_none() {
        return Ok(Visibility::Inherited);
    }
    input.eat_group(Delimiter::Parenthesis);
    let tokens = input.stream_since(start);
    syn::parse2(tokens.clone()).map_err(|_| {
        error_over(
            tokens,
            "malformed visibility",
            "write `pub`, `pub(crate)` or `pub(super)`",
        )
    })
}
