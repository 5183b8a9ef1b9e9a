//! The items of one `graph!`: their names must differ, and none may hold itself.

use super::digraph::Digraph;
use crate::diagnostic::{Diagnostics, unknown_type};
use crate::ir::{Body, Item, NodeKind};
use crate::names::plain;
use proc_macro2::Ident;
use std::collections::HashMap;
use syn::Type;

pub struct Sibling<'a> {
    pub item: &'a mut Item,
    pub errors: &'a mut Diagnostics,
    /// Whether an earlier item has one of its names, so that not even a stub can be declared.
    pub is_displaced: &'a mut bool,
}

pub fn among_siblings(mut siblings: Vec<Sibling>) {
    clashing_names(&mut siblings);
    siblings.retain(|sibling| !*sibling.is_displaced);
    // Cycles that overlap are found one after another.
    while breaks_cycles(&mut siblings) {}
}

/// The names of the types that the item declares.
fn declared_names(Item { header, body, .. }: &Item) -> Vec<String> {
    let name = plain(&header.name);
    let state_enum = header.options.state_enum.as_ref();
    let state_enum = state_enum.map_or_else(|| format!("{name}State"), plain);
    let jumps = matches!(body, Body::Machine(_)).then(|| format!("{name}Jump"));
    let vars = format!("{name}Vars");
    [name, state_enum, vars].into_iter().chain(jumps).collect()
}

fn clashing_names(siblings: &mut [Sibling]) {
    let mut owners = HashMap::<String, Ident>::new();
    for Sibling {
        item,
        errors,
        is_displaced,
    } in siblings
    {
        let (name, names) = (&item.header.name, declared_names(item));
        let Some((taken, first)) = names.iter().find_map(|name| owners.get_key_value(name)) else {
            owners.extend(names.into_iter().map(|taken| (taken, name.clone())));
            continue;
        };
        **is_displaced = true;
        if plain(first) == plain(name) {
            let what = format!("item `{name}`");
            errors.duplicate(what, first.span(), name.span(), "rename one of them");
        } else {
            errors.report(
                name.span(),
                format_args!("`{first}` and `{name}` both declare a type `{taken}`"),
                "rename one of them, or give a state enum another name with `#[graph(state_enum = Name)]`",
            );
            errors.note(first.span(), "the other one is declared here");
        }
    }
}

/// The one word that names the type, without its generic arguments.
fn bare_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Group(group) => bare_name(&group.elem),
        Type::Path(ty) if ty.qself.is_none() && ty.path.leading_colon.is_none() => {
            let segments = &ty.path.segments;
            (segments.len() == 1).then(|| &segments[0].ident)
        }
        _ => None,
    }
}

/// Reports items that are nested in themselves, and takes the last step out of each such cycle,
/// since a type of infinite size would be an error in the stub too. Returns whether there were any.
fn breaks_cycles(siblings: &mut [Sibling]) -> bool {
    let names: Vec<_> = (siblings.iter())
        .map(|sibling| sibling.item.header.name.clone())
        .collect();
    let mut nesting = Digraph::new(names.len());
    for (outer, Sibling { item, .. }) in siblings.iter().enumerate() {
        for node in &item.nodes {
            if let NodeKind::Typed { ty, .. } = &node.kind
                && let Some(name) = bare_name(ty)
                && !(item.header.generics.type_params()).any(|param| param.ident == *name)
                && let Some(inner) = names.iter().position(|sibling| sibling == name)
            {
                nesting.link(outer, inner, name.span());
            }
        }
    }
    let cycles = nesting.cycles(&|item| &names[item], &[]);
    for cycle in &cycles {
        let (outer, inner) = cycle.last_edge;
        siblings[outer].errors.report(
            cycle.span,
            format_args!("`{}` is nested in itself: `{}`", names[inner], cycle.path),
            "an item holds its states by value, so it cannot hold itself; to begin again, let it finish and re-enter it",
        );
        for node in &mut siblings[outer].item.nodes {
            if let NodeKind::Typed { ty, .. } = &mut node.kind
                && bare_name(ty) == Some(&names[inner])
            {
                *ty = unknown_type();
            }
        }
    }
    !cycles.is_empty()
}
