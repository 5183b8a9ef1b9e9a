//! What the derives read.

use super::{Role, read};
use crate::diagnostic::Diagnostics;
use crate::ir::derive::StateDerive;
use crate::tests::assert_code;

fn model(source: &str, role: Role) -> (StateDerive, usize) {
    let mut errors = Diagnostics::default();
    let model = read(syn::parse_str(source).unwrap(), role, &mut errors);
    (model, errors.messages().len())
}

#[test]
fn keys_may_be_spread_over_attributes() {
    let source = "#[state(exits = Exit<A, B>, timed)] #[state(input = [u8], bans(A, b::C), crate = ::x::y,)] enum S { Calm(u8), Fierce }";
    let (model, errors) = model(source, Role::State);
    assert_eq!(
        (
            errors,
            model.timed,
            model.bans.len(),
            model.subject.variants.len()
        ),
        (0, true, 2, 2)
    );
    assert_code(model.exits, "Exit<A, B>");
    assert_code(model.input, "[u8]");
    assert_code(model.subject.crate_path, "::x::y");
}

#[test]
fn a_bad_key_does_not_lose_the_others() {
    let (model, errors) = model(
        "#[state(colour = Pair<A, B>, exit = E, events = V)] struct S;",
        Role::State,
    );
    assert_eq!(errors, 2);
    assert_code(model.exits, "E");
    assert_code(model.events, "V");
}

#[test]
fn an_enum_may_have_64_variants() {
    let source = |count: usize| {
        format!(
            "enum E {{ {} }}",
            (0..count)
                .map(|n| format!("V{n}"))
                .collect::<Vec<_>>()
                .join(",")
        )
    };
    for role in [Role::State, Role::ExitEvents, Role::Ports] {
        assert_eq!([64, 65].map(|count| model(&source(count), role).1), [0, 1]);
    }
}
