//! `check` against what the macro and rustc are recorded to say.

use super::{files, index};
use crate::findings::findings;
use crate::source::range;
use std::fs;

/// Each error and note, as rustc shows a macro's: `line:column message`, with any help.
fn reported(source: &str) -> Vec<String> {
    let mut found = Vec::new();
    for finding in findings(&index(source)) {
        let (file, error) = (&finding.site.file, finding.diagnostic);
        let help = error
            .help
            .map(|help| format!(" help: {help}"))
            .unwrap_or_default();
        let notes = error
            .notes
            .into_iter()
            .map(|note| (note.span, note.message));
        for (span, text) in [(error.span, error.message + &help)]
            .into_iter()
            .chain(notes)
        {
            let at = range(span).start;
            found.push(format!(
                "{}:{} {}",
                file.line_of(at),
                file.column_of(at),
                on_one_line(&text)
            ));
        }
    }
    found
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The errors of a recording in the same form, each with whether it is the macro's own.
fn recorded(stderr: &str) -> Vec<(String, bool)> {
    let stderr = format!("\n{stderr}");
    let errors = stderr.split("\nerror").skip(1).filter_map(|error| {
        let (code, rest) = error.split_once(": ")?;
        let (text, rest) = rest.split_once("--> ")?;
        let place = rest.lines().next()?.split_once(".rs:")?.1;
        let text = on_one_line(text.trim_start_matches("evaluation panicked: "));
        let is_own = code.is_empty() && text.contains(" help: ");
        Some((format!("{place} {text}"), is_own))
    });
    errors.collect()
}

#[test]
fn every_recorded_case_gets_the_macros_errors_and_no_others() {
    let (mut own, mut about_ports, mut wrong) = (0, 0, Vec::new());
    for path in files("tests/ui", "stderr") {
        let reported = reported(&fs::read_to_string(path.with_extension("rs")).unwrap());
        let recorded = recorded(&fs::read_to_string(&path).unwrap());
        let name = path.file_name().unwrap().display();
        for (error, is_own) in &recorded {
            match (reported.contains(error), is_own) {
                (true, true) => own += 1,
                (true, false) => about_ports += usize::from(error.contains(" help: ")),
                (false, true) => wrong.push(format!("{name} misses {error}")),
                (false, false) => {}
            }
        }
        // Where rustc is left to refuse a port in its own words, the tool has ours.
        let place = |error: &str| error.split(' ').next().map(str::to_owned);
        let is_recorded = |it: &String| {
            (recorded.iter()).any(|(error, _)| {
                error == it || (place(error) == place(it) && error.contains("no variant"))
            })
        };
        let invented = reported.iter().filter(|it| !is_recorded(it));
        wrong.extend(invented.map(|error| format!("{name} invents {error}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(
        own > 100 && about_ports > 10,
        "only {own} and {about_ports} were compared"
    );
}

fn messages(source: &str) -> Vec<String> {
    let findings = findings(&index(&format!("use statescript::prelude::*; {source}")));
    findings
        .into_iter()
        .map(|it| it.diagnostic.message)
        .collect()
}

fn machine(statements: &str) -> String {
    format!("graph! {{ machine M(_: &mut ()) {{ {statements} }} }}")
}

#[test]
fn an_error_under_a_cfg_counts_only_if_no_build_could_be_free_of_it() {
    let needs = |cfg: &str| machine(&format!("#[cfg({cfg})] state a; start -> a;"));
    for cfg in [
        "windows",
        "unix",
        "not(custom)",
        "all(a, not(b))",
        "not(test)",
    ] {
        assert_eq!(messages(&needs(cfg)), [""; 0], "{cfg}");
    }
    for cfg in ["any()", "all(a, not(a))", "feature = \"off\"", "test"] {
        assert_ne!(messages(&needs(cfg)), [""; 0], "{cfg}");
    }
}

#[test]
fn the_cfg_around_an_item_is_taken_to_hold() {
    let sound = machine("#[cfg(feature = \"x\")] state a; start -> a;");
    let broken = machine("state a; start -> a; #[cfg(feature = \"x\")] a -> nowhere after 1s;");
    let inside = |item: &str| item.replace("machine", "#[cfg(feature = \"x\")] machine");
    let around = |item: &str| format!("#[cfg(feature = \"x\")] mod gated {{ {item} }}");
    for place in [inside, around] {
        assert_eq!(messages(&place(&sound)).len(), 0);
        assert_eq!(messages(&place(&broken)).len(), 1);
    }
}

#[test]
fn a_port_is_checked_only_where_the_type_is_certain() {
    let item = machine("state a = Wait::new(); start -> a; a.Over -> a;");
    let cases = [
        ("use statescript::Timer as Wait;", 1),
        ("type Wait = statescript::Timer;", 1),
        (
            "mod a { pub use statescript::Timer as Wait; } mod b { pub use crate::a::*; } use b::*;",
            1,
        ),
        ("enum State {} #[derive(State)] struct Wait;", 1),
        (
            "graph! { machine Wait(_: &mut ()) { state a; start -> a; } }",
            1,
        ),
        (
            "#[derive(ExitEvents)] enum E { Over } #[derive(State)] #[state(exits = E)] struct Wait;",
            0,
        ),
        (
            "#[derive(ExitEvents)] enum E { Over, #[cfg(a)] B } #[derive(State)] #[state(exits = E)] struct Wait;",
            0,
        ),
        (
            "#[cfg(a)] use statescript::Timer as Wait; #[cfg(not(a))] struct Wait;",
            0,
        ),
        ("mod a { use statescript::Timer as Wait; } use a::*;", 0),
        ("use other::Wait;", 0),
        ("use self::Wait; type Loop = Loop;", 0),
        ("make!(Wait);", 0),
    ];
    for (declarations, count) in cases {
        assert_eq!(
            messages(&format!("{declarations} {item}")).len(),
            count,
            "{declarations}"
        );
    }
}

#[test]
fn an_empty_call_and_a_port_that_is_wired_twice_are_errors() {
    let twice = "graph! { graph G(_: &mut ()) {
        state t = statescript::Timer::secs(1); state u; start -> t; t.Done -> u; t[4] -> u;
    } }";
    assert!(messages(twice)[0].starts_with("duplicate wire `t.Done -> u`"));
    assert_eq!(messages("graph! {}"), ["expected `graph` or `machine`"]);
}
