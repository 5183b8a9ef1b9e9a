//! An item's own attributes.

use super::context::Configurer;
use crate::diagnostic::{Diagnostics, Result, error, error_over};
use crate::ir::{Header, Options};
use crate::syntax::{Cursor, Keys, crate_path};
use crate::tree::Attr;
use syn::parse::Parser as _;
use syn::punctuated::Punctuated;
use syn::{Path, Token};

const OPTIONS: [&str; 12] = [
    "auto_start",
    "auto_restart",
    "check_first",
    "update_on_transition",
    "const_new",
    "timed",
    "serde",
    "replicated",
    "settle",
    "held",
    "state_enum",
    "crate",
];

impl Configurer<'_, '_> {
    pub(super) fn header(&mut self, attributes: Vec<Attr>, header: &mut Header) {
        let mut keys = Keys::new(&OPTIONS, "#[graph(auto_start, state_enum = Mode)]");
        for attribute in attributes {
            let added = self.item_attribute(attribute, &mut keys, header);
            self.errors.keep(added);
        }
    }

    fn item_attribute(
        &mut self,
        attribute: Attr,
        keys: &mut Keys,
        header: &mut Header,
    ) -> Result<()> {
        match &*attribute.name {
            "doc" => header.docs.push(attribute.forward()?),
            "graph" | "machine" => {
                if attribute.name == "machine" {
                    let help = "write `#[graph(..)]`, which also sets a machine's options";
                    self.errors
                        .report(attribute.span, "unknown attribute `machine`", help);
                }
                let arguments = attribute.arguments("#[graph(auto_start)]")?;
                options(arguments, keys, &mut header.options, self.errors);
            }
            "derive" => {
                let paths = attribute.arguments("#[derive(Clone, Debug)]")?.rest();
                let parsed = Punctuated::<Path, Token![,]>::parse_terminated.parse2(paths.clone());
                let help = "for example, `#[derive(Clone, Debug)]`";
                header.derives.extend(
                    parsed.map_err(|_| error_over(paths, "expected a list of derives", help))?,
                );
            }
            "tag" | "bans" | "keep" | "peek" => attribute.reject(self.errors),
            _ if attribute.is_lint() => header.lints.push(attribute.forward()?),
            _ => header.other_attrs.push(attribute.forward()?),
        }
        Ok(())
    }
}

fn options(input: Cursor, keys: &mut Keys, options: &mut Options, errors: &mut Diagnostics) {
    keys.read(input, errors, |key, span, input, errors| {
        let flag = match key {
            "auto_start" => &mut options.auto_start,
            "auto_restart" => &mut options.auto_restart,
            "check_first" => &mut options.check_first,
            "update_on_transition" => &mut options.update_on_transition,
            "const_new" => &mut options.const_new,
            "timed" => &mut options.timed,
            "serde" => &mut options.serde,
            "replicated" => &mut options.replicated,
            "settle" => &mut options.settle,
            "held" => {
                const EXAMPLE: &str = "held = 8";
                input.punct("=", EXAMPLE)?;
                options.held = Some(input.expression(EXAMPLE)?);
                return Ok(());
            }
            "state_enum" => {
                const EXAMPLE: &str = "state_enum = Mode";
                input.punct("=", EXAMPLE)?;
                options.state_enum = Some(input.name(EXAMPLE, errors)?);
                return Ok(());
            }
            _ => {
                options.crate_path = Some(crate_path(input)?);
                return Ok(());
            }
        };
        *flag = Some(span);
        if input.is_punct(0, "=") {
            return Err(error(
                input.span(),
                format_args!("`{key}` takes no value"),
                format_args!("write just `{key}`, or leave it out"),
            ));
        }
        Ok(())
    });
}
