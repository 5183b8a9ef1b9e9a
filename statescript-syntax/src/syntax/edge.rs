//! Wires, rules and jumps.

use super::boundary::begins_statement;
use super::{Clause, Cursor, Edge, Endpoint, Jump, Kind, Parser, Port, duration};
use crate::diagnostic::{error, error_over};
use crate::ir::Block;
use crate::names;
use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Attribute, Result};

const CLAUSE_ORDER: &str =
    "write a rule in this order: `from -> to on Pattern after 1s if guard do { .. };`";

impl Parser<'_> {
    pub(super) fn edge(&mut self, input: &mut Cursor, kind: Kind) -> Result<Edge> {
        let example = match kind {
            Kind::Graph => "timer.Done -> first, second do { .. };",
            Kind::Machine => "idle -> chase on Order::Attack if hero.is_armed() do { .. };",
        };
        let mut edge = Edge {
            docs: Vec::new(),
            source: self.source(input, example)?,
            alternatives: Vec::new(),
            except: None,
            targets: None,
            on: None,
            after: None,
            guard: None,
            block: None,
        };
        while input.eat_punct("|") {
            edge.alternatives
                .push(self.source(input, "idle | walk -> fall if airborne;")?);
        }
        if let Some(keyword) = input.eat_word("except") {
            const EXAMPLE: &str = "_ except dead | stunned -> flee if scared;";
            let mut value = vec![self.endpoint(input, EXAMPLE)?];
            while input.eat_punct("|") {
                value.push(self.endpoint(input, EXAMPLE)?);
            }
            edge.except = Some(Clause { keyword, value });
        }
        if input.is_punct(0, ",") {
            let help = match kind {
                Kind::Graph => "write one statement for each source",
                Kind::Machine => "separate the states with `|`",
            };
            return Err(error(input.span(), "expected `->`, found `,`", help));
        }
        if let Some(keyword) = self.eat_arrow(input) {
            edge.targets = Some(Clause {
                keyword,
                value: self.targets(input, example)?,
            });
        } else if !matches!(&*input.word(0), "on" | "after" | "if" | "when" | "do") {
            return Err(input.expected("`->`", example));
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

    pub(super) fn jump(
        &mut self,
        input: &mut Cursor,
        docs: Vec<Attribute>,
        jumps: &mut Vec<Jump>,
    ) -> Result<()> {
        const EXAMPLE: &str = "jump Respawn -> idle;";
        let keyword = input.name(EXAMPLE, self.errors)?;
        if self.eat_arrow(input).is_none() {
            return Err(input.expected("`->`", EXAMPLE));
        }
        jumps.push(Jump {
            docs,
            keyword,
            target: self.endpoint(input, EXAMPLE)?,
        });
        self.end_statement(input, EXAMPLE)
    }

    fn eat_arrow(&mut self, input: &mut Cursor) -> Option<Span> {
        let (start, span) = (input.position(), input.span());
        if input.eat_punct("=>") {
            self.errors.push(error_over(
                input.stream_since(start),
                "expected `->`, found `=>`",
                "write `->`",
            ));
            return Some(span);
        }
        input.eat_punct("->").then_some(span)
    }

    pub(super) fn eat_if(&mut self, input: &mut Cursor) -> bool {
        let word = input.word(0);
        if matches!(&*word, "when" | "where" | "guard")
            && !input.is_arrow(1)
            && !input.is_punct(1, ".")
        {
            self.errors.report(
                input.span(),
                format_args!("expected `if`, found `{word}`"),
                "a guard is written `if condition`",
            );
        } else if word != "if" {
            return false;
        }
        input.skip(1);
        true
    }

    pub(super) fn do_block(&mut self, input: &mut Cursor) -> Result<Option<Block>> {
        if input.is_block(0) {
            self.errors.report(
                input.span(),
                "this block needs `do` before it",
                "write `do { .. };`",
            );
            return Ok(input.eat_group(Delimiter::Brace));
        }
        input
            .eat_word("do")
            .map(|_| input.block("do { hero.sigh(); }"))
            .transpose()
    }

    fn targets(&mut self, input: &mut Cursor, example: &str) -> Result<Vec<Endpoint>> {
        let mut targets = Vec::new();
        while !(input.is_punct(0, ";")
            || input.is_word(0, "do")
            || input.is_empty() && !targets.is_empty())
        {
            targets.push(self.endpoint(input, example)?);
            if !input.is_punct(0, ",") || input.is_arrow(2) || input.peek(1).is_none() {
                break;
            }
            input.skip(1);
        }
        Ok(targets)
    }

    /// Takes the clauses in any order, so that the wrong one is a single error.
    fn clauses(&mut self, input: &mut Cursor, edge: &mut Edge) -> Result<()> {
        const WORDS: [&str; 4] = ["on", "after", "if", "do"];
        let mut latest = None;
        loop {
            let keyword = input.span();
            let word = input.word(0);
            // A state may be named `on` or `after`, and begin the next statement.
            if matches!(&*word, "on" | "after") && input.is_arrow(1) && begins_statement(input) {
                return Ok(());
            }
            let (rank, is_repeated) = if word == "on" {
                input.skip(1);
                let value = input.pattern("idle -> chase on Order::Attack;")?;
                (0, edge.on.replace(Clause { keyword, value }).is_some())
            } else if word == "after" {
                input.skip(1);
                let value = duration::delay(input)?;
                (1, edge.after.replace(Clause { keyword, value }).is_some())
            } else if self.eat_if(input) {
                let value = input.test("idle -> flee if hero.health < 20;")?;
                (2, edge.guard.replace(Clause { keyword, value }).is_some())
            } else if let Some(block) = self.do_block(input)? {
                (3, edge.block.replace(block).is_some())
            } else {
                return Ok(());
            };
            let word = WORDS[rank];
            if is_repeated {
                let help = [
                    "join the patterns with `|`",
                    "keep the longer one",
                    "join the guards with `&&`",
                    "join the blocks",
                ];
                self.errors.report(
                    keyword,
                    format_args!("a statement has only one `{word}`"),
                    help[rank],
                );
            } else if let Some(later) = latest.filter(|&later| later > rank) {
                self.errors.report(
                    keyword,
                    format_args!("`{word}` must come before `{}`", WORDS[later]),
                    CLAUSE_ORDER,
                );
            }
            latest = Some(rank);
        }
    }

    /// An endpoint whose port may have a struct pattern.
    fn source(&mut self, input: &mut Cursor, example: &str) -> Result<Endpoint> {
        let mut source = self.endpoint(input, example)?;
        if source.port.is_some() && source.group.is_none() {
            source.group = input.eat_group(Delimiter::Brace);
        }
        Ok(source)
    }

    fn endpoint(&mut self, input: &mut Cursor, example: &str) -> Result<Endpoint> {
        input.open_invisible();
        let word = input.word(0);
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
        Ok(Endpoint {
            name,
            port,
            group: input.eat_group(Delimiter::Parenthesis),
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
        .map(Port::Name)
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
