//! What the unit tests share: every item in this repository.

mod agreement;

use crate::index::Index;
use crate::source::SourceFile;
use std::fs;
use std::path::{Path, PathBuf};

pub fn lex(text: &str) -> SourceFile {
    SourceFile::lex(Path::new("lib.rs"), text.to_owned())
        .unwrap_or_else(|it| panic!("{it}:\n{text}"))
}

pub fn index(text: &str) -> Index {
    Index::of_file(lex(text))
}

/// The files with an extension below a folder of the repository, in order.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut folders = vec![
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder),
    ];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
            let is_ours = !name.starts_with('.') && name != "target" && name != "node_modules";
            if is_ours && entry.file_type().unwrap().is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == extension) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// Each `graph!` that parses, in the repository's code and in its manual, from the start of its line.
pub fn corpus() -> Vec<String> {
    let read = |path| fs::read_to_string(path).unwrap();
    let mut sources: Vec<_> = files("", "rs").into_iter().map(read).collect();
    for page in files("", "md").into_iter().map(read) {
        let examples = page.split("```rust").skip(1);
        sources.extend(examples.filter_map(|it| Some(it.split_once("```")?.0.to_owned())));
    }
    let mut corpus = Vec::new();
    for source in sources.into_iter().filter(|it| it.contains("graph!")) {
        let Ok(file) = SourceFile::lex(Path::new("lib.rs"), source) else {
            continue;
        };
        for invocation in Index::of_file(file).invocations {
            if invocation.items.iter().all(|it| it.errors.is_empty()) {
                let (file, body) = (&invocation.site.file, invocation.body.span().byte_range());
                let indent = file.indent_at(invocation.start);
                corpus.push(format!(
                    "{indent}statescript::graph! {}\n",
                    &file.text[body]
                ));
            }
        }
    }
    assert!(corpus.len() > 200, "only {} were found", corpus.len());
    corpus
}
