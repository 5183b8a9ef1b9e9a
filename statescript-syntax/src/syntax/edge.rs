//! Wires, rules and jumps.

use super::clauses::CLAUSE_ORDER;
use super::cursor::Cursor;
use super::parser::Parser;
use crate::diagnostic::{Result, error, error_over};
use crate::names;
use crate::tree::{Edge, Endpoint, Form, Jump, Kind, Port};
use proc_macro2::{Delimiter, Group, Span, TokenTree};

impl Parser<'_> {
    pub(super) fn edge(&mut self, input: &mut Cursor, defer: Option<Span>) -> Result<Edge> {
        let kind = self.kind;
        let example = match kind {
            _ if defer.is_some() => "defer swing on Order::Attack for 200ms;",
            Kind::Graph => "timer.Done -> first, second do { .. };",
            Kind::Machine => "idle -> chase on Order::Attack if hero.is_armed() do { .. };",
        };
        let mut edge = Edge {
            defer,
            source: self.source(input, example)?,
            alternatives: Vec::new(),
            except: None,
            targets: None,
            comma: None,
            ampersand: None,
            limit: None,
            tests: None,
            sustained: None,
            on: None,
            after: None,
            guard: None,
            block: None,
        };
        while input.eat_punct("|") {
            edge.alternatives
                .push(self.source(input, "idle | walk -> fall if airborne;")?);
        }
        let start = input.position();
        if input.eat_word("except").is_some() {
            const EXAMPLE: &str = "_ except dead | stunned -> flee if scared;";
            let mut value = vec![self.endpoint(input, EXAMPLE)?];
            while input.eat_punct("|") {
                value.push(self.endpoint(input, EXAMPLE)?);
            }
            edge.except = Some(input.clause_since(start, value));
        }
        if input.is_punct(0, ",") {
            let help = match kind {
                Kind::Graph => "write one statement for each source",
                Kind::Machine => "separate the states with `|`",
            };
            return Err(error(input.span(), "expected `->`, found `,`", help));
        }
        if input.is_punct(0, "&") {
            let help = match kind {
                Kind::Graph => "to wait for several wires, lead each into a `join name;`",
                Kind::Machine => "ask for the other states with `in`: `a -> next in b & c;`",
            };
            return Err(error(
                input.span(),
                "sources cannot be joined with `&`",
                help,
            ));
        }
        let start = input.position();
        if self.eat_arrow(input) {
            let value = self.targets(input, &mut edge, example)?;
            edge.targets = Some(input.clause_since(start, value));
        } else if !matches!(
            &*input.word(0),
            "on" | "after" | "for" | "in" | "if" | "while" | "when" | "do"
        ) {
            return Err(input.expected(if defer.is_some() { "`on`" } else { "`->`" }, example));
        }
        self.clauses(input, &mut edge)?;
        if input.is_arrow(0) {
            let start = input.position();
            input.skip(2);
            let (problem, help) = match edge.targets {
                Some(_) => (
                    "a statement has only one `->`",
                    "end this one with `;`, and write the next step as its own",
                ),
                None => ("`->` and the target come before the trigger", CLAUSE_ORDER),
            };
            return Err(error_over(input.stream_since(start), problem, help));
        }
        self.end_statement(input, example)?;
        Ok(edge)
    }

    pub(super) fn jump(&mut self, input: &mut Cursor, form: &mut Form) -> Result<()> {
        const EXAMPLE: &str = "jump Respawn -> idle;";
        let keyword = input.name(EXAMPLE, self.errors)?;
        if !self.eat_arrow(input) {
            return Err(input.expected("`->`", EXAMPLE));
        }
        *form = Form::Jump(Jump {
            keyword,
            target: self.endpoint(input, EXAMPLE)?,
        });
        if input.is_punct(0, "&") {
            let help = "jump to a `choice` at the top level, whose rule may have several";
            return Err(error(input.span(), "a jump has only one target", help));
        }
        self.end_statement(input, EXAMPLE)
    }

    fn eat_arrow(&mut self, input: &mut Cursor) -> bool {
        let start = input.position();
        if input.eat_punct("=>") {
            self.errors.push(error_over(
                input.stream_since(start),
                "expected `->`, found `=>`",
                "write `->`",
            ));
            return true;
        }
        input.eat_punct("->")
    }

    fn targets(
        &mut self,
        input: &mut Cursor,
        edge: &mut Edge,
        example: &str,
    ) -> Result<Vec<Endpoint>> {
        let mut targets = Vec::new();
        while !(input.is_punct(0, ";")
            || input.is_word(0, "do")
            || input.is_empty() && !targets.is_empty())
        {
            targets.push(self.endpoint(input, example)?);
            while let Some(ampersand) = self.eat_ampersand(input) {
                edge.ampersand.get_or_insert(ampersand);
                targets.push(self.endpoint(input, "idle -> chase & aim on Order::Attack;")?);
            }
            if !input.is_punct(0, ",") || input.is_arrow(2) || input.peek(1).is_none() {
                break;
            }
            edge.comma.get_or_insert(input.span());
            input.skip(1);
        }
        Ok(targets)
    }

    /// An endpoint whose port may have a struct pattern.
    fn source(&mut self, input: &mut Cursor, example: &str) -> Result<Endpoint> {
        let mut source = self.endpoint(input, example)?;
        if source.port.is_some() && source.group.is_none() {
            source.group = input.eat_group(Delimiter::Brace);
            source.extent.last = source
                .group
                .as_ref()
                .map_or(source.extent.last, Group::span);
        }
        Ok(source)
    }

    pub(super) fn endpoint(&mut self, input: &mut Cursor, example: &str) -> Result<Endpoint> {
        input.open_invisible();
        let (start, word) = (input.position(), input.word(0));
        if word.is_empty() || matches!(&*word, "if" | "do") {
            return Err(input.expected("the name of a node", example));
        }
        // A keyword is reported once, where it is declared.
        let name = input
            .eat_ident()
            .ok_or_else(|| input.expected("a name", example))?;
        let port = if let Some(brackets) = input.eat_group(Delimiter::Bracket) {
            Some(index(&mut Cursor::inside(&brackets))?)
        } else if input.is_punct(0, ".") || input.is_punct(0, "::") {
            let start = input.position();
            if !input.eat_punct(".") {
                input.skip(2);
                let help = format!("a port is written with a dot: `{name}.Done`");
                self.errors.push(error_over(
                    input.stream_since(start),
                    "expected `.`, found `::`",
                    help,
                ));
            }
            Some(named_port(input, &names::plain(&name))?)
        } else {
            None
        };
        let group = input.eat_group(Delimiter::Parenthesis);
        Ok(Endpoint {
            extent: input.extent_since(start),
            name,
            port,
            group,
        })
    }
}

fn named_port(input: &mut Cursor, node: &str) -> Result<Port> {
    if let Some(TokenTree::Literal(index)) = input.peek(0) {
        return Err(error(
            index.span(),
            "a port's index goes in brackets",
            format_args!("write `{node}[{index}]`"),
        ));
    }
    input
        .eat_ident()
        .map(|port| Port::Name(names::for_any_edition(port)))
        .ok_or_else(|| input.expected("the name of a port", &format!("{node}.Done")))
}

fn index(input: &mut Cursor) -> Result<Port> {
    const EXAMPLE: &str = "timer[4]";
    let parsed = match input.peek(0) {
        Some(TokenTree::Literal(literal)) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Int(index) => index.base10_parse::<u32>().ok(),
            _ => None,
        },
        _ => None,
    };
    let index = parsed.ok_or_else(|| input.expected("the index of a port", EXAMPLE))?;
    let span = input.span();
    input.skip(1);
    input.finish(EXAMPLE)?;
    Ok(Port::Index(index as usize, span))
}
