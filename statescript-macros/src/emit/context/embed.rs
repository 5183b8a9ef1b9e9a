//! Puts a user's code among ours, with the names that it is promised.

use super::Context;
use super::naming::default_name;
use crate::analysis::Mentions;
use crate::code::{Splice, Tokens};
use crate::emit::tokens::{call_at, ends, only_if};
use crate::ir::{Block, Check, Code, Entry, Hook};
use proc_macro2::Ident;

/// The names around one piece of user's code. Only those that it mentions are declared.
#[derive(Clone)]
pub struct Embed<'a> {
    cx: &'a Context<'a>,
    /// The state that the code belongs to and the blocks around it, by name, with their values.
    states: Vec<(&'a Ident, Tokens)>,
    names: Vec<(&'a Ident, Tokens)>,
    /// A pattern further out, whose bindings win.
    pattern: Option<Tokens>,
}

impl Context<'_> {
    pub fn embed(&self) -> Embed<'_> {
        Embed::new(self)
    }

    /// The value that a `halt` or `complete` finishes with.
    pub fn exit_value(&self, embed: &Embed, value: Option<&Code>) -> Tokens {
        match value {
            Some(value) => embed.expr(value),
            None => self.or_stub(|| code!(__rt::Done::Done)),
        }
    }
}

impl<'a> Embed<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self {
            cx,
            states: Vec::new(),
            names: Vec::new(),
            pattern: None,
        }
    }

    pub fn state(mut self, name: &'a Ident, value: Option<Tokens>) -> Self {
        self.states.extend(value.map(|value| (name, value)));
        self
    }

    pub fn name(mut self, name: &'a Ident, value: Tokens) -> Self {
        self.names.push((name, value));
        self
    }

    pub fn under(mut self, pattern: Option<Tokens>) -> Self {
        self.pattern = pattern;
        self
    }

    /// Whether code with these mentions means a state by `name`. A stub has no code.
    pub fn means_state(&self, mentions: &Mentions, name: &Ident) -> bool {
        !self.cx.is_stub && mentions.has(name) && !mentions.calls(name) && !self.is_bound(name)
    }

    fn is_bound(&self, name: &Ident) -> bool {
        self.pattern
            .as_ref()
            .is_some_and(|pattern| Mentions::of_pattern(pattern).has(name))
    }

    fn declarations(&self, mentions: &Mentions, is_shared: bool) -> Tokens {
        // The second statement keeps a mention that was none from being reported as unused.
        let bind = |name: &Ident, value: &Tokens| code!(let #name = #value; let _ = &#name;);
        let lend = |name: &Ident, reference: &Tokens| {
            let is_hidden = self.names.iter().any(|(other, _)| *other == name);
            let silence = only_if(
                is_hidden || !mentions.surely_uses(name),
                || code!(let _ = &#name;),
            );
            if is_shared {
                code!(__rt::read_only!(#name = #reference); #silence)
            } else {
                code!(let #name = #reference; #silence)
            }
        };
        let is_used = |name: &Ident| {
            name != "_" && (mentions.has(name) || mentions.calls(name)) && !self.is_bound(name)
        };
        let mut declarations = Tokens::new();
        for (name, value) in &self.states {
            if self.means_state(mentions, name) {
                declarations.push(lend(name, value));
            }
        }
        let context = &self.cx.item.header.context;
        if is_used(context) {
            let reference = if is_shared {
                code!(ctx)
            } else {
                code!(&mut *ctx)
            };
            declarations.push(lend(context, &reference));
        }
        let others = self.names.iter().filter(|(name, _)| is_used(name));
        declarations.extend(others.map(|(name, value)| bind(name, value)));
        declarations
    }

    fn wrap(&self, code: &Tokens, is_shared: bool, body: Tokens) -> Tokens {
        self.cx.or_stub(|| self.with_names(code, is_shared, body))
    }

    fn with_names(&self, code: &Tokens, is_shared: bool, body: Tokens) -> Tokens {
        let mentions = Mentions::of(code);
        let names = self.declarations(&mentions, is_shared);
        // A closure costs compile time, so there is one only where it makes a difference.
        if is_shared && (mentions.may_return || mentions.has_self()) {
            let ask = call_at(code, "ask", &code!(|| #body));
            code!({ #names #ask })
        } else if mentions.may_return {
            let run = call_at(code, "run", &code!(|| #body));
            code!({ #names #run })
        } else if names.is_empty() && !is_shared {
            body
        } else {
            code!({ #names #body })
        }
    }

    /// An expression that may change the context and the vars.
    pub fn expr(&self, code: &dyn Splice) -> Tokens {
        let code = code.tokens();
        self.wrap(&code, false, code.clone())
    }

    /// Likewise, if its value is used later. What it borrows for too long is reported at its start.
    pub fn lasting(&self, code: &dyn Splice) -> Tokens {
        // As a stream, it keeps that place when the code around it is given another.
        self.expr(code).shown_at(ends(code).0).stream().tokens()
    }

    /// An expression that may only read, in braces.
    pub fn shared(&self, code: &dyn Splice) -> Tokens {
        let code = code.tokens();
        self.wrap(&code, true, code.clone())
    }

    /// A block, as a statement.
    pub fn block(&self, block: &Block) -> Tokens {
        let block = self.cx.if_sound(|| {
            let code = block.stream().tokens();
            let mentions = Mentions::of(&code);
            let names = self.declarations(&mentions, false);
            if mentions.may_return {
                let run = call_at(&code, "run", &code!(|| { #block; }));
                code!({ #names #run; })
            } else {
                code!({ #names #block; })
            }
        });
        block.unwrap_or_default()
    }

    /// An inline state's `check`, as an expression.
    pub fn check(&self, Check { exit, block }: &Check) -> Tokens {
        self.wrap(
            &block.stream().tokens(),
            false,
            code!(__rt::run(|| -> __rt::Option<#exit> #block)),
        )
    }

    /// A hook, if there is one, whose argument is `argument`.
    pub fn hook(mut self, hook: Option<&'a Hook>, argument: Tokens) -> Tokens {
        let Some(hook) = hook else {
            return Tokens::new();
        };
        self.names
            .extend(hook.argument.as_ref().map(|name| (name, argument)));
        self.block(&hook.block)
    }

    /// The arguments for an entry, as a tuple. Those left out take their defaults.
    pub fn arguments(&self, entry: &Entry) -> Tokens {
        let params = &self.cx.item.nodes[entry.node].params;
        let vars = self.cx.vars();
        let values = (0..params.len()).map(|at| match entry.args.get(at) {
            Some(argument) => self.lasting(argument),
            None => {
                let default = default_name(entry.node, at);
                code!(#vars.#default(ctx))
            }
        });
        code!((#(#values,)*))
    }
}
