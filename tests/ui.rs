//! One program for each mistake, beside what the compiler says to it.
//!
//! rustc's wording changes between releases, so the output is compared only on the toolchain that
//! recorded it. To record it again, run `TRYBUILD=overwrite cargo test --test ui`, and put that
//! toolchain's version in `tests/ui/toolchain`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

fn rustc_version() -> String {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(rustc)
        .arg("--version")
        .output()
        .expect("rustc runs");
    let line = String::from_utf8_lossy(&output.stdout);
    line.split(' ').nth(1).unwrap_or_default().to_owned()
}

#[test]
fn each_mistake_gets_its_error() {
    let recorded = include_str!("ui/toolchain").trim();
    let current = rustc_version();
    if current == recorded || std::env::var_os("TRYBUILD").is_some() {
        trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
        // These wait for a build, which trybuild makes only if some case is to pass.
        let built = trybuild::TestCases::new();
        built.pass("tests/ui/generic_port.rs");
        built.compile_fail("tests/ui/built/mistakes/*.rs");
        return;
    }
    let notice = format!("the UI tests were recorded with Rust {recorded}, and this is {current}");
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{notice}");
    // Unlike `eprintln!`, this is shown although the test passes.
    writeln!(std::io::stderr(), "skipped: {notice}").expect("standard error is open");
}

/// The text of every recorded error.
fn recorded_errors() -> String {
    let entries = |folder: PathBuf| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
    };
    let files = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui")).flat_map(entries);
    let recordings = files.filter(|path| path.extension().is_some_and(|kind| kind == "stderr"));
    recordings
        .map(|path| fs::read_to_string(path).expect("it is text"))
        .collect()
}

#[test]
fn the_manual_quotes_real_messages() {
    let (page, _limits) = include_str!("../docs/errors.md")
        .split_once("## Limits")
        .unwrap();
    let rows = page
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    let comments = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("        ")?.split_once("// ")?.1));
    let quotes: Vec<_> = rows
        .chain(comments)
        .filter(|quote| *quote != "message")
        .collect();
    assert!(quotes.len() > 100, "the page's layout has changed");
    let errors = recorded_errors();
    for quote in quotes {
        assert!(errors.contains(quote), "no recorded error has: {quote}");
    }
}
