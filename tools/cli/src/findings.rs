//! Every mistake that can be seen in the selected crates without a build.

use crate::analysis::Analyses;
use crate::index::{Index, ItemId, Site};
use crate::ports;
use crate::source::range;
use crate::types::{Types, read_derive};
use statescript_syntax::derive::Role;
use statescript_syntax::diagnostic::{Diagnostic, Diagnostics};
use statescript_syntax::pipeline::{Outcome, analyse};

pub struct Finding {
    pub site: Site,
    pub diagnostic: Diagnostic,
}

impl Finding {
    /// One about the macro's whole call has no place of its own, and gets `fallback`.
    pub fn new(site: &Site, mut diagnostic: Diagnostic, fallback: proc_macro2::Span) -> Self {
        if range(diagnostic.span).is_empty() {
            diagnostic.span = fallback.into();
        }
        let site = site.clone();
        Self { site, diagnostic }
    }
}

/// In the order of files and items.
pub fn findings(index: &Index) -> Vec<Finding> {
    let analyses = Analyses::new(index);
    let invocations = index.invocations.iter().enumerate();
    let mut findings = Vec::new();
    for (invocation, it) in index.selected(invocations, |(_, it)| (&it.site, it.start)) {
        if it.items.is_empty()
            && let [Outcome::Broken(errors, _)] = &*analyse(it.body.stream())
        {
            findings.extend(
                errors
                    .iter()
                    .map(|error| Finding::new(&it.site, error.clone(), it.body.span())),
            );
        }
        for position in 0..it.items.len() {
            findings.extend(of_item(
                &analyses,
                ItemId {
                    invocation,
                    position,
                },
            ));
        }
    }
    for definition in index.selected(index.definitions.iter(), |it| (&it.site, it.start)) {
        for role in [Role::State, Role::ExitEvents, Role::Ports] {
            let mut errors = Diagnostics::default();
            if let Some((model, false)) = read_derive(index, definition, role, &mut errors) {
                let name = model.subject.name.span();
                findings.extend(
                    errors
                        .iter()
                        .map(|it| Finding::new(&definition.site, it.clone(), name)),
                );
            }
        }
    }
    findings
}

pub fn of_item(analyses: &Analyses, id: ItemId) -> Vec<Finding> {
    let (invocation, analysis) = (&analyses.index.invocations[id.invocation], analyses.of(id));
    let mut errors = analysis.errors.clone();
    if let Some(item) = analysis.item.as_ref().filter(|_| !analysis.is_conditional) {
        let types = Types {
            analyses,
            scope: invocation.site.scope,
            generics: &item.header.generics,
        };
        errors.extend(ports::errors(item, &analysis.gaps, types));
    }
    let finding = |error| Finding::new(&invocation.site, error, invocation.body.span());
    errors.into_iter().map(finding).collect()
}
