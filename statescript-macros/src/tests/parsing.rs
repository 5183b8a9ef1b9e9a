//! What the mutation test and the fuzzer assert: the macro adds no syntax error of its own.

use crate::ir::{
    Block, Body, Code, Delay, Destination, Item, NodeKind, Origin, Outlet, OwnPort, Rule, Source,
    Target, Wire, binds_names,
};
use crate::pipeline::{self, Outcome};
use proc_macro2::TokenStream;
use quote::quote;

/// Expands `input`, and returns whether its output had to parse.
///
/// It need not if some of the user's own Rust does not, since that is passed on as it is.
pub fn assert_output_parses(input: &TokenStream) -> bool {
    let output = pipeline::graph(input.clone());
    let mut rust = UsersRust::default();
    for outcome in pipeline::analyse(input.clone()) {
        if let Outcome::Valid(item) | Outcome::Broken(_, Some((item, _))) = &outcome {
            rust.item(item);
        }
    }
    let must_parse = rust
        .0
        .into_iter()
        .all(|piece| syn::parse2::<syn::Expr>(piece).is_ok());
    if must_parse && let Err(error) = syn::parse2::<syn::File>(output) {
        panic!("the output does not parse: {error}");
    }
    must_parse
}

/// Each piece of an item's own Rust, as an expression.
#[derive(Default)]
struct UsersRust(Vec<TokenStream>);

impl UsersRust {
    fn expressions<'a>(&mut self, expressions: impl IntoIterator<Item = &'a Code>) {
        // One that is empty stands for a mistake that was reported.
        self.0.extend(
            expressions
                .into_iter()
                .filter(|code| !code.is_empty())
                .cloned(),
        );
    }

    fn blocks<'a>(&mut self, blocks: impl IntoIterator<Item = &'a Block>) {
        self.0
            .extend(blocks.into_iter().map(|block| quote!(#block)));
    }

    fn pattern(&mut self, pattern: Option<&Code>) {
        self.0
            .extend(pattern.map(|pattern| quote!(if let #pattern = value {})));
    }

    fn guard(&mut self, guard: Option<&Code>) {
        match guard {
            Some(guard) if binds_names(guard) => self.0.push(quote!(if #guard {})),
            _ => self.expressions(guard),
        }
    }

    fn payload(&mut self, port: &OwnPort) {
        if let OwnPort::Named(_, Some(payload)) = port {
            self.pattern(Some(&quote!(Exit #payload)));
        }
    }

    fn item(&mut self, item: &Item) {
        self.expressions(item.vars.iter().map(|var| &var.init));
        self.expressions(item.pull.iter().chain(&item.header.options.held));
        self.blocks(item.update.iter().map(|hook| &hook.block));
        for node in &item.nodes {
            self.expressions(node.params.iter().flat_map(|param| &param.default));
            self.expressions(node.bans.iter().chain(&node.pool));
            let hooks = [
                &node.hooks().enter,
                &node.hooks().update,
                &node.hooks().exit,
            ];
            self.blocks(hooks.into_iter().flatten().map(|hook| &hook.block));
            self.definition(&node.kind);
        }
        match &item.body {
            Body::Graph(graph) => {
                self.expressions(&graph.complete);
                graph.wires.iter().for_each(|wire| self.wire(wire));
            }
            Body::Machine(machine) => {
                self.blocks(machine.on_change.iter().map(|hook| &hook.block));
                self.expressions(machine.jumps.iter().flat_map(|jump| &jump.to.args));
                machine.rules.iter().for_each(|rule| self.rule(rule));
            }
        }
    }

    fn definition(&mut self, kind: &NodeKind) {
        match kind {
            NodeKind::Typed { init: code, .. }
            | NodeKind::Computed { value: code, .. }
            | NodeKind::Watch(code)
            | NodeKind::Condition(code)
            | NodeKind::Until(code) => self.expressions([code]),
            NodeKind::Inline { check, .. } => self.blocks(check.iter().map(|check| &check.block)),
            NodeKind::Action(block) => self.blocks([block]),
            NodeKind::Listen(listen) => {
                self.pattern(Some(&listen.pattern));
                self.guard(listen.guard.as_ref());
                self.blocks(&listen.block);
            }
            NodeKind::Choice | NodeKind::Join => {}
        }
    }

    fn wire(&mut self, wire: &Wire) {
        match &wire.source {
            Source::Node(_, Outlet::Own(port)) => self.payload(port),
            Source::Node(_, Outlet::OnDeactivate(reasons)) => self.pattern(reasons.as_ref()),
            _ => {}
        }
        for target in &wire.targets {
            match target {
                Target::Enter(entry) | Target::Restart(entry) => self.expressions(&entry.args),
                Target::Halt(halt) => self.expressions(&halt.value),
                Target::Abort(..) => {}
            }
        }
        self.blocks(&wire.block);
    }

    fn rule(&mut self, rule: &Rule) {
        if let Origin::Exit(_, port) = &rule.from {
            self.payload(port);
        }
        if let Some(Destination::Halt(halt)) = &rule.to {
            self.expressions(&halt.value);
        }
        self.expressions(rule.targets().iter().flat_map(|entry| &entry.args));
        for delay in rule
            .after
            .iter()
            .chain(rule.defer.iter().flat_map(|defer| &defer.limit))
        {
            if let Delay::Expr(delay) = delay {
                self.expressions([delay]);
            }
        }
        self.pattern(rule.on.as_ref());
        self.guard(rule.guard.as_ref());
        self.blocks(&rule.block);
    }
}
