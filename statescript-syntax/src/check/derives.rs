//! Derives that an item cannot have.

use crate::diagnostic::{Diagnostics, error_over};
use crate::ir::{Header, Item};
use crate::names::{find_ident, plain};
use quote::ToTokens;
use syn::Path;

pub fn check(item: &Item, errors: &mut Diagnostics) {
    let header = &item.header;
    let name = plain(&header.name);
    if let Some(path) = (header.derives.iter()).find(|path| is_serde_by_fields(header, path)) {
        let problem = format!("serde's derives cannot see the states of `{name}`");
        let help = "remove them and add `#[graph(serde)]`, which implements both traits";
        errors.push(error_over(path, problem, help));
    }
    if let Some(path) = header.derives.iter().find(|path| is_named(path, "Default"))
        && let Some(param) = item.vars.iter().find(|var| var.is_required)
    {
        let param = plain(&param.name);
        let problem = format!("`{name}` cannot be `Default`, since its param `{param}` has none");
        let help = "give the param a value, or remove the derive";
        errors.push(error_over(path, problem, help));
    }
}

/// Whether the derive may go on the item's struct. `Default` is implemented without it.
pub fn can_derive(header: &Header, path: &Path) -> bool {
    !is_named(path, "Default") && !is_serde_by_fields(header, path)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

/// With `#[serde(into = "..")]` and its like, serde's derives leave the hidden fields alone.
fn is_serde_by_fields(header: &Header, path: &Path) -> bool {
    let has_key = |keys: &[&str]| {
        header.other_attrs.iter().any(|attribute| {
            find_ident(attribute.to_token_stream(), &|word| {
                keys.iter().any(|key| word == key)
            })
            .is_some()
        })
    };
    (is_named(path, "Serialize") && !has_key(&["into"]))
        || (is_named(path, "Deserialize") && !has_key(&["from", "try_from"]))
}
