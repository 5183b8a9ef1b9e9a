//! `check`. The unit tests compare its errors with the macro's.

use crate::project::{Project, manifest};
use cargo_metadata::Message;

const TYPO: &str = "statescript::graph! {
    machine Door(_: &mut ()) {
        state größe; state open;
        start -> größe;
        größe -> opne after 1s;
    }
}
";

#[test]
fn an_error_is_drawn_on_its_source_however_the_file_was_saved() {
    let project = Project::new(&[("src/lib.rs", TYPO)]);
    let clean = project.run("check");
    clean.assert_says(1, " --> src/lib.rs:5:18\n");
    clean.assert_says(
        1,
        "5 |         größe -> opne after 1s;\n  |                  ^^^^\n",
    );
    clean.assert_says(
        1,
        "= help: did you mean `open`?\n\nchecked 1 item: 1 error\n",
    );
    for text in [
        TYPO.replace('\n', "\r\n"),
        format!("\u{feff}{TYPO}"),
        TYPO.trim_end().to_owned(),
    ] {
        project.write("src/lib.rs", text);
        assert_eq!(project.run("check").err, clean.err);
    }
    project.write("src/lib.rs", TYPO.replace("    ", "\t"));
    project
        .run("check --message-format short")
        .assert_says(1, "src/lib.rs:5:12: error: ");
    project.write("src/lib.rs", TYPO.replace("opne", "open"));
    project
        .run("check")
        .assert_says(0, "checked 1 item: 0 errors");
}

#[test]
fn json_reads_as_cargos_own() {
    let output = Project::new(&[("src/lib.rs", TYPO)]).run("check --message-format json");
    let messages: Vec<_> = Message::parse_stream(output.out.as_bytes())
        .map(Result::unwrap)
        .collect();
    let [Message::CompilerMessage(error), Message::BuildFinished(end)] = &*messages else {
        panic!("{output:#?}");
    };
    let span = &error.message.spans[0];
    assert_eq!(
        (output.code, end.success, &*error.target.name),
        (1, false, "game")
    );
    assert_eq!(
        (&*span.file_name, span.line_start, span.column_start),
        ("src/lib.rs", 5, 18)
    );
    assert_eq!(
        &TYPO[span.byte_start as usize..span.byte_end as usize],
        "opne"
    );
    assert_eq!(error.message.children[0].message, "did you mean `open`?");
}

#[test]
fn features_are_as_cargo_would_set_them() {
    let source = TYPO.replace("start ->", "größe -> open after 2s; start ->");
    let source = source.replace("größe -> opne", "#[cfg(feature = \"wild\")] open -> opne");
    let project = Project::new(&[("src/lib.rs", &source)]);
    let features = "[workspace]\n[features]\nwild = []\nzoo = ['wild']";
    project.write("Cargo.toml", manifest("game", "statescript", features));
    let codes = [
        "check",
        "check -F zoo",
        "check --all-features",
        "check -F tame",
    ];
    assert_eq!(
        codes.map(|arguments| project.run(arguments).code),
        [0, 1, 1, 2]
    );
}

#[test]
fn code_that_is_not_for_tests_counts_only_outside_a_test() {
    let source = format!("#[cfg(not(test))] {TYPO}");
    let codes = ["tests/it.rs", "src/main.rs"].map(|file| {
        Project::new(&[("src/lib.rs", ""), (file, &source)])
            .run("check")
            .code
    });
    assert_eq!(codes, [0, 1]);
}

#[test]
fn ports_are_known_from_a_dependency_outside_the_workspace() {
    let engine = "pub mod prelude { pub use statescript::prelude::*; pub use crate::Aim; }
        use statescript::prelude::*;
        #[derive(ExitEvents)] pub enum AimExit { Locked(u32), Lost }
        #[derive(State)] #[state(exits = AimExit)] pub struct Aim;";
    let game = "use engine::prelude::*;
        graph! { machine Hunt(_: &mut ()) { state aim = Aim; start -> aim; aim.Lokced(_) -> halt; } }";
    let project = Project::new(&[("engine/src/lib.rs", engine), ("game/src/lib.rs", game)]);
    // A stand-in with no dependencies keeps cargo away from the registry.
    let package = |name: &str, more: &str| {
        format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{more}")
    };
    std::fs::remove_file(project.path("Cargo.toml")).unwrap();
    project.write("statescript/Cargo.toml", package("statescript", ""));
    project.write("statescript/src/lib.rs", "");
    project.write(
        "engine/Cargo.toml",
        package("engine", "statescript.path = '../statescript'"),
    );
    project.write(
        "game/Cargo.toml",
        package("game", "engine.path = '../engine'"),
    );
    project
        .run_in("game", "check", "")
        .assert_says(1, "did you mean `Locked`?");
}
