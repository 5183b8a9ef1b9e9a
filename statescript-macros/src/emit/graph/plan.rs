//! All that is known of a graph before any of its code is written.

use super::groups::Groups;
use super::storage::Storage;
use crate::analysis::Wiring;
use crate::code::Tokens;
use crate::emit::context::Context;
use crate::emit::tokens::ident;
use crate::ir::NodeId;
use crate::lower::graph::Program;
use crate::names::plain;
use proc_macro2::Ident;

pub struct Plan<'a> {
    pub cx: &'a Context<'a>,
    pub wiring: &'a Wiring<'a>,
    pub program: &'a Program<'a>,
    pub storage: &'a Storage<'a>,
    pub groups: Groups<'a>,
}

impl Plan<'_> {
    /// The name of the method that plays `role` for a node.
    pub fn name(&self, role: &str, node: NodeId) -> Ident {
        ident(&format!("__{role}_{}", plain(&self.cx.node(node).name)))
    }

    /// A method of the vars that takes part in a pass. `rest` follows the context.
    pub fn method(&self, name: &Ident, rest: &Tokens, output: &Tokens, body: &Tokens) -> Tokens {
        let (this, context, nodes) = (&self.cx.this, &self.cx.context_type, self.storage.ty());
        code! {
            #[inline]
            fn #name<__O: __rt::Observer>(
                &mut #this,
                pass: &mut __rt::Pass<'_, #nodes, __O>,
                ctx: &mut #context,
                #rest
            ) #output {
                #body
            }
        }
    }
}
