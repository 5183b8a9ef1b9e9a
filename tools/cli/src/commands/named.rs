//! The item that a name on the command line means.

use crate::index::{Index, ItemId};
use crate::report::Reporter;
use anyhow::{Result, bail};
use statescript_syntax::diagnostic::suggest;

pub fn find(index: &Index, name: &str, reporter: &Reporter) -> Result<ItemId> {
    let suffix = format!("::{}", name.trim_start_matches("crate::").replace("r#", ""));
    let items = index.items();
    let found = items.iter().filter_map(|(definition, id)| {
        let path = index.full_name(definition);
        let place = reporter.place(&definition.site.file, definition.start);
        let is_meant = place == name || format!("::{path}").ends_with(&suffix);
        is_meant.then(|| (*id, format!("\n  {path}  {place}")))
    });
    let (ids, choices): (Vec<_>, String) = found.unzip();
    match *ids {
        [only] => Ok(only),
        [] if items.is_empty() => {
            bail!("there is no item `{name}`: the selected packages have none")
        }
        [] => {
            let names: Vec<_> = items
                .iter()
                .map(|(definition, _)| &definition.name)
                .collect();
            bail!(
                "there is no item `{name}`\nhelp: {}",
                suggest(name, &names, "the items are")
            )
        }
        _ => {
            bail!("several items are called `{name}`; give the path or the place of one:{choices}")
        }
    }
}
