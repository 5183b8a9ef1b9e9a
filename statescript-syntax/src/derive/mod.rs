//! Reads and checks the input of the three derives.

#[cfg(test)]
mod tests;
mod variants;

use crate::diagnostic::{Diagnostics, Result};
use crate::ir::derive::{StateDerive, Subject};
use crate::syntax::{self, Cursor, Keys};
use proc_macro2::Delimiter;
use syn::{Attribute, Data, DeriveInput, Meta};
pub use variants::Role;

const STATE_KEYS: [&str; 7] = [
    "exits",
    "events",
    "subgraphs",
    "input",
    "timed",
    "bans",
    "crate",
];

pub fn read(input: DeriveInput, role: Role, errors: &mut Diagnostics) -> StateDerive {
    let variants = variants::read(&input, role, errors);
    reject_inner_attributes(&input.data, errors);
    let mut model = StateDerive {
        subject: Subject {
            name: input.ident,
            generics: input.generics,
            crate_path: None,
            variants,
        },
        exits: None,
        events: None,
        subgraphs: None,
        input: None,
        timed: false,
        bans: Vec::new(),
    };
    let (valid, example): (&[&str], _) = match role {
        Role::State => (&STATE_KEYS, "#[state(exits = ChaseExit, timed)]"),
        Role::ExitEvents | Role::Ports => (&["crate"], "#[state(crate = my_engine::statescript)]"),
    };
    let mut keys = Keys::new(valid, example);
    for attribute in input.attrs.iter().filter(|attribute| is_ours(attribute)) {
        let Meta::List(list) = &attribute.meta else {
            errors.push(crate::diagnostic::error_over(
                &attribute.meta,
                "expected options in parentheses",
                format_args!("for example, `{example}`"),
            ));
            continue;
        };
        keys.read(
            Cursor::over(list.tokens.clone()),
            errors,
            |key, _, input, _| read_value(key, input, &mut model),
        );
    }
    model
}

fn read_value(key: &str, input: &mut Cursor, model: &mut StateDerive) -> Result<()> {
    let mut read_type = |example| {
        input.punct("=", example)?;
        input.ty(example).map(Some)
    };
    match key {
        "exits" => model.exits = read_type("exits = ChaseExit")?,
        "events" => model.events = read_type("events = ChaseEvent")?,
        "subgraphs" => model.subgraphs = read_type("subgraphs = Stance")?,
        "input" => model.input = read_type("input = Order")?,
        "timed" => model.timed = true,
        "bans" => {
            let tags = input.eat_group(Delimiter::Parenthesis);
            let tags =
                tags.ok_or_else(|| input.expected("tags in parentheses", "bans(JUMP, DASH)"))?;
            model.bans.extend(Cursor::inside(&tags).comma_separated()?);
        }
        _ => model.subject.crate_path = Some(syntax::crate_path(input)?),
    }
    Ok(())
}

fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("state")
}

fn reject_inner_attributes(data: &Data, errors: &mut Diagnostics) {
    let mut attributes: Vec<&Attribute> = Vec::new();
    match data {
        Data::Struct(data) => {
            (data.fields.iter()).for_each(|field| attributes.extend(&field.attrs))
        }
        Data::Enum(data) => {
            for variant in &data.variants {
                attributes.extend(&variant.attrs);
                (variant.fields.iter()).for_each(|field| attributes.extend(&field.attrs));
            }
        }
        Data::Union(_) => {}
    }
    attributes.retain(|attribute| is_ours(attribute));
    for attribute in attributes {
        let problem = "`#[state]` does not apply to a field or variant";
        errors.push(crate::diagnostic::error_over(
            attribute,
            problem,
            "put it on the type, below `#[derive(..)]`",
        ));
    }
}
