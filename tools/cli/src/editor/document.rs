//! All that the page shows of one item: its drawing, its statements and its errors.

use super::catalogue::{self, Entry, digest};
use super::layout::Layout;
use super::refusal::Refusal;
use super::session::Session;
use crate::analysis::Analyses;
use crate::describe::Describer;
use crate::edit::{Part, fields};
use crate::findings;
use crate::index::{DefinitionKind, Index};
use crate::source::{SourceFile, range};
use crate::types::Types;
use anyhow::Result;
use quote::ToTokens;
use serde_json::{Map, Value, json};
use statescript_syntax::ir::{self, Body, NodeKind};
use statescript_syntax::names::plain;
use statescript_syntax::tree::{self, Form};
use statescript_view::{Options, Scene, statement_id};
use std::collections::HashMap;
use std::ops::Range;

pub struct Document<'a> {
    session: &'a Session,
    entry: &'a Entry<'a>,
    analyses: Analyses<'a>,
    tree: &'a tree::Item,
    file: &'a SourceFile,
    /// The lines of the item, which are the source that the page shows.
    shown: Range<usize>,
}

impl<'a> Document<'a> {
    pub fn new(session: &'a Session, index: &'a Index, entry: &'a Entry) -> Result<Self> {
        let tree = index
            .tree(entry.item)
            .ok_or_else(|| Refusal::missing("the item cannot be read"))?;
        let (file, bytes) = (&*entry.definition.site.file, range(tree.extent));
        let [first, last] = [bytes.start, bytes.end].map(|at| file.line(file.line_of(at)));
        Ok(Self {
            session,
            entry,
            analyses: Analyses::new(index),
            tree,
            file,
            shown: first.start..last.end.max(bytes.end),
        })
    }

    pub fn to_json(&self, mut options: Options) -> Result<Value> {
        let Self {
            session,
            entry,
            file,
            ..
        } = *self;
        let (index, root) = (self.analyses.index, session.workspace.root());
        let (definition, version) = (entry.definition, digest(&file.text));
        let layout = Layout::read(&index.crate_of(&definition.site).folder)?;
        options
            .places
            .extend(layout.places(&index.full_name(definition)));
        let info = Describer::new(&self.analyses, &root).info(entry.item);
        let drawn = info
            .map(statescript::__private::describe)
            .unwrap_or_default();
        let scene = Scene::new(&drawn, &options, &|| false).map(|it| it.to_json());
        let parts = Part::all(self.tree);
        let ids = self.item().map(drawing_ids).unwrap_or_default();
        // A state's hooks are fields of it.
        let listed = parts
            .iter()
            .filter(|it| it.parent.is_none() || !matches!(it.statement.form, Form::Hook(..)));
        let listed: Vec<_> = listed.copied().collect();
        Ok(json!({
            "id": entry.id,
            "name": definition.name,
            "kind": index.keyword(entry.item),
            "scene": scene,
            "readOnly": self.why_read_only(),
            "source": {
                "file": file.path.strip_prefix(&root).unwrap_or(&file.path).display().to_string(),
                "path": file.path.display().to_string(),
                "text": file.text[self.shown.clone()].replace('\r', ""),
                "line": file.line_of(self.shown.start),
            },
            "fields": self.fields(None),
            "colours": layout.colours(),
            "canUndo": session.history.can_undo(),
            "canRedo": session.history.can_redo(),
            "errors": self.errors(&listed, &version),
            "parts": Value::from_iter(listed.iter().map(|it| self.part(*it, &ids))),
            "version": version,
        }))
    }

    /// In the UTF-16 units of the text that the page has.
    pub fn range(&self, bytes: Range<usize>) -> Value {
        let [start, end] =
            [bytes.start, bytes.end].map(|at| at.clamp(self.shown.start, self.shown.end));
        let units = |at| {
            let before = self.file.text.get(self.shown.start..at).unwrap_or_default();
            before
                .chars()
                .filter(|&it| it != '\r')
                .map(char::len_utf16)
                .sum::<usize>()
        };
        json!({ "from": units(start), "to": units(end), "line": self.file.line_of(start) })
    }

    fn item(&self) -> Option<&ir::Item> {
        self.analyses.of(self.entry.item).item.as_ref()
    }

    fn why_read_only(&self) -> Option<String> {
        let (index, id) = (self.analyses.index, self.entry.item);
        let syntax = index.invocations[id.invocation].items[id.position]
            .errors
            .iter()
            .next();
        let syntax = syntax.map(|it| {
            format!(
                "line {}: {}",
                self.file.line_of(range(it.span).start),
                it.message
            )
        });
        let refusal = self
            .session
            .check_writable(index, &self.entry.definition.site)
            .err();
        syntax.or(refusal.map(|it| it.to_string()))
    }

    fn fields(&self, part: Option<Part>) -> Map<String, Value> {
        let all = fields(self.file, self.tree, part).into_iter();
        all.map(|(name, text)| (name.to_owned(), text.into()))
            .collect()
    }

    fn errors(&self, parts: &[Part], version: &str) -> Vec<Value> {
        let own = findings::of_item(&self.analyses, self.entry.item)
            .into_iter()
            .map(|it| it.diagnostic);
        let mut errors: Vec<_> = own
            .map(|it| (range(it.span), it.message, it.help))
            .collect();
        for error in &self.session.build_errors {
            if let Some(place) = &error.place
                && place.path == self.file.path
                && place.version == version
                && self.shown.contains(&place.bytes.start)
                && !errors.iter().any(|it| it.0.start == place.bytes.start)
            {
                errors.push((place.bytes.clone(), error.message.clone(), None));
            }
        }
        let errors = errors.into_iter().map(|(bytes, message, help)| {
            let part = parts.iter().rfind(|it| it.bytes().contains(&bytes.start));
            json!({ "message": message, "help": help, "at": part.map(|it| it.at()), "range": self.range(bytes) })
        });
        errors.collect()
    }

    fn part(&self, part: Part, ids: &HashMap<usize, String>) -> Value {
        let (kind, name) = match &part.statement.form {
            Form::Node(node) => ("node", Some(&node.name)),
            Form::Edge(_) => ("edge", None),
            Form::Jump(jump) => ("jump", Some(&jump.keyword)),
            Form::Var(var) => (if var.is_param { "param" } else { "var" }, Some(&var.name)),
            Form::Input(_) => ("input", None),
            Form::Complete(_) => ("complete", None),
            Form::Pull(_) => ("pull", None),
            Form::Hook(..) => ("update", None),
            Form::OnChange(_) => ("on_change", None),
            Form::Unreadable(_) => ("unreadable", None),
        };
        let start = name.map_or(part.at(), |name| name.span().byte_range().start);
        let mut json = json!({
            "at": part.at(),
            "id": ids.get(&start),
            "kind": kind,
            "parent": part.parent,
            "range": self.range(part.bytes()),
            "text": part.text(self.file),
            "fields": self.fields(Some(part)),
        });
        if let Some(name) = name {
            json["name"] = plain(name).into();
        }
        if let Some(node) = part.node() {
            json["keyword"] = node.keyword.into();
            self.add_type(&node.kind, &mut json);
        }
        json
    }

    /// The name of a state's type, and where it is declared.
    fn add_type(&self, kind: &NodeKind, json: &mut Value) {
        let NodeKind::Typed { ty, .. } = kind else {
            return;
        };
        let (index, tokens) = (self.analyses.index, ty.to_token_stream());
        let path = crate::index::path(&mut statescript_syntax::syntax::Cursor::over(
            tokens.clone(),
        ));
        if let Some(name) = path.last() {
            json["type"] = name.as_str().into();
        }
        let types = Types {
            analyses: &self.analyses,
            scope: self.entry.definition.site.scope,
            generics: &self.tree.header.generics,
        };
        if let Some(definition) = types.definition(tokens) {
            let file = &definition.site.file;
            json["definition"] = json!({ "path": file.path.display().to_string(), "line": file.line_of(definition.start) });
            if let DefinitionKind::Item(nested) = definition.kind {
                json["nested"] = json!(catalogue::id_of(index, nested));
            }
        }
    }
}

/// The drawing's id for each node, wire, rule and jump, by the byte where its name or its source is.
fn drawing_ids(item: &ir::Item) -> HashMap<usize, String> {
    let spans: Vec<_> = match &item.body {
        Body::Graph(graph) => graph.wires.iter().map(|it| it.span).collect(),
        Body::Machine(machine) => {
            let jumps = machine.jumps.iter().map(|it| it.keyword.span());
            machine
                .rules
                .iter()
                .map(|it| it.span)
                .chain(jumps)
                .collect()
        }
    };
    let statements = spans
        .into_iter()
        .enumerate()
        .map(|(index, span)| (span, statement_id("", index)));
    let nodes = item.nodes.iter().enumerate().map(|(id, node)| {
        let blocks = item
            .ancestors(id)
            .map(|block| plain(&item.nodes[block].name));
        (
            node.name.span(),
            blocks.fold(plain(&node.name), |path, block| format!("{block}.{path}")),
        )
    });
    statements
        .chain(nodes)
        .map(|(span, id)| (span.byte_range().start, id))
        .collect()
}
