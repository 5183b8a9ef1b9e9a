//! What each call of the page does. The page's `types.d.ts` has the shapes of the answers.

use super::build::{self, BuildError};
use super::catalogue::{self, Entry};
use super::create::Create;
use super::document::Document;
use super::palette;
use super::session::Session;
use super::worker::Worker;
use crate::analysis::Analyses;
use crate::edit::{self, At, Edit};
use crate::findings;
use crate::index::Index;
use crate::report::Reporter;
use crate::source::range;
use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::{Value, from_value, json};
use statescript_syntax::names::camel_case;
use statescript_view::Options;
use std::collections::{BTreeMap, BTreeSet};

/// The arguments of the calls that are about one item.
#[derive(Deserialize)]
struct About {
    item: String,
    #[serde(default)]
    version: String,
    #[serde(default)]
    open: BTreeSet<String>,
    /// Where the page last saw the cards. They stay there unless the layout file says otherwise.
    #[serde(default)]
    places: BTreeMap<String, [i32; 2]>,
    #[serde(default)]
    edits: Vec<Edit>,
    #[serde(default)]
    at: Vec<At>,
}

impl About {
    fn view(&self) -> Options {
        Options {
            open: self.open.clone(),
            places: self.places.clone(),
            ..Options::default()
        }
    }
}

pub fn answer(worker: &Worker, call: String, arguments: Value) -> Result<Value> {
    match &*call {
        "check" => check(worker),
        _ => worker.run(move |session| answer_at_once(session, &call, arguments))?,
    }
}

fn answer_at_once(session: &mut Session, call: &str, arguments: Value) -> Result<Value> {
    Ok(match call {
        "revision" => json!({ "revision": session.revision() }),
        "items" => items(session),
        "item" | "palette" | "copy" => read(session, call, &from_value(arguments)?)?,
        "edit" => change(session, &from_value(arguments)?)?,
        "undo" => json!({ "item": session.history.undo()? }),
        "redo" => json!({ "item": session.history.redo()? }),
        "create" => json!({ "item": from_value::<Create>(arguments)?.run(session)? }),
        _ => bail!("there is no call `{call}`"),
    })
}

fn items(session: &mut Session) -> Value {
    let (index, names) = (session.index(), Reporter::new(session.workspace.root()));
    let (analyses, mut entries) = (Analyses::new(&index), catalogue::entries(&index));
    entries.retain(|it| index.crate_of(&it.definition.site).is_selected);
    let items = entries.iter().map(
        |Entry {
             id,
             item,
             definition,
         }| {
            json!({
                "id": id,
                "name": definition.name,
                "kind": index.keyword(*item),
                "place": names.place(&definition.site.file, definition.start),
                "errors": findings::of_item(&analyses, *item).len(),
            })
        },
    );
    let files = catalogue::files(&index).into_iter();
    let files = files.map(|(id, site)| json!({ "id": id, "name": names.name(&site.file.path) }));
    json!({
        "items": Value::from_iter(items),
        "files": Value::from_iter(files),
        "problems": Value::from_iter(index.unreadable.iter().map(ToString::to_string)),
        "games": session.games,
    })
}

fn read(session: &mut Session, call: &str, about: &About) -> Result<Value> {
    let index = session.index();
    let entry = catalogue::find(&index, &about.item)?;
    Ok(match call {
        "palette" => json!({ "entries": palette::entries(&index, &entry) }),
        "copy" => {
            json!({ "text": edit::copy(&session.draft(&index, &entry, &about.version)?, &about.at)? })
        }
        _ => Document::new(session, &index, &entry)?.to_json(about.view())?,
    })
}

fn change(session: &mut Session, about: &About) -> Result<Value> {
    let (draft, effects) = session.edit(&about.item, &about.version, &about.edits)?;
    let index = session.index();
    let entry = catalogue::find(&index, &about.item)?;
    let document = Document::new(session, &index, &entry)?;
    let mut view = about.view();
    for (old, new) in &effects.renamed {
        view.places
            .extend(about.places.get(old).map(|place| (new.clone(), *place)));
    }
    if about.edits.iter().any(|it| matches!(it, Edit::Relayout)) {
        view.places.clear();
    }
    let mut answer = document.to_json(view)?;
    let renamed = effects.renamed.iter().filter(|(old, new)| old != new);
    answer["notes"] = renamed
        .flat_map(|(old, _)| uses_outside(session, &index, &entry, old))
        .collect();
    answer["changed"] = json!(draft.changed().map(|bytes| document.range(bytes)));
    answer["added"] = json!(effects.added);
    Ok(answer)
}

/// Each line that still seems to name a node that has been renamed: as a variant, a method or a tag.
fn uses_outside(session: &Session, index: &Index, entry: &Entry, old: &str) -> Vec<String> {
    let (item, names) = (
        &entry.definition.name,
        Reporter::new(session.workspace.root()),
    );
    let variant = camel_case(&quote::format_ident!("{old}"));
    let forms = [
        format!("{item}State::{variant}"),
        format!("().{old}("),
        format!("\"{old}\""),
    ];
    let mut notes = Vec::new();
    for (_, site) in catalogue::files(index)
        .into_iter()
        .filter(|it| it.1.file.text.contains(item))
    {
        for (line, number) in site.file.text.lines().zip(1..) {
            let has = |form: &String| {
                line.split(form).skip(1).any(|rest| {
                    !form.ends_with(char::is_alphanumeric)
                        || !rest.starts_with(char::is_alphanumeric)
                })
            };
            if forms.iter().any(has) {
                notes.push(format!(
                    "{}:{number} may still mean `{old}`: {}",
                    names.name(&site.file.path),
                    line.trim()
                ));
            }
        }
    }
    notes
}

/// The session stays free while cargo runs.
fn check(worker: &Worker) -> Result<Value> {
    let (cargo, root) = worker.run(|it| (it.workspace.cargo_check(), it.workspace.root()))?;
    let errors = build::check(cargo, &root)?;
    worker.run(|session| keep_build_errors(session, errors))
}

fn keep_build_errors(session: &mut Session, errors: Vec<BuildError>) -> Value {
    let (index, names) = (session.index(), Reporter::new(session.workspace.root()));
    let entries = catalogue::entries(&index);
    let described = errors.iter().map(|error| {
        let place = error.place.as_ref();
        let holds = |it: &&Entry| {
            let bytes = index.tree(it.item).map(|tree| range(tree.extent)).unwrap_or_default();
            place.is_some_and(|place| place.path == it.definition.site.file.path && bytes.contains(&place.bytes.start))
        };
        json!({
            "item": entries.iter().find(holds).map(|it| &it.id),
            "message": error.message,
            "rendered": error.rendered,
            "place": place.map(|it| format!("{}:{}", names.name(&it.path), it.line)).unwrap_or_default(),
            "line": place.map(|it| it.line),
        })
    });
    let answer = json!({ "errors": Value::from_iter(described), "success": errors.is_empty() });
    session.build_errors = errors;
    answer
}
