//! `NameState`, and the tables that go by its variants.

use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::tokens::{declared, number, only_if};
use crate::ir::NodeId;
use crate::names::plain;
use proc_macro2::Ident;
use syn::{Attribute, LitStr, Visibility};

/// A public enum of unit variants, each with its docs or else enough of one for `missing_docs`.
pub fn unit_enum<'a>(
    cx: &Context,
    name: &Ident,
    doc: &str,
    variants: impl Iterator<Item = (&'a Ident, &'a [Attribute])>,
) -> Tokens {
    let (vis, lints) = (&cx.item.header.vis, &cx.lints);
    let variants = variants.map(|(variant, docs)| {
        let variant = declared(variant);
        let fallback = only_if(
            docs.is_empty() && matches!(vis, Visibility::Public(_)),
            || {
                let doc = format!("`{}`.", plain(&variant));
                code!(#[doc = #doc])
            },
        );
        code!(#(#docs)* #fallback #variant,)
    });
    let variants = Tokens::from_iter(variants);
    let derive = only_if(
        !variants.is_empty(),
        || code!(#[derive(::core::cmp::PartialEq)]),
    );
    code!(#[doc = #doc] #lints #derive #vis enum #name { #variants })
}

/// Implements the standard traits that [`unit_enum`] does not derive.
pub fn unit_enum_impls<'a>(name: &Ident, variants: impl Iterator<Item = &'a Ident>) -> Tokens {
    let variants = Vec::from_iter(variants.map(plain)).join(" ");
    match variants.is_empty() {
        true => code!(__rt::unit_enum!(#name, arms: {});),
        false => code!(__rt::unit_enum!(#name, variants: #variants);),
    }
}

impl Context<'_> {
    fn has_tags(&self) -> bool {
        (self.states.iter()).any(|&node| self.node(node).tag.is_some())
    }

    /// Whether each state has the same index among the states as among the nodes.
    pub fn states_come_first(&self) -> bool {
        self.states.iter().copied().eq(0..self.states.len())
    }

    /// A state's tag, which is its name unless it is given one.
    pub fn tag_of(&self, state: NodeId) -> String {
        let node = self.node(state);
        (node.tag.as_ref()).map_or_else(|| plain(&node.name), LitStr::value)
    }

    /// The states' tags, as a slice.
    pub fn tags(&self) -> Tokens {
        let name = &self.state_enum;
        match self.has_tags() {
            true => code!(#name::__TAGS),
            false => code!(#name::__NAMES),
        }
    }

    /// The index among the nodes of the state in the local `state`.
    pub fn node_of_state(&self) -> Tokens {
        let name = &self.state_enum;
        match self.states_come_first() {
            true => code!(state as u16),
            false => code!(#name::__NODES[state as usize]),
        }
    }

    /// The `Option` of a state, from that of its index.
    pub fn state_at(&self, index: &Tokens) -> Tokens {
        let name = &self.state_enum;
        code!(__rt::nth(&#name::ALL, #index))
    }
}

pub fn declaration(cx: &Context) -> Tokens {
    let doc = format!("The states of `{}`.", plain(&cx.item.header.name));
    let states = cx.states.iter().map(|&node| cx.node(node));
    unit_enum(
        cx,
        &cx.state_enum,
        &doc,
        states.map(|node| (&node.variant, &node.docs[..])),
    )
}

pub fn impls(cx: &Context) -> Tokens {
    let name = &cx.state_enum;
    let states: Vec<_> = cx.states.iter().map(|&node| cx.node(node)).collect();
    let count = number(states.len());
    let variants = states.iter().map(|node| &node.variant);
    let names = states.iter().map(|node| plain(&node.name));
    let tags = only_if(cx.has_tags(), || {
        let tags = cx.states.iter().map(|&state| cx.tag_of(state));
        code!(const __TAGS: &'static [&'static str] = &[#(#tags),*];)
    });
    let nodes = only_if(!cx.states_come_first(), || {
        let nodes = cx.states.iter().copied().map(number);
        code!(const __NODES: &'static [u16] = &[#(#nodes),*];)
    });
    let hierarchy = only_if(cx.item.has_blocks(), || hierarchy(cx));
    let debug = unit_enum_impls(name, variants.clone());
    code! {
        __rt::state_enum!(#name, #count, [#(#variants = #names),*], { #tags #nodes #hierarchy });
        #debug
    }
}

/// The methods that only a machine with blocks has.
fn hierarchy(cx: &Context) -> Tokens {
    let name = &cx.state_enum;
    let parents = cx.states.iter().map(|&node| match cx.node(node).parent {
        Some(block) => {
            let block = cx.state_variant(block);
            code!(__rt::Some(#block))
        }
        None => code!(__rt::None),
    });
    // A block's contents follow it in declaration order, so they end at its last descendant.
    let mut last: Vec<usize> = (0..cx.states.len()).collect();
    for (index, &node) in cx.states.iter().enumerate() {
        for block in cx.item.ancestors(node) {
            last[cx.state_index(block)] = index;
        }
    }
    let last = last.into_iter().map(number);
    code! {
        /// The block that the state is declared in, unless it is at the top level.
        #[inline]
        #[must_use]
        pub const fn parent(self) -> __rt::Option<Self> {
            const __PARENTS: &[__rt::Option<#name>] = &[#(#parents),*];
            __PARENTS[self as usize]
        }

        /// Whether the state is `block` itself, or inside it at any depth.
        #[inline]
        #[must_use]
        pub const fn is_within(self, block: Self) -> bool {
            const __LAST: &[u16] = &[#(#last),*];
            block as u16 <= self as u16 && self as u16 <= __LAST[block as usize]
        }
    }
}
