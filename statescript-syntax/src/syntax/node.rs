//! The declarations of nodes, with their attributes and parameters.

use super::attribute::Attr;
use super::hooks::HookList;
use super::{Body, Cursor, Declaration, Kind, Parser, state_type};
use crate::diagnostic::{error, unknown_type};
use crate::ir::{Check, Hooks, Listen, Node, NodeKind, Param};
use crate::limits;
use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;
use syn::{LitStr, Result};

impl Parser<'_> {
    /// Declares the node even if all but its name is broken, so that its uses raise no errors.
    pub(super) fn node(
        &mut self,
        input: &mut Cursor,
        keyword: &str,
        attributes: Vec<Attr>,
        body: &mut Body,
    ) -> Result<()> {
        let (example, kind) = placeholder(keyword);
        let name = input.name(example, self.errors)?;
        let parent = self.open.last().copied();
        let mut node = Node::new(name.clone(), kind, parent);
        // Its place is taken first, since a block comes before what it holds.
        let index = body.nodes.len();
        body.nodes.push(Declaration {
            node: Node::new(name, NodeKind::Choice, parent),
            is_broken: true,
        });
        for attribute in attributes {
            let added = self.node_attribute(attribute, &mut node);
            self.errors.keep(added);
        }
        self.open.push(index);
        let definition = self.definition(input, &mut node, example, body);
        self.open.pop();
        if definition.is_err() && keyword == "state" {
            let (ty, init) = (unknown_type(), TokenStream::new());
            node.kind = NodeKind::Typed {
                ty,
                init,
                hooks: Hooks::default(),
            };
        }
        body.nodes[index] = Declaration {
            node,
            is_broken: definition.is_err(),
        };
        definition
    }

    fn node_attribute(&mut self, attribute: Attr, node: &mut Node) -> Result<()> {
        let is_state = node.is_state();
        match (&*attribute.name, &mut node.kind) {
            ("doc", _) => node.docs.push(attribute.forward()?),
            ("tag", _) if is_state => {
                const EXAMPLE: &str = "#[tag(\"move.crouch\")]";
                let mut input = attribute.arguments(EXAMPLE)?;
                let expected = input.expected("one string", EXAMPLE);
                let tag: LitStr = syn::parse2(input.rest()).map_err(|_| expected)?;
                match &node.tag {
                    Some(first) => self.errors.duplicate(
                        "`#[tag]`",
                        first.span(),
                        tag.span(),
                        "a state has one tag: remove one of them",
                    ),
                    None => node.tag = Some(tag),
                }
            }
            ("bans", _) if is_state => node.bans.extend(
                attribute
                    .arguments("#[bans(JUMP, DASH)]")?
                    .comma_separated()?,
            ),
            ("keep", NodeKind::Inline { .. }) => node.keep = Some(attribute.flag()?),
            ("parallel", NodeKind::Inline { .. }) if self.kind == Kind::Machine => {
                node.is_parallel = attribute.flag().map(|_| true)?
            }
            ("pool", NodeKind::Inline { .. }) if self.kind == Kind::Graph => {
                const EXAMPLE: &str = "#[pool(8)]";
                let mut input = attribute.arguments(EXAMPLE)?;
                node.pool = Some(input.expression(EXAMPLE)?);
                input.finish(EXAMPLE)?;
            }
            ("peek", NodeKind::Listen(listen)) => listen.peek = attribute.flag().map(|_| true)?,
            ("allow", _)
                if attribute
                    .arguments("#[allow(unreachable)]")?
                    .rest()
                    .to_string()
                    == "unreachable" =>
            {
                node.may_be_unreachable = true
            }
            _ => {
                // It may have been meant as `allow(unreachable)`.
                node.may_be_unreachable |= attribute.is_lint();
                attribute.reject(self.errors);
            }
        }
        Ok(())
    }

    fn definition(
        &mut self,
        input: &mut Cursor,
        node: &mut Node,
        example: &str,
        body: &mut Body,
    ) -> Result<()> {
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
            node.params = self.params(&group)?;
        }
        match &mut node.kind {
            NodeKind::Action(block) => return input.block(example).map(|body| *block = body),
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
                return self.typed_state(input, node, body);
            }
            _ if input.is_punct(0, "->") || input.is_block(0) => {
                return self.inline_state(input, node, body);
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
            self.docs(attributes.list);
            let name = input.name(EXAMPLE, self.errors)?;
            if !input.eat_punct(":") {
                return Err(input.expected("`:` and the parameter's type", EXAMPLE));
            }
            let ty = input.ty(EXAMPLE)?;
            let default = input
                .eat_punct("=")
                .then(|| input.expression(EXAMPLE))
                .transpose()?;
            params.extend(attributes.is_enabled.then_some(Param { name, ty, default }));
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
        if !input.eat_punct("=") {
            return Err(input.expected("`=` and the choice's value", EXAMPLE));
        }
        node.kind = NodeKind::Computed {
            exit,
            value: input.expression(EXAMPLE)?,
        };
        self.end_statement(input, EXAMPLE)
    }

    /// What is in a state's braces.
    fn contents(&mut self, braces: &Group, body: &mut Body) -> Result<HookList> {
        if self.open.len() > limits::BLOCK_DEPTH + 1 {
            body.lost_source = true;
            return Err(error(
                braces.span_open(),
                format_args!(
                    "blocks are nested too deeply: the limit is {}",
                    limits::BLOCK_DEPTH
                ),
                "move the inner ones into a machine of their own",
            ));
        }
        Ok(self.hooks(braces, body))
    }

    fn typed_state(&mut self, input: &mut Cursor, node: &mut Node, body: &mut Body) -> Result<()> {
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
        let mut list = HookList::default();
        if input.eat_word("with").is_some() || input.is_block(0) {
            list = self.contents(&input.block("with { enter { .. } }")?, body)?;
        }
        if let Some(check) = list.check {
            let help = "implement `Behavior::on_check` for its type, or write `state name -> Exit { check { .. } }`";
            self.errors.report(
                check.keyword,
                "a state with a value cannot have a `check` hook",
                help,
            );
        }
        node.kind = NodeKind::Typed {
            ty,
            init,
            hooks: list.hooks,
        };
        self.end_statement(input, "state wait = Timer::secs(1);")
    }

    fn inline_state(&mut self, input: &mut Cursor, node: &mut Node, body: &mut Body) -> Result<()> {
        const EXAMPLE: &str = "state dial -> DialExit { check { .. } }";
        let exit = input
            .eat_punct("->")
            .then(|| input.ty(EXAMPLE))
            .transpose()?;
        let HookList {
            hooks,
            check,
            is_broken,
        } = self.contents(&input.block(EXAMPLE)?, body)?;
        let name = &node.name;
        let check = match (exit, check) {
            (Some(exit), Some(check)) => Some(Check {
                exit,
                block: check.block,
            }),
            (Some(exit), None) => {
                if !is_broken {
                    let problem = format!("`{name}` has an exit type but no `check` hook");
                    self.errors.report(
                        name.span(),
                        problem,
                        "add `check { .. }`, which gives `Some(exit)` to finish and `None` to stay",
                    );
                }
                Some(Check {
                    exit,
                    block: empty_block(),
                })
            }
            (None, Some(check)) => {
                let problem = format!("`{name}` has a `check` hook but no exit type");
                return Err(error(
                    check.keyword,
                    problem,
                    format_args!(
                        "write `state {name} -> Exit {{ .. }}`, where `Exit` derives `ExitEvents`"
                    ),
                ));
            }
            (None, None) => None,
        };
        node.kind = NodeKind::Inline { check, hooks };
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
