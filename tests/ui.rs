//! One program for each mistake, beside what the compiler says to it.
//!
//! rustc's wording changes between releases, so the output is compared only on the toolchain that
//! recorded it. To record it again, run `TRYBUILD=overwrite cargo test --test ui`, and put that
//! toolchain's version in `tests/ui/toolchain`.

use std::io::Write;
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
        return;
    }
    let notice = format!("the UI tests were recorded with Rust {recorded}, and this is {current}");
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{notice}");
    // Unlike `eprintln!`, this is shown although the test passes.
    writeln!(std::io::stderr(), "skipped: {notice}").expect("standard error is open");
}
