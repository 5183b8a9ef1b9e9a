//! A node's attributes, parameters and hooks.

use super::body::Declaration;
use super::context::Configurer;
use crate::diagnostic::{Diagnostics, Result, nearest, unknown_type};
use crate::ir::{Code, Hook, Hooks, Node, NodeKind};
use crate::tree::{self, Attr, Form, Guess, Kind, Statement};
use syn::LitStr;

/// A state's hooks, before it is known whether it may have a `check`.
#[derive(Default)]
struct HookList {
    hooks: Hooks,
    check: Option<Hook>,
    /// Whether something among them could not be read.
    is_broken: bool,
    has_broken_check: bool,
}

impl Configurer<'_, '_> {
    pub(super) fn node(
        &mut self,
        written: tree::Node,
        attributes: Vec<Attr>,
        parent: Option<usize>,
        is_broken: bool,
    ) {
        let is_broken = is_broken || written.params.is_none();
        let mut node = Node::new(written.name, written.kind, parent);
        for attribute in attributes {
            let added = self.node_attribute(attribute, written.keyword, &mut node);
            self.errors.keep(added);
        }
        for tree::Param { attributes, param } in written.params.into_iter().flatten() {
            if let Some(attributes) = self.enabled(attributes) {
                self.docs(attributes);
                node.params.push(param);
            }
        }
        // A block comes before what it holds.
        let index = self.body.nodes.len();
        self.body.nodes.push(Declaration { node, is_broken });
        let (mut list, mut may_hide_states) = (HookList::default(), false);
        for statement in written
            .contents
            .into_iter()
            .flat_map(|contents| contents.statements)
        {
            match statement.form {
                Form::Hook(..) | Form::Unreadable(Guess::Hook) => self.hook(statement, &mut list),
                Form::Unreadable(Guess::Anything | Guess::Other) => {
                    may_hide_states = true;
                    self.statement(statement, Some(index));
                }
                _ => self.statement(statement, Some(index)),
            }
        }
        let is_block = self.kind == Kind::Machine && self.body.nodes.len() > index + 1;
        let Declaration { node, is_broken } = &mut self.body.nodes[index];
        if is_block && refuses_check(&list, node, self.errors) {
            *is_broken = true;
            return;
        }
        // What is neither a hook nor a statement may have been any of a block's rules.
        self.body.lost_source |= is_block && list.is_broken;
        *is_broken = *is_broken || !attach(list, node, self.errors);
        if *is_broken && written.keyword == "choice" && self.kind == Kind::Graph {
            let (exit, value) = (unknown_type(), Code::new());
            node.kind = NodeKind::Computed { exit, value };
        } else if *is_broken && written.keyword == "state" && !is_block {
            let (ty, init, hooks) = (unknown_type(), Code::new(), Hooks::default());
            node.kind = NodeKind::Typed { ty, init, hooks };
        }
        *is_broken |= may_hide_states && !is_block;
    }

    fn hook(&mut self, statement: Statement, list: &mut HookList) {
        let Some(attributes) = self.enabled(statement.attributes) else {
            return;
        };
        let Form::Hook(word, hook) = statement.form else {
            let words = statement.unread.unwrap_or_default();
            list.has_broken_check |= words.first().is_some_and(|word| word == "check");
            self.body.unread.extend(words);
            list.is_broken = true;
            return;
        };
        self.docs(attributes);
        let slot = match word {
            "enter" => &mut list.hooks.enter,
            "update" => &mut list.hooks.update,
            "exit" => &mut list.hooks.exit,
            _ => &mut list.check,
        };
        match slot {
            Some(first) => self.errors.duplicate(
                format_args!("`{word}` hook"),
                first.keyword,
                hook.keyword,
                "join the two blocks",
            ),
            None => *slot = Some(hook),
        }
    }

    fn node_attribute(&mut self, attribute: Attr, keyword: &str, node: &mut Node) -> Result<()> {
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
            ("keep", _) if keyword == "state" => node.keep = Some(attribute.flag()?),
            ("parallel", _) if keyword == "state" && self.kind == Kind::Machine => {
                node.is_parallel = attribute.flag().map(|_| true)?
            }
            ("pool", _) if keyword == "state" && self.kind == Kind::Graph => {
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
                // It is read as what it may have meant, so that no other error follows.
                node.may_be_unreachable |= attribute.is_lint();
                let is_misspelt = attribute.name != "parallel"
                    && nearest(&attribute.name, &["parallel"]).is_some();
                node.is_parallel |= is_misspelt && keyword == "state" && self.kind == Kind::Machine;
                attribute.reject(self.errors);
            }
        }
        Ok(())
    }
}

/// Gives a state its hooks, and returns whether its exits are known.
fn attach(list: HookList, node: &mut Node, errors: &mut Diagnostics) -> bool {
    let name = &node.name;
    match (&mut node.kind, list.check) {
        (NodeKind::Typed { .. }, Some(check)) => errors.report(
            check.keyword,
            "a state with a value cannot have a `check` hook",
            "implement `Behavior::on_check` for its type, or write `state name -> Exit { check { .. } }`",
        ),
        (NodeKind::Inline { check: Some(check), .. }, Some(hook)) => check.block = hook.block,
        (NodeKind::Inline { check: Some(_), .. }, None) if !list.is_broken => errors.report(
            name.span(),
            format_args!("`{name}` has an exit type but no `check` hook"),
            "add `check { .. }`, which gives `Some(exit)` to finish and `None` to stay",
        ),
        (NodeKind::Inline { check: None, .. }, Some(check)) => {
            errors.report(
                check.keyword,
                format_args!("`{name}` has a `check` hook but no exit type"),
                format_args!("write `state {name} -> Exit {{ .. }}`, where `Exit` derives `ExitEvents`"),
            );
            return false;
        }
        (NodeKind::Inline { check: None, .. }, None) if list.has_broken_check => return false,
        _ => {}
    }
    if let NodeKind::Typed { hooks, .. } | NodeKind::Inline { hooks, .. } = &mut node.kind {
        *hooks = list.hooks;
    }
    true
}

/// Reports and removes a block's exit type or `check`, and returns whether it had either.
fn refuses_check(list: &HookList, block: &mut Node, errors: &mut Diagnostics) -> bool {
    let NodeKind::Inline { check, .. } = &mut block.kind else {
        return false;
    };
    let exit = check.take().map(|_| block.name.span());
    let Some(span) = list.check.as_ref().map(|hook| hook.keyword).or(exit) else {
        return false;
    };
    errors.report(
        span,
        format_args!(
            "the block `{}` cannot have a `check` hook or an exit type",
            block.name
        ),
        "remove them, and leave the block by a rule from a state inside it",
    );
    true
}
