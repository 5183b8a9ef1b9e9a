//! Adds an empty graph or machine to the end of a file.

use super::catalogue::{self, digest};
use super::history::Change;
use super::session::Session;
use crate::format::Indent;
use crate::index::Index;
use crate::source::SourceFile;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Create {
    file: String,
    kind: String,
    name: String,
    #[serde(default)]
    context: String,
}

impl Create {
    /// Gives the new item's id.
    pub fn run(&self, session: &mut Session) -> Result<String> {
        let (kind, name, index) = (&self.kind, self.name.trim(), session.index());
        let files = catalogue::files(&index);
        let (_, site) = files
            .iter()
            .find(|it| it.0 == self.file)
            .context("there is no such file")?;
        session.check_writable(&index, site)?;
        ensure!(
            matches!(&**kind, "graph" | "machine"),
            "an item is a `graph` or a `machine`"
        );
        ensure!(
            syn::parse_str::<syn::Ident>(name).is_ok_and(|it| it == name),
            "`{name}` cannot be the name of a type"
        );
        let is_taken = index.scopes[site.scope].bindings.contains_key(name)
            || index
                .items()
                .iter()
                .any(|(it, _)| it.name == name && it.site.file.path == site.file.path);
        ensure!(!is_taken, "this file has something called `{name}` already");

        let (file, indent) = (&site.file, Indent::of(&site.file.path)?);
        let unit = indent.unit("", &file.text, 0..0);
        let library = index
            .crate_of(site)
            .library_name()
            .context("this package does not depend on statescript")?;
        let has_macro = index.is_our_macro(site.scope, &vec!["graph".to_owned()], "graph");
        let path = if has_macro {
            String::new()
        } else {
            format!("{library}::")
        };
        let option = match library {
            "statescript" => String::new(),
            renamed => format!("#[graph(crate = {renamed})]\n{unit}"),
        };
        let context = Some(self.context.trim())
            .filter(|it| !it.is_empty())
            .unwrap_or("_: &mut ()");
        let item =
            format!("{path}graph! {{\n{unit}{option}pub {kind} {name}({context}) {{}}\n}}\n");
        check(&item)?;

        let gap = match &*file.text {
            "" => "",
            text if text.ends_with('\n') => "\n",
            _ => "\n\n",
        };
        let id = digest(((&file.path, name), 0_usize));
        let change = Change {
            path: file.path.clone(),
            before: Some(file.text.clone()),
            after: Some(
                file.text.clone() + &format!("{gap}{item}").replace('\n', file.newline_at(0)),
            ),
        };
        session.history.perform(id.clone(), vec![change])?;
        Ok(id)
    }
}

/// The context is the user's text, and must be nothing more than a context.
fn check(item: &str) -> Result<()> {
    let index = Index::of_file(SourceFile::lex("the context".as_ref(), item.to_owned())?);
    let [invocation] = &*index.invocations else {
        bail!("that is not a context, such as `hero: &mut Hero`");
    };
    match invocation
        .items
        .iter()
        .flat_map(|it| it.errors.iter())
        .next()
    {
        Some(error) => bail!("{}", error.message),
        None if invocation.items.len() == 1
            && invocation.body.span().byte_range().end == item.len() - 1 =>
        {
            Ok(())
        }
        None => bail!("that is not a context, such as `hero: &mut Hero`"),
    }
}
