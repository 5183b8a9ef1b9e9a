//! What the macro's front end makes of each item, with `#[cfg]` decided.

use crate::conditions::for_each_setting;
use crate::index::{Index, ItemId};
use crate::source::range;
use proc_macro2::{Delimiter, TokenStream};
use statescript_syntax::diagnostic::Diagnostic;
use statescript_syntax::ir;
use statescript_syntax::names::find_ident;
use statescript_syntax::pipeline::{self, Outcome, analyse_with};
use statescript_syntax::resolve::Gaps;
use statescript_syntax::syntax::Cursor;
use statescript_syntax::tree::{self, Attr};
use std::cell::OnceCell;

#[derive(Default)]
pub struct Analysis {
    /// All that could be read of it, under the first setting that has no error, or else the first.
    pub item: Option<ir::Item>,
    pub gaps: Gaps,
    pub is_valid: bool,
    /// Those that it has under every setting.
    pub errors: Vec<Diagnostic>,
    /// Whether some statement has a `#[cfg]`.
    pub is_conditional: bool,
}

/// Works out each invocation when it is first asked for.
pub struct Analyses<'a> {
    pub index: &'a Index,
    invocations: Vec<OnceCell<Vec<Analysis>>>,
}

impl<'a> Analyses<'a> {
    pub fn new(index: &'a Index) -> Self {
        let invocations = index.invocations.iter().map(|_| OnceCell::new()).collect();
        Self { index, invocations }
    }

    pub fn of(&self, item: ItemId) -> &Analysis {
        let all = self.invocations[item.invocation].get_or_init(|| self.analyse(item.invocation));
        &all[item.position]
    }

    fn analyse(&self, invocation: usize) -> Vec<Analysis> {
        let invocation = &self.index.invocations[invocation];
        let trees = || invocation.items.iter().map(|parsed| parsed.item.as_ref());
        let own: Vec<Vec<_>> = trees()
            .map(|item| {
                item.iter()
                    .flat_map(|item| &item.attributes)
                    .filter_map(condition)
                    .collect()
            })
            .collect();
        let texts: Vec<_> = own
            .iter()
            .map(|own| format!("{}", TokenStream::from_iter(own.clone())))
            .collect();
        let mut analyses: Vec<Option<Analysis>> = trees().map(|_| None).collect();
        // The items that share their own `#[cfg]` are analysed together, where it holds.
        for first in (0..own.len()).filter(|&first| !texts[..first].contains(&texts[first])) {
            let conditions = [&*invocation.site.conditions, &own[first]].concat();
            for_each_setting(
                self.index.crate_of(&invocation.site),
                &conditions,
                |setting| {
                    let outcomes =
                        analyse_with(invocation.body.stream(), &mut |it| setting.holds(it));
                    let mut has_errors = false;
                    for ((outcome, analysis), text) in
                        outcomes.into_iter().zip(&mut analyses).zip(&texts)
                    {
                        if *text == texts[first] {
                            has_errors |= !merge(analysis, outcome).is_valid;
                        }
                    }
                    has_errors
                },
            );
        }
        if trees().any(is_conditional) {
            // An item with too many predicates is refused before any of them is decided.
            let outcomes = pipeline::analyse(invocation.body.stream()).into_iter();
            for ((outcome, analysis), tree) in outcomes.zip(&mut analyses).zip(trees()) {
                if matches!(outcome, Outcome::Broken(..))
                    && is_conditional(tree)
                    && analysis.take().is_some()
                {
                    merge(analysis, outcome);
                }
            }
        }
        let analyses = analyses
            .into_iter()
            .zip(trees())
            .map(|(analysis, tree)| Analysis {
                is_conditional: is_conditional(tree),
                ..analysis.unwrap_or_default()
            });
        analyses.collect()
    }
}

fn is_conditional(item: Option<&tree::Item>) -> bool {
    let contents = item.and_then(|item| item.contents.as_ref());
    let code = contents.map(|it| it.braces.stream()).unwrap_or_default();
    find_ident(code, &|word| word == "cfg" || word == "cfg_attr").is_some()
}

fn condition(attribute: &Attr) -> Option<TokenStream> {
    let mut input = Cursor::over(attribute.content.clone());
    input.eat_word("cfg")?;
    Some(input.eat_group(Delimiter::Parenthesis)?.stream())
}

/// Adds what one more setting says.
fn merge(so_far: &mut Option<Analysis>, outcome: Outcome) -> &Analysis {
    let mut new = Analysis::default();
    match outcome {
        Outcome::Valid(item) => (new.item, new.is_valid) = (Some(item), true),
        Outcome::Broken(errors, remains) => {
            new.errors = errors.iter().cloned().collect();
            (new.item, new.gaps) = remains.map_or_else(Default::default, |it| (Some(it.0), it.1));
        }
        Outcome::Deferred(_) | Outcome::Disabled => {}
    }
    if let Some(ir::Item {
        nodes,
        body: ir::Body::Machine(machine),
        ..
    }) = &mut new.item
    {
        // The front end keeps a jump whose target it could not find, for the sake of its keyword.
        machine.jumps.retain(|jump| jump.to.node < nodes.len());
    }
    let merged = match so_far.take() {
        Some(mut old) if old.is_valid || !new.is_valid => {
            let place = |error: &Diagnostic| (range(error.span), error.message.clone());
            old.errors
                .retain(|error| new.errors.iter().any(|it| place(it) == place(error)));
            old
        }
        _ => new,
    };
    so_far.insert(merged)
}
