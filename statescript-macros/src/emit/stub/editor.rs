//! The user's code with its names in scope, so that completion works in an item that has errors.
//!
//! rustc is not shown it, since it would report what those errors have left undeclared.

use crate::code::{Splice, Tokens};
use crate::emit::context::embed::Embed;
use crate::emit::context::{Context, fields};
use crate::emit::verify::exit_pattern;
use crate::ir::{
    Body, Code, Delay, Destination, Entry, Halt, NodeId, NodeKind, Origin, Outlet, OwnPort, Rule,
    Source, Target, Wire, binds_names,
};

pub fn method(cx: &Context) -> Tokens {
    let Context {
        this,
        context_type,
        item,
        ..
    } = cx;
    let (mut pieces, embed) = (Vec::new(), cx.embed());
    for node in 0..item.nodes.len() {
        pieces.push(node_code(cx, node));
    }
    for var in &item.vars {
        pieces.push(var.init.tokens());
    }
    pieces.push(cx.embed().hook(item.update.as_ref(), code!(dt)));
    pieces.extend(item.pull.as_ref().map(|pull| embed.expr(pull)));
    match &item.body {
        Body::Graph(graph) => {
            for wire in &graph.wires {
                pieces.push(wire_code(cx, wire));
            }
            pieces.extend(graph.complete.as_ref().map(|value| embed.expr(value)));
        }
        Body::Machine(machine) => {
            for rule in &machine.rules {
                pieces.push(rule_code(cx, rule));
            }
            if let Some(hook) = &machine.on_change {
                let embed = embed.name(&hook.from, code!(state));
                pieces.push(embed.name(&hook.to, code!(state)).block(&hook.block));
            }
        }
    }
    let header = cx.impl_for(&cx.vars_name);
    let state_enum = &cx.state_enum;
    let input = cx.input_type().unwrap_or_else(|| code!(()));
    code! {
        #[cfg(rust_analyzer)]
        #header {
            fn __edit(
                &mut #this, ctx: &mut #context_type, input: &#input,
                dt: __rt::Duration, reason: __rt::Reason, state: __rt::Option<#state_enum>,
            ) {
                #({ #pieces; })*
            }
        }
    }
}

/// The names in the code that belongs to `node`.
fn within<'a>(cx: &'a Context, node: NodeId) -> Embed<'a> {
    let params = cx.node(node).params.iter();
    params.fold(with_values(cx, Some(node)), |embed, param| {
        let ty = &param.ty;
        embed.name(&param.name, code!(__rt::stub::<#ty>()))
    })
}

/// The names of `innermost` and of the blocks around it.
fn with_values<'a>(cx: &'a Context, innermost: Option<NodeId>) -> Embed<'a> {
    let states = std::iter::successors(innermost, |&state| cx.node(state).parent);
    states.fold(cx.embed(), |embed, state| {
        let value = fields::value_type(cx, state).map(|ty| code!(__rt::stub::<&mut #ty>()));
        embed.state(&cx.node(state).name, value)
    })
}

fn node_code(cx: &Context, node: NodeId) -> Tokens {
    let embed = within(cx, node);
    let own = match &cx.node(node).kind {
        NodeKind::Typed { init: code, .. } | NodeKind::Watch(code) | NodeKind::Condition(code) => {
            embed.expr(code)
        }
        NodeKind::Inline {
            check: Some(check), ..
        } => embed.check(check),
        NodeKind::Action(block) => embed.block(block),
        NodeKind::Listen(listen) => {
            let block = listen.block.iter().map(|block| embed.block(block));
            let code = guarded(&embed, listen.guard.as_ref(), block.collect());
            under(&listen.pattern, &code!(input), &code)
        }
        NodeKind::Inline { check: None, .. } | NodeKind::Choice | NodeKind::Join => Tokens::new(),
        NodeKind::Computed { value, .. } | NodeKind::Until(value) => embed.expr(value),
    };
    let hooks = cx.node(node).hooks();
    let hooks = [
        (&hooks.enter, code!(())),
        (&hooks.update, code!(dt)),
        (&hooks.exit, code!(reason)),
    ];
    let hooks = hooks.map(|(hook, argument)| embed.clone().hook(hook.as_ref(), argument));
    code!(#own; #(#hooks)*)
}

fn wire_code(cx: &Context, wire: &Wire) -> Tokens {
    let embed = cx.embed();
    let block = wire.block.iter().map(|block| embed.block(block));
    let targets = wire.targets.iter().map(|target| match target {
        Target::Enter(entry) | Target::Restart(entry) => arguments(&embed, entry),
        Target::Halt(halt) => value(&embed, halt),
        Target::Abort(..) => Tokens::new(),
    });
    let code = code!(#(#block)* #(#targets)*);
    match &wire.source {
        Source::Node(node, Outlet::Own(port)) => under_exit(cx, *node, port, code),
        Source::Node(_, Outlet::OnDeactivate(Some(reasons))) => {
            under(reasons, &code!(reason), &code)
        }
        _ => code,
    }
}

fn rule_code(cx: &Context, rule: &Rule) -> Tokens {
    let embed = match &rule.from {
        Origin::States(states) if states.len() == 1 => within(cx, states[0]),
        Origin::Exit(node, _) | Origin::Choice(node) => within(cx, *node),
        _ => with_values(cx, rule.written_in),
    };
    let limit = rule.defer.iter().flat_map(|defer| &defer.limit);
    let delays = rule
        .after
        .iter()
        .chain(limit)
        .filter_map(|delay| match delay {
            Delay::Expr(delay) => Some(embed.expr(delay)),
            Delay::Literal { .. } => None,
        });
    let block = rule.block.iter().map(|block| embed.block(block));
    let target = rule.to.as_ref().map(|to| match to {
        Destination::Node(entry) => arguments(&embed, entry),
        Destination::Several(entries) => entries
            .iter()
            .map(|entry| arguments(&embed, entry))
            .collect(),
        Destination::Halt(halt) => value(&embed, halt),
    });
    let taken = guarded(&embed, rule.guard.as_ref(), code!(#(#block)* #target));
    let code = code!(#(#delays;)* #taken);
    match (&rule.from, &rule.on) {
        (Origin::Exit(node, port), _) => under_exit(cx, *node, port, code),
        (_, Some(pattern)) => under(pattern, &code!(input), &code),
        _ => code,
    }
}

/// `code` with what the guard binds.
fn guarded(embed: &Embed, guard: Option<&Code>, code: Tokens) -> Tokens {
    let code = match guard {
        Some(guard) if binds_names(guard) => embed.expr(&code!(if #guard { #code })),
        Some(guard) => {
            let guard = embed.expr(guard);
            code!({ #guard; #code })
        }
        None => return code,
    };
    code!(#code;)
}

fn arguments(embed: &Embed, entry: &Entry) -> Tokens {
    let arguments = entry.args.iter().map(|argument| embed.expr(argument));
    code!(#(#arguments;)*)
}

fn value(embed: &Embed, halt: &Halt) -> Tokens {
    let value = halt.value.iter().map(|value| embed.expr(value));
    code!(#(#value;)*)
}

fn under(pattern: &dyn Splice, value: &Tokens, code: &Tokens) -> Tokens {
    code!(if let #pattern = #value { #code })
}

fn under_exit(cx: &Context, node: NodeId, port: &OwnPort, code: Tokens) -> Tokens {
    match exit_pattern(cx, node, port) {
        Some((pattern, _)) => under(&pattern, &code!(__rt::stub()), &code),
        None => code,
    }
}
