//! What can be added to an item: the language's nodes, and each state type that it can name.

use super::catalogue::Entry;
use crate::analysis::Analyses;
use crate::index::{Definition, DefinitionKind, Extern, Index, Meaning, Namespace, ScopeId};
use crate::types::Types;
use heck::ToSnakeCase;
use serde_json::{Value, json};
use statescript_syntax::names::{is_keyword, plain};

/// A label, the statement, and its ports.
type Template = (&'static str, &'static str, &'static [&'static str]);

const ANY: [Template; 2] = [
    ("state", "state step;", &[]),
    (
        "choice with a value",
        "choice outcome: Option<()> = Some(());",
        &["Some", "None"],
    ),
];
const IN_MACHINE: [Template; 1] = [("choice", "choice pick;", &[])];
const IN_GRAPH: [Template; 6] = [
    ("action", "action act {}", &["then"]),
    ("condition", "condition test = true;", &["true", "false"]),
    ("watch", "watch watched = true;", &["true", "false"]),
    ("listen", "listen heard = _;", &["Heard"]),
    ("until", "until ready = true;", &["Done"]),
    ("join", "join joined;", &["then"]),
];
/// A type, the call that makes one, and its ports.
const BUILT_IN: [Template; 3] = [
    ("Timer", "::secs(1)", &["Done"]),
    ("Tick", "::secs(1)", &["Fired"]),
    ("Repeat", "::secs(1).times(3)", &["Done", "Fired"]),
];

pub fn entries(index: &Index, entry: &Entry) -> Vec<Value> {
    let (site, analyses) = (&entry.definition.site, Analyses::new(index));
    let own: &[_] = if index.keyword(entry.item) == "graph" {
        &IN_GRAPH
    } else {
        &IN_MACHINE
    };
    let language = ANY.iter().chain(own).map(|(label, text, ports)| {
        json!({ "label": label, "group": "language", "ports": ports, "edit": { "op": "add", "text": text } })
    });
    let mut entries: Vec<_> = language.collect();
    let mut add = |group, name: &str, meaning, path: String, call: &str, ports: Vec<String>| {
        let meanings = index.resolve(site.scope, &[name.to_owned()], Namespace::Type);
        let is_free = meanings.iter().all(|it| *it == Meaning::Unread)
            && !index.scopes[site.scope].bindings.contains_key(name);
        let (written, uses) = match meanings == [meaning] {
            true => (name, None),
            false if is_free => (name, Some(&path)),
            false => (&*path, None),
        };
        let node = Some(name.to_snake_case())
            .filter(|it| !is_keyword(it))
            .unwrap_or("step".to_owned());
        let edit = json!({ "op": "add", "text": format!("state {node} = {written}{call};"), "uses": uses });
        entries.push(json!({ "label": name, "group": group, "ports": ports, "edit": edit }));
    };
    if let Some(library) = index.crate_of(site).library_name() {
        for (name, call, ports) in BUILT_IN {
            let (meaning, ports) = (
                Meaning::Statescript(name.to_owned()),
                ports.iter().map(ToString::to_string),
            );
            add(
                "built-in",
                name,
                meaning,
                format!("{library}::{name}"),
                call,
                ports.collect(),
            );
        }
    }
    let types = Types {
        analyses: &analyses,
        scope: site.scope,
        generics: &syn::Generics::default(),
    };
    for (id, definition) in index.definitions.iter().enumerate() {
        if !std::ptr::eq(definition, entry.definition)
            && let Some(path) = path_to(index, site.scope, id)
            && let Some(ty) = types.of_definition(definition)
        {
            let group = if ty.nested.is_some() { "item" } else { "state" };
            add(
                group,
                &definition.name,
                Meaning::Definition(id),
                path,
                &constructor(definition),
                ty.ports.concat(),
            );
        }
    }
    entries
}

/// A path by which the code in `scope` can name a definition.
fn path_to(index: &Index, scope: ScopeId, id: usize) -> Option<String> {
    let definition = &index.definitions[id];
    let (from, to) = (
        index.scopes[scope].krate,
        index.scopes[definition.site.scope].krate,
    );
    let mut externs = index.crates[from].externs.iter();
    let root = match from == to {
        true => "crate",
        false => {
            externs
                .find(|it| matches!(it.1, Extern::Read(krate) if *krate == to))?
                .0
        }
    };
    let full = index.full_name(definition);
    let inner: Vec<_> = full.split("::").skip(1).collect();
    let name = &*definition.name;
    let candidates = [
        vec![root, name],
        vec![root, "prelude", name],
        [&[root], &*inner].concat(),
        vec![name],
    ];
    let mut paths = candidates
        .into_iter()
        .map(|it| Vec::from_iter(it.into_iter().map(str::to_owned)));
    let path = paths.find(|path| {
        index.resolve(scope, path, Namespace::Type) == [Meaning::Definition(id)]
            && index.is_visible(scope, path)
    })?;
    Some(path.join("::"))
}

/// What follows the type's name in an expression that makes one. Its author may have to mend it.
fn constructor(definition: &Definition) -> String {
    let DefinitionKind::Derived(derives, tokens) = &definition.kind else {
        return "::new()".to_owned();
    };
    let is_unit = |fields: &syn::Fields| matches!(fields, syn::Fields::Unit);
    match syn::parse2::<syn::DeriveInput>(tokens.clone()).map(|it| it.data) {
        Ok(syn::Data::Struct(data)) if is_unit(&data.fields) => String::new(),
        _ if derives
            .iter()
            .any(|path| path.last().is_some_and(|it| it == "Default")) =>
        {
            "::default()".to_owned()
        }
        Ok(syn::Data::Enum(data))
            if data.variants.first().is_some_and(|it| is_unit(&it.fields)) =>
        {
            format!("::{}", plain(&data.variants[0].ident))
        }
        _ => "::new()".to_owned(),
    }
}
