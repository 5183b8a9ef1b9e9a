//! The variants that become ports, and the shapes of type that each derive accepts.

use crate::diagnostic::{Diagnostics, error_over, list};
use crate::limits;
use crate::names::{self, STATE_PORTS};
use syn::{Data, DeriveInput, Fields, Variant};

/// Which derive is running.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    State,
    ExitEvents,
    Ports,
}

pub fn read(input: &DeriveInput, role: Role, errors: &mut Diagnostics) -> Vec<Variant> {
    let name = &input.ident;
    let variants = match (&input.data, role) {
        (Data::Enum(data), _) => &data.variants,
        (Data::Struct(_), Role::State) => return Vec::new(),
        (_, Role::State) => {
            errors.report(
                name.span(),
                format_args!("`{name}` is a union, and `State` cannot be derived for one"),
                "use a struct or an enum",
            );
            return Vec::new();
        }
        _ => {
            let each = if role == Role::Ports {
                "port"
            } else {
                "way to finish"
            };
            let help = format!("write `enum {name} {{ .. }}`, with one variant for each {each}");
            errors.report(
                name.span(),
                format_args!("`{name}` is not an enum, so it cannot derive `{role:?}`"),
                help,
            );
            return Vec::new();
        }
    };
    if role == Role::ExitEvents && variants.is_empty() {
        let help =
            "add a variant for each way to finish; a state that never finishes needs no `exits`";
        errors.report(
            name.span(),
            format_args!("`{name}` is empty, and `ExitEvents` needs at least one variant"),
            help,
        );
    }
    if let Some(excess) = variants.iter().nth(limits::PORTS_PER_ENUM) {
        let problem = format!(
            "`{name}` has too many variants: the limit is {} ports for one enum",
            limits::PORTS_PER_ENUM
        );
        errors.report(
            excess.ident.span(),
            problem,
            "merge some of them, or split the state in two",
        );
    }
    if role == Role::ExitEvents
        && let Some((_, value)) = variants
            .iter()
            .find_map(|variant| variant.discriminant.as_ref())
    {
        let help = "remove them: an exit's port index follows from its place in the enum";
        errors.push(error_over(
            value,
            "`ExitEvents` does not allow explicit discriminants",
            help,
        ));
    }
    variants
        .iter()
        .for_each(|variant| check_variant(variant, role, errors));
    variants.iter().cloned().collect()
}

fn check_variant(variant: &Variant, role: Role, errors: &mut Diagnostics) {
    let name = &variant.ident;
    if STATE_PORTS.contains(&&*names::plain(name)) {
        let help = format!("rename the variant: {} are taken", list(&STATE_PORTS));
        errors.report(
            name.span(),
            format_args!("duplicate port name `{name}`: every state has that port already"),
            help,
        );
    }
    if role == Role::Ports && !matches!(variant.fields, Fields::Unit) {
        let help = "remove the fields, and keep the data in the state or the context; only exits carry payloads";
        errors.push(error_over(
            &variant.fields,
            format_args!("the port `{name}` has fields, and `Ports` needs unit variants"),
            help,
        ));
    }
}
