//! The explicit tags of a machine of two or three states.
//!
//! The variants that are not running have negative ones. One comparison, read as both signed and
//! unsigned, then tells each state and "not running" apart, which is quicker than a jump table.

use super::{Slot, Variant};
use crate::emit::thresholds::COMPARED;
use crate::ir::Param;
use proc_macro2::TokenStream;
use quote::ToTokens;

impl Slot<'_> {
    /// The tag of the first variant that is not running, if the tags are explicit.
    pub(super) fn first_idle_tag(&self) -> Option<i8> {
        let idle = self.variants.len() + self.idle_phases().len();
        (2..=COMPARED)
            .contains(&self.cx.states.len())
            .then(|| -(idle as i8))
    }

    /// The explicit tag of the local `slot`. Those of the states count down to zero.
    pub fn tag(&self) -> Option<TokenStream> {
        let name = &self.name;
        let running = self.variants.iter().map(|variant| variant.running.clone());
        let paused = self.variants.iter().map(|variant| variant.paused.clone());
        let idle = paused
            .chain(self.idle_phases())
            .zip(self.first_idle_tag()?..);
        let arms = running.rev().zip(0..).chain(idle);
        let arms = arms.map(|(variant, tag)| code!(#name::#variant { .. } => #tag,));
        Some(code!(match slot { #(#arms)* }))
    }

    /// Whether the state's value is known to fit between a tag and a clock. Fields behind explicit
    /// tags stay in their written order, and a clock in front wastes at most four bytes.
    pub(super) fn has_tiny_value(&self, variant: &Variant) -> bool {
        let is_tiny = |param: &Param| {
            let ty = param.ty.to_token_stream().to_string();
            ["bool", "u8", "i8", "u16", "i16"].contains(&ty.as_str())
        };
        let node = variant.state.map(|node| self.cx.node(node));
        node.is_some_and(|node| node.has_fields() && node.params.iter().all(is_tiny))
    }
}
