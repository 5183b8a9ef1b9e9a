//! The states of a graph that are stored as one type, and what is known of how they are updated.

use crate::emit::tokens::ident;
use crate::emit::{Context, fields};
use crate::ir::{NodeId, NodeKind};
use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

/// A fact that is known now, or only to rustc.
pub enum Fact {
    No,
    Yes,
    Const(TokenStream),
}

impl Fact {
    pub fn known(holds: bool) -> &'static Self {
        if holds { &Self::Yes } else { &Self::No }
    }

    /// `statements`, to be run if the fact holds.
    pub fn then(&self, statements: TokenStream) -> TokenStream {
        match self {
            Self::Const(holds) if !statements.is_empty() => code!(if #holds { #statements }),
            Self::Yes => statements,
            _ => TokenStream::new(),
        }
    }

    pub fn may_hold(&self) -> bool {
        !matches!(self, Self::No)
    }
}

impl ToTokens for Fact {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Const(holds) => holds.to_tokens(tokens),
            known => known.may_hold().to_tokens(tokens),
        }
    }
}

/// The states that are stored as one type, in one array.
pub struct Pool {
    pub field: Ident,
    pub ty: TokenStream,
    /// In update order.
    pub members: Vec<NodeId>,
    /// Whether its states leave their time to the graph's countdown.
    pub is_lazy: Fact,
    /// Whether its states are visited in every update.
    pub is_polled: Fact,
    /// How many places it needs if its states share them.
    pub shared_len: usize,
}

impl Pool {
    pub fn is_updated(&self) -> bool {
        self.is_lazy.may_hold() || self.is_polled.may_hold()
    }
}

/// States with equal keys are stored, and visited, alike.
pub fn pool_key(cx: &Context, node: NodeId) -> (&'static str, Option<usize>, bool) {
    let declaration = cx.node(node);
    let (kind, ty) = match declaration.kind {
        NodeKind::Watch(_) => ("watch", None),
        NodeKind::Listen(_) => ("listen", None),
        _ if declaration.has_fields() => ("fields", Some(node)),
        _ => ("state", cx.types.index_of(node)),
    };
    (kind, ty, declaration.hooks().update.is_some())
}

pub fn new_pool(cx: &Context, node: NodeId, index: usize) -> Pool {
    let runtime = &cx.runtime;
    let declaration = cx.node(node);
    let own_type = cx.types.get(node).map(|ty| &ty.name);
    let exit = own_type.cloned().unwrap_or(code!(#runtime::Never));
    let ty = match &declaration.kind {
        NodeKind::Typed { .. } => code!(#own_type),
        NodeKind::Watch(_) => code!(#runtime::Watch),
        NodeKind::Listen(_) => code!(#runtime::Listen),
        _ if declaration.has_fields() => {
            let fields = fields::struct_type(cx, node);
            code!(#runtime::Fields<#fields, #exit>)
        }
        _ => code!(#runtime::Bare<#exit>),
    };
    let (is_lazy, is_polled) = match &declaration.kind {
        _ if declaration.hooks().update.is_some() => (Fact::No, Fact::Yes),
        NodeKind::Typed { .. } => (
            Fact::Const(code!(<#ty as #runtime::State>::LAZY)),
            Fact::Const(code!(!<#ty as #runtime::State>::LAZY)),
        ),
        NodeKind::Watch(_) | NodeKind::Inline { check: Some(_), .. } => (Fact::No, Fact::Yes),
        _ => (Fact::No, Fact::No),
    };
    Pool {
        field: ident(&format!("pool{index}")),
        ty,
        members: Vec::new(),
        is_lazy,
        is_polled,
        shared_len: 0,
    }
}
