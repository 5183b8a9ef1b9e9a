//! `NameVars`: the params and vars, and how they get their first values.

use super::parts::Field;
use super::std_traits;
use crate::analysis::Mentions;
use crate::code::{Splice, Tokens};
use crate::emit::context::{Context, fields};
use crate::emit::tokens::{declared, find_ident, generated_at, ident, only_if, refilled};
use crate::ir::Var;
use crate::names::plain;
use proc_macro2::{Ident, TokenTree};

pub fn declaration(cx: &Context) -> Tokens {
    let Context {
        vars_name, lints, ..
    } = cx;
    let header = &cx.item.header;
    let vis = &header.vis;
    let generics = &header.generics;
    let bounds = &header.generics.where_clause;
    let doc = format!("The params and vars of `{}`.", plain(&header.name));
    let fields = cx.item.vars.iter().map(|var| {
        let name = declared(&var.name);
        let ty = &var.ty;
        let docs = docs(var);
        code!(#docs pub #name: #ty,)
    });
    let phantom = cx.phantom().map(|ty| code!(__generics: #ty,));
    code! {
        #[doc = #doc]
        #lints
        #vis struct #vars_name #generics #bounds { #(#fields)* #phantom }
    }
}

fn docs(var: &Var) -> Tokens {
    let docs = &var.docs;
    match (docs.is_empty(), var.is_param) {
        (false, _) => code!(#(#docs)*),
        (true, true) => code!(#[doc = "A param, which `reset` keeps."]),
        (true, false) => code!(#[doc = "A var, which `reset` restores."]),
    }
}

pub fn constness(cx: &Context) -> Tokens {
    only_if(cx.item.header.options.const_new.is_some(), || code!(const))
}

/// The params that have no default, which are the arguments of `new`.
pub fn required<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Var> {
    cx.item.vars.iter().filter(|var| var.is_required)
}

/// The parameter list of `new`.
pub fn parameters(cx: &Context) -> Tokens {
    let parameters = required(cx).map(|Var { name, ty, .. }| {
        let name = declared(name);
        code!(#name: #ty,)
    });
    parameters.collect()
}

/// Statements that end in new vars. `choose` gives each one's value, from its initial one, which
/// for a required param is the argument of `new`.
pub fn construct(cx: &Context, choose: impl Fn(&Var, Tokens) -> Tokens) -> Tokens {
    let (params, vars): (Vec<&Var>, Vec<&Var>) = cx.item.vars.iter().partition(|var| var.is_param);
    let locals = params.into_iter().chain(vars).map(|var| {
        let value = choose(var, cx.or_stub(|| value(cx, var, without_self)));
        let (local, ty) = (local(&var.name), &var.ty);
        code!(let #local: #ty = #value;)
    });
    let fields = cx.item.vars.iter().map(|var| {
        let (name, local) = (declared(&var.name), local(&var.name));
        code!(#name: #local,)
    });
    let (name, phantom) = (&cx.vars_name, cx.phantom_value());
    code!(#(#locals)* #name { #(#fields)* #phantom })
}

/// Whether a first value or a type may name `self` or `Self`, and so must stand in a method of the
/// vars. Any other saves that function.
fn needs_methods(cx: &Context) -> bool {
    let is_own = |word: &Ident| word == "self" || word == "Self";
    cx.item.vars.iter().any(|Var { ty, init, .. }| {
        Mentions::of(init).may_return || find_ident(&code!(#ty #init), &is_own).is_some()
    })
}

/// In the item's `new`, its vars.
pub fn initial(cx: &Context) -> Tokens {
    if needs_methods(cx) {
        let (name, arguments) = (
            &cx.vars_name,
            required(cx).map(|param| declared(&param.name)),
        );
        return code!(#name::__new(#(#arguments),*));
    }
    let body = construct(cx, |_, initial| initial);
    code!({ #body })
}

/// In a method of the item, statements that give each var its first value again.
pub fn restore(cx: &Context) -> Tokens {
    match needs_methods(cx) {
        true => code!(self.__vars.__restore();),
        false => cx.in_item(&|| assignments(cx, &|_| true)),
    }
}

/// Statements that give the `chosen` vars their first values. Params are left alone.
fn assignments(cx: &Context, chosen: &dyn Fn(&Var) -> bool) -> Tokens {
    let mut statements = Tokens::new();
    for var in &cx.item.vars {
        if !var.is_param && chosen(var) {
            let (vars, name) = (cx.vars(), declared(&var.name));
            let value = cx.or_stub(|| value(cx, var, |code| code));
            statements.push(code!(#vars.#name = #value;));
        }
    }
    statements
}

/// The methods of the vars that give them their values.
pub fn methods(cx: &Context) -> Tokens {
    let (this, constness) = (&cx.this, constness(cx));
    let first = only_if(needs_methods(cx), || {
        let (parameters, new) = (parameters(cx), construct(cx, |_, initial| initial));
        let restore = assignments(cx, &|_| true);
        code! {
            #[inline] #constness fn __new(#parameters) -> Self { #new }
            #[inline] fn __restore(&mut #this) { #restore }
        }
    });
    let rework = only_if(cx.item.vars.iter().any(|var| var.is_param), || {
        let derived = assignments(cx, &|var| Mentions::of(&var.init).has_self());
        code!(#[inline] #constness fn __rework(&mut #this) { #derived })
    });
    let defaults = fields::defaults(cx);
    code!(#first #rework #defaults)
}

pub fn impls(cx: &Context) -> Tokens {
    let mut std_fields: Vec<_> = cx
        .item
        .vars
        .iter()
        .map(|var| Field::new(declared(&var.name), &var.ty))
        .collect();
    std_fields.extend(Field::phantom(cx));
    std_traits::for_struct(cx, &cx.vars_name, &std_fields)
}

/// The `with_name` method of each param.
pub fn setters(cx: &Context) -> Tokens {
    let constness = constness(cx);
    let setters = cx.item.vars.iter().filter(|var| var.is_param).map(|param| {
        let setter = Ident::new(
            &format!("with_{}", plain(&param.name)),
            generated_at(param.name.span()),
        );
        let name = declared(&param.name);
        let ty = &param.ty;
        let docs = &param.docs;
        let doc = format!(
            "Sets the param `{}`, and works out again the vars that read params.\n",
            plain(&name)
        );
        code! {
            #[doc = #doc]
            #(#docs)*
            #[inline]
            #[must_use]
            pub #constness fn #setter(mut self, value: #ty) -> Self {
                self.__vars.#name = value;
                self.__vars.__rework();
                self
            }
        }
    });
    setters.collect()
}

fn value(cx: &Context, var: &Var, adapt: fn(Tokens) -> Tokens) -> Tokens {
    if var.is_required {
        return declared(&var.name).tokens();
    }
    let value = adapt(var.init.tokens());
    // A closure keeps a `return` local, and cannot be called in a `const fn`.
    if Mentions::of(&var.init).may_return && cx.item.header.options.const_new.is_none() {
        code!(__rt::run(|| #value))
    } else {
        value
    }
}

fn local(name: &Ident) -> Ident {
    let mut local = ident(&format!("self_{}", plain(name)));
    local.set_span(generated_at(name.span()));
    local
}

/// Turns each `self.name` into a local, for the time when there is no `self` yet.
fn without_self(code: Tokens) -> Tokens {
    let tokens = code.trees();
    let mut output = Tokens::new();
    let mut rest = &tokens[..];
    loop {
        rest = match rest {
            [
                TokenTree::Ident(this),
                TokenTree::Punct(dot),
                TokenTree::Ident(name),
                rest @ ..,
            ] if this == "self" && dot.as_char() == '.' => {
                output.push(local(name).tokens());
                rest
            }
            [TokenTree::Group(group), rest @ ..] => {
                output.push(refilled(group, without_self(group.stream().tokens())));
                rest
            }
            [token, rest @ ..] => {
                output.push(token.tokens());
                rest
            }
            [] => return output,
        };
    }
}
