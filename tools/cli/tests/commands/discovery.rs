//! Which items are found, seen through `list`.

use crate::project::{Project, item, manifest};

#[test]
fn items_are_found_wherever_rust_allows_them() {
    let root = [
        "use ss::graph as chart;".to_owned(),
        format!("chart! {}", item("Renamed")),
        format!("::ss::graph! {}", item("Qualified")),
        format!(
            "fn f() {{ let _ = || {{ use ss::prelude::*; graph! {} }}; }}",
            item("InBody")
        ),
        format!("#[cfg(any())] ss::graph! {}", item("Never")),
        "mod plain; #[path = \"far/away.rs\"] mod moved; #[cfg(windows)] mod gated;".to_owned(),
        "#[cfg(feature = \"x\")] mod absent; mod inline { mod deep; } include!(\"part.rs\");"
            .to_owned(),
        "#[cfg_attr(unix, path = \"unix.rs\")] mod system;".to_owned(),
        format!(
            "macro_rules! template {{ () => {{ ss::graph! {} }} }}",
            item("Template")
        ),
        format!(
            "const TEXT: &str = \"graph! {0}\"; // graph! {0}",
            item("Text")
        ),
        "fn dot() { other::graph!(strict di id!(\"t\"); node!(\"a\")); }".to_owned(),
    ];
    let project = Project::new(&[("src/lib.rs", &root.join("\n"))]);
    project.write("Cargo.toml", manifest("game", "ss", "[workspace]"));
    let files = [
        ("src/plain.rs", "mod child;", "Plain"),
        ("src/plain/child/mod.rs", "", "Child"),
        ("src/far/away.rs", "mod near;", "Moved"),
        (
            "src/far/near.rs",
            "#[path = \"away.rs\"] mod circle;",
            "Near",
        ),
        ("src/gated.rs", "", "Gated"),
        ("src/inline/deep.rs", "", "Deep"),
        ("src/part.rs", "", "Included"),
        ("src/unix.rs", "", "Unix"),
        ("src/orphan.rs", "", "Orphan"),
        (
            "examples/demo.rs",
            "#[path = \"../src/gated.rs\"] mod again;",
            "Example",
        ),
        ("tests/it.rs", "", "Test"),
    ];
    for (path, before, name) in files {
        project.write(path, format!("{before}\nss::graph! {}", item(name)));
    }
    let list = project.run("list");
    let mut names = list.names();
    names.sort();
    assert_eq!(
        names.join(" "),
        "Child Deep Example Gated InBody Included Moved Near Never Plain Qualified Renamed Test Unix"
    );
    assert!(
        list.out.contains("Qualified  machine  src/lib.rs:3\n"),
        "{}",
        list.out
    );
    list.assert_says(0, "skipped the `graph!` at src/lib.rs:9");
}

#[test]
fn packages_are_selected_as_cargo_selects_them() {
    let project = Project::new(&[(
        "Cargo.toml",
        "[workspace]\nmembers = ['a', 'b', 'c']\ndefault-members = ['a']\nresolver = '3'",
    )]);
    for name in ["a", "b", "c"] {
        project.write(
            &format!("{name}/Cargo.toml"),
            manifest(name, "statescript", ""),
        );
        let source = format!("statescript::graph! {}", item(&name.to_uppercase()));
        project.write(&format!("{name}/src/lib.rs"), source);
    }
    let cases = [
        ("", "list", "A"),
        ("b/src", "list", "B"),
        ("", "list -p b -p c@1.0.0", "B C"),
        ("b", "list --workspace", "A B C"),
        ("", "list --workspace --exclude b", "A C"),
        ("", "list --manifest-path c/Cargo.toml", "C"),
    ];
    for (folder, arguments, names) in cases {
        assert_eq!(
            project.run_in(folder, arguments, "").names().join(" "),
            names,
            "{arguments}"
        );
    }
    project
        .run("list -p d")
        .assert_says(2, "no package `d`, only a, b, c");
    project
        .run("list --manifest-path d/Cargo.toml")
        .assert_says(2, "d/Cargo.toml");
    assert!(!project.path("Cargo.lock").exists() && !project.path("target").exists());
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_others_are_done() {
    let root = format!(
        "mod latin; mod open; mod missing; mod deep;\nstatescript::graph! {}",
        item("Sound")
    );
    let deep = "(".repeat(100_000) + &")".repeat(100_000);
    let project = Project::new(&[
        ("src/lib.rs", &root),
        ("src/open.rs", "\nfn f() {"),
        ("src/deep.rs", &deep),
    ]);
    project.write("src/latin.rs", b"// caf\xe9");
    for command in ["list", "check", "fmt"] {
        let output = project.run(command);
        output.assert_says(1, "src/latin.rs: stream did not contain valid UTF-8");
        output.assert_says(1, "src/open.rs: line 2 has an unmatched bracket");
        output.assert_says(1, "src/missing.rs: No such file");
        output.assert_says(1, "src/deep.rs: line 1 has brackets more than 512 deep");
    }
    assert_eq!(project.run("list").names(), ["Sound"]);
    assert!(project.read("src/lib.rs").contains("\n        state a;\n"));
}
