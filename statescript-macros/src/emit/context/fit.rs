//! Calling the steps that need a state's `Behavior`, such that a missing one is a single error.

use super::Context;
use super::generics::is_generic;
use super::state_types::StateType;
use crate::code::Tokens;
use crate::emit::tokens::{generated_at, ident, located_at, number};
use crate::ir::NodeId;

/// Whether the type's `Behavior` is left for rustc to check, since no constant can probe it.
fn is_unprobed(cx: &Context, ty: &StateType) -> bool {
    !ty.is_exit_only && (ty.is_generic || is_generic(cx.item, &cx.context_type))
}

fn marker(cx: &Context, index: usize) -> Tokens {
    let (index, vars) = (number(index), cx.applied(&cx.vars_name));
    // rustc suggests a `where` clause after this token.
    let end = code_at!(generated_at(cx.item.header.before_where)=> >);
    code!(__Fit<#index, #vars #end)
}

/// The one place where rustc checks each of those.
fn impls(cx: &Context) -> Tokens {
    let (generics, _, bounds) = cx.item.header.generics.split_for_impl();
    let context = &cx.context_type;
    let types = cx.types.all.iter().enumerate();
    let impls: Tokens = types
        .filter(|(_, ty)| is_unprobed(cx, ty))
        .map(|(index, ty)| {
            let (marker, state) = (marker(cx, index), located_at(&ty.name, ty.written.span()));
            code!(impl #generics __rt::Fit<#context> for #marker #bounds { type State = #state; })
        })
        .collect();
    if impls.is_empty() {
        return impls;
    }
    code!(struct __Fit<const TYPE: usize, __V>(__V); #impls)
}

impl StateType {
    /// The local `input` as this type takes it, in an `Option`. A mismatch is reported at the type.
    pub fn input(&self, cx: &Context) -> Tokens {
        let (name, sent, input) = (&self.name, cx.input_type(), ident("input"));
        let (name, context) = (located_at(name, self.written.span()), &cx.context_type);
        code_at!(generated_at(self.written.span())=> __rt::input_for::<#name, #sent, #context, _>(#input))
    }
}

impl Context<'_> {
    pub fn fit_impls(&self) -> Tokens {
        impls(self)
    }

    /// The `Fit` of the state `node`, which is stored as `ty`.
    pub fn fit(&self, node: NodeId, ty: &Tokens) -> Tokens {
        match self.types.index_of(node) {
            Some(index) if is_unprobed(self, &self.types.all[index]) => marker(self, index),
            _ => code!(__rt::Fits<#ty>),
        }
    }

    /// The path of the runtime's function `module::name`, for the state `node`.
    pub fn step(&self, module: &str, name: &str, node: NodeId) -> Tokens {
        let (module, name) = (ident(module), ident(name));
        let fit = self.fit(node, &code!(_));
        code!(__rt::#module::#name::<#fit, _>)
    }
}
