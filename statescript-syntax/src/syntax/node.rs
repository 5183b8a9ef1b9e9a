//! The declarations of nodes, with their parameters.

use super::cursor::Cursor;
use super::parser::Parser;
use super::state_type;
use crate::diagnostic::{Result, error, error_over, unknown_type};
use crate::ir::{self, Check, Hooks, Listen, NodeKind};
use crate::limits;
use crate::tree::{Contents, Form, Guess, Kind, Node, Param};
use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;
use syn::Type;

impl Parser<'_> {
    /// Declares the node even if all but its name is broken, so that its uses raise no errors.
    pub(super) fn node(
        &mut self,
        input: &mut Cursor,
        keyword: &'static str,
        form: &mut Form,
    ) -> Result<()> {
        let (example, kind) = placeholder(keyword);
        let name = input.name(example, self.errors)?;
        if self.depth > limits::BLOCK_DEPTH {
            *form = Form::Unreadable(Guess::Anything);
            input.rest();
            return Err(error(
                name.span(),
                format_args!(
                    "blocks are nested too deeply: the limit is {}",
                    limits::BLOCK_DEPTH
                ),
                "move the inner ones into a machine of their own",
            ));
        }
        let mut node = Node {
            keyword,
            name,
            params: Some(Vec::new()),
            kind,
            contents: None,
        };
        let definition = self.definition(input, &mut node, example);
        *form = Form::Node(Box::new(node));
        definition
    }

    fn definition(&mut self, input: &mut Cursor, node: &mut Node, example: &str) -> Result<()> {
        if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
            let refused = match node.kind {
                NodeKind::Watch(_) | NodeKind::Listen(_) => Some("a `watch` or `listen`"),
                NodeKind::Until(_) => Some("an `until`"),
                NodeKind::Join => Some("a `join`"),
                _ => None,
            };
            if let Some(what) = refused {
                return Err(error(
                    group.span(),
                    format_args!("{what} takes no parameters"),
                    "keep the value in a `var`, and read it as `self.name`",
                ));
            }
            let params = self.params(&group);
            node.params = self.errors.keep(params);
        }
        match &mut node.kind {
            NodeKind::Action(block) => return input.code_block(example).map(|body| *block = body),
            NodeKind::Condition(test) | NodeKind::Watch(test) | NodeKind::Until(test) => {
                input.punct("=", example)?;
                *test = input.test(example)?;
            }
            NodeKind::Listen(listen) => {
                input.punct("=", example)?;
                listen.pattern = input.pattern(example)?;
                if self.eat_if(input) {
                    listen.guard = Some(input.expression("listen hit = Event::Hit(n) if *n > 9;")?);
                }
                listen.block = self.do_block(input)?;
            }
            NodeKind::Choice if input.is_punct(0, ":") || input.is_punct(0, "=") => {
                return self.computed_choice(input, node);
            }
            NodeKind::Choice | NodeKind::Computed { .. } | NodeKind::Join => {}
            _ if input.is_punct(0, ":") || input.is_punct(0, "=") && !input.is_arrow(0) => {
                return self.typed_state(input, node);
            }
            _ if input.is_punct(0, "->") || input.is_block(0) => {
                return self.inline_state(input, node);
            }
            _ => {
                return self.end_statement(
                    input,
                    "state idle;`, `state idle { enter { .. } }` or `state wait = Timer::secs(1);",
                );
            }
        }
        self.end_statement(input, example)
    }

    fn params(&mut self, group: &Group) -> Result<Vec<Param>> {
        const EXAMPLE: &str = "(enemy: EnemyId, power: u32 = 10)";
        let mut input = Cursor::inside(group);
        let mut params = Vec::new();
        while !input.is_empty() {
            let attributes = self.attributes(&mut input);
            let name = input.name(EXAMPLE, self.errors)?;
            if !input.eat_punct(":") {
                return Err(input.expected("`:` and the parameter's type", EXAMPLE));
            }
            let ty = input.ty(EXAMPLE)?;
            let default = input
                .eat_punct("=")
                .then(|| input.expression(EXAMPLE))
                .transpose()?;
            let param = ir::Param { name, ty, default };
            params.push(Param { attributes, param });
            input.separator(EXAMPLE)?;
        }
        Ok(params)
    }

    fn computed_choice(&mut self, input: &mut Cursor, node: &mut Node) -> Result<()> {
        const EXAMPLE: &str = "choice sent: io::Result<()> = port.write(b\"ping\");";
        node.kind = NodeKind::Computed {
            exit: unknown_type(),
            value: TokenStream::new(),
        };
        if !input.eat_punct(":") {
            let name = &node.name;
            return Err(error(
                name.span(),
                format_args!("the choice `{name}` has a value but no type"),
                format_args!(
                    "write `choice {name}: Type = ..;`, with a `Result`, an `Option` or an enum that derives `ExitEvents`"
                ),
            ));
        }
        let exit = input.ty(EXAMPLE)?;
        if matches!(&exit, Type::Path(ty) if ty.path.is_ident("bool")) {
            let name = &node.name;
            let help = match self.kind {
                Kind::Graph => format!(
                    "write `condition {name} = test;`, and wire `{name}.true` and `{name}.false`"
                ),
                Kind::Machine => format!(
                    "write `choice {name};`, and guard its rules: `{name} -> first if test; {name} -> second;`"
                ),
            };
            return Err(error_over(
                exit,
                "a `bool` has no exits for a choice to take",
                help,
            ));
        }
        if !input.eat_punct("=") {
            return Err(input.expected("`=` and the choice's value", EXAMPLE));
        }
        node.kind = NodeKind::Computed {
            exit,
            value: input.expression(EXAMPLE)?,
        };
        self.end_statement(input, EXAMPLE)
    }

    fn state_contents(&mut self, input: &mut Cursor, example: &str) -> Result<Contents> {
        let braces = input.block(example)?;
        self.depth += 1;
        let contents = self.contents(braces);
        self.depth -= 1;
        Ok(contents)
    }

    fn typed_state(&mut self, input: &mut Cursor, node: &mut Node) -> Result<()> {
        const EXAMPLE: &str = "state wait: Timer = Timer::secs(1);";
        let written = input
            .eat_punct(":")
            .then(|| input.ty(EXAMPLE))
            .transpose()?;
        if !input.eat_punct("=") {
            return Err(input.expected("`=` and the state's value", EXAMPLE));
        }
        let init = input.expression(EXAMPLE)?;
        let ty = written.map_or_else(|| state_type::infer(&node.name, &init), Ok)?;
        if input.is_block(0) {
            let help = "write `state name = value with { enter { .. } };`";
            self.errors.report(
                input.span(),
                "the hooks of a state with a value need `with`",
                help,
            );
        }
        if input.eat_word("with").is_some() || input.is_block(0) {
            node.contents = Some(self.state_contents(input, "with { enter { .. } }")?);
        }
        node.kind = NodeKind::Typed {
            ty,
            init,
            hooks: Hooks::default(),
        };
        self.end_statement(input, "state wait = Timer::secs(1);")
    }

    fn inline_state(&mut self, input: &mut Cursor, node: &mut Node) -> Result<()> {
        const EXAMPLE: &str = "state dial -> DialExit { check { .. } }";
        let exit = input
            .eat_punct("->")
            .then(|| input.ty(EXAMPLE))
            .transpose()?;
        node.contents = Some(self.state_contents(input, EXAMPLE)?);
        let check = exit.map(|exit| Check {
            exit,
            block: empty_block(),
        });
        node.kind = NodeKind::Inline {
            check,
            hooks: Hooks::default(),
        };
        Ok(())
    }
}

/// An example of the declaration that `keyword` begins, and its kind with nothing filled in.
fn placeholder(keyword: &str) -> (&'static str, NodeKind) {
    let nothing = TokenStream::new;
    match keyword {
        "action" => (
            "action heal { hero.health += 1; }",
            NodeKind::Action(empty_block()),
        ),
        "condition" => (
            "condition healthy = hero.health > 50;",
            NodeKind::Condition(nothing()),
        ),
        "watch" => (
            "watch healthy = hero.health > 50;",
            NodeKind::Watch(nothing()),
        ),
        "listen" => (
            "listen cancel = Event::Cancel;",
            NodeKind::Listen(Listen {
                pattern: quote!(_),
                guard: None,
                block: None,
                peek: false,
            }),
        ),
        "until" => (
            "until landed = hero.on_ground();",
            NodeKind::Until(nothing()),
        ),
        "join" => ("join both;", NodeKind::Join),
        "choice" => ("choice retry;", NodeKind::Choice),
        _ => (
            "state idle;",
            NodeKind::Inline {
                check: None,
                hooks: Hooks::default(),
            },
        ),
    }
}

fn empty_block() -> Group {
    Group::new(Delimiter::Brace, TokenStream::new())
}
