//! `#[cfg]` inside an item.
//!
//! Only rustc can evaluate a predicate. So an item that uses one expands to two invocations of the
//! macro, under `cfg(p)` and `cfg(not(p))`, each led by the verdicts so far: `@cfg(true false)`.
//! The verdicts are in the order in which the predicates are first met.

use crate::diagnostic::{Result, error_over};
use crate::limits;
use crate::syntax::Cursor;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Path;

/// The predicates that one item has used so far, and what is known of them.
#[derive(Default)]
pub struct Cfg<'a> {
    /// A tool's own answers, which need no rounds.
    judge: Option<&'a mut dyn FnMut(&TokenStream) -> bool>,
    verdicts: Vec<bool>,
    seen: Vec<String>,
    undecided: Option<TokenStream>,
    over_limit: bool,
}

impl<'a> Cfg<'a> {
    /// Asks `judge` whether each predicate holds.
    pub fn asking(judge: &'a mut dyn FnMut(&TokenStream) -> bool) -> Self {
        Self {
            judge: Some(judge),
            ..Self::default()
        }
    }

    /// Takes the verdicts that an earlier round put before the item.
    pub fn resume(input: &mut Cursor) -> Self {
        let mut cfg = Self::default();
        if input.is_punct(0, "@") && input.is_word(1, "cfg") {
            input.skip(2);
            if let Some(verdicts) = input.eat_group(Delimiter::Parenthesis) {
                let verdicts = verdicts.stream().into_iter();
                cfg.verdicts = verdicts
                    .map(|verdict| verdict.to_string() == "true")
                    .collect();
            }
        }
        cfg
    }

    /// Whether `predicate` holds. One that is not decided yet holds for now.
    pub fn holds(&mut self, predicate: &TokenStream) -> Result<bool> {
        if !is_predicate(predicate.clone()) {
            let help = "write a predicate such as `test`, `feature = \"debug\"` or `not(unix)`";
            return Err(error_over(predicate, "malformed `cfg` predicate", help));
        }
        let text = predicate.to_string();
        let known = self.seen.iter().position(|seen| *seen == text);
        let index = known.unwrap_or(self.seen.len());
        if index == limits::CFG_PREDICATES {
            return self.refuse(predicate);
        }
        if known.is_none() {
            self.seen.push(text);
        }
        if let Some(judge) = &mut self.judge {
            return Ok(judge(predicate));
        }
        Ok(self.verdicts.get(index).copied().unwrap_or_else(|| {
            self.undecided.get_or_insert_with(|| predicate.clone());
            true
        }))
    }

    fn refuse(&mut self, predicate: &TokenStream) -> Result<bool> {
        if std::mem::replace(&mut self.over_limit, true) {
            return Ok(true);
        }
        let limit = limits::CFG_PREDICATES;
        Err(error_over(
            predicate,
            format_args!("too many `cfg` predicates: the limit is {limit} distinct ones per item"),
            "move some of the nodes into a nested graph or machine",
        ))
    }

    /// Whether the item was refused before its predicates were decided.
    pub fn is_over_limit(&self) -> bool {
        self.over_limit
    }

    /// The invocations that decide the next predicate of `item`, if one is left.
    pub fn next_round(&self, item: &TokenStream, crate_path: Option<&Path>) -> Option<TokenStream> {
        let predicate = self.undecided.as_ref().filter(|_| !self.over_limit)?;
        let runtime = crate_path.map_or_else(|| quote!(::statescript), |path| quote!(#path));
        let verdicts = &self.verdicts;
        Some(quote! {
            #[cfg(#predicate)]
            #runtime::graph! { @cfg(#(#verdicts)* true) #item }
            #[cfg(not(#predicate))]
            #runtime::graph! { @cfg(#(#verdicts)* false) #item }
        })
    }
}

/// rustc may keep both invocations under a predicate that it rejects, so none may reach it.
fn is_predicate(tokens: TokenStream) -> bool {
    let mut input = Cursor::over(tokens);
    input.open_invisible();
    let Some(name) = input.eat_ident() else {
        return false;
    };
    let well_formed = if let Some(group) = input.eat_group(Delimiter::Parenthesis) {
        let operands = Cursor::inside(&group).comma_separated().unwrap_or_default();
        let takes_them = name == "all" || name == "any" || name == "not" && operands.len() == 1;
        takes_them && operands.into_iter().all(is_predicate)
    } else if input.eat_punct("=") {
        matches!(input.advance(), Some(TokenTree::Literal(value)) if value.to_string().starts_with(['"', 'r']))
    } else {
        true
    };
    well_formed && input.is_empty()
}
