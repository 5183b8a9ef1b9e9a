//! `fmt` on files and streams. The unit tests have its style and its properties.

use crate::project::{Project, item};

const TIDY: &str = "graph! {
    machine A(_: &mut ()) {
        state a;
        start -> a;
    }
}
";

fn untidy() -> String {
    format!("graph! {}\n", item("A"))
}

#[test]
fn check_shows_the_difference_and_only_a_plain_run_writes() {
    let project = Project::new(&[("src/lib.rs", &untidy()), ("loose.rs", &untidy())]);
    let check = project.run("fmt --check");
    assert!(
        check.code == 1 && check.out.contains("+        state a;\n"),
        "{check:#?}"
    );
    assert_eq!(project.read("src/lib.rs"), untidy());
    assert_eq!(
        (project.run("fmt").code, &*project.read("src/lib.rs")),
        (0, TIDY)
    );
    assert_eq!(project.run("fmt --check").code, 0);
    assert_eq!(project.read("loose.rs"), untidy());
    project
        .run("fmt absent.rs loose.rs")
        .assert_says(1, "cannot read absent.rs");
    assert_eq!(project.read("loose.rs"), TIDY);
}

#[test]
fn the_indent_is_that_of_rustfmt_toml() {
    for (option, unit) in [("hard_tabs = true", "\t"), ("tab_spaces = 2", "  ")] {
        let project = Project::new(&[("src/lib.rs", TIDY), ("rustfmt.toml", option)]);
        project.run("fmt");
        assert_eq!(project.read("src/lib.rs"), TIDY.replace("    ", unit));
    }
}

#[test]
fn standard_input_goes_through_rustfmt_even_with_a_half_typed_item() {
    let project = Project::new(&[("src/lib.rs", "")]);
    let rust = "async fn  f( ){}\n";
    let run = |arguments, item: &str| {
        let output = project.run_in("", arguments, &format!("{rust}{item}"));
        (output.code, output.out)
    };
    let half = TIDY.replace("-> a;", "-> a on;");
    assert_eq!(run("fmt --stdin", &untidy()), (0, format!("{rust}{TIDY}")));
    assert_eq!(run("fmt --stdin", &half), (1, format!("{rust}{half}")));
    assert_eq!(
        run("fmt --stdin --rustfmt", &untidy()),
        (0, format!("async fn f() {{}}\n{TIDY}"))
    );
    assert_eq!(
        run("fmt --stdin --rustfmt", &half),
        (0, format!("async fn f() {{}}\n{half}"))
    );
    assert_eq!(run("fmt --stdin --rustfmt", "fn {"), (2, String::new()));
}

#[cfg(unix)]
#[test]
fn a_link_and_a_mode_survive_and_a_read_only_file_is_refused() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new(&[("src/lib.rs", "mod link; mod locked;")]);
    for (path, mode) in [("real.rs", 0o640), ("src/locked.rs", 0o444)] {
        project.write(path, untidy());
        set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
    }
    symlink("../real.rs", project.path("src/link.rs")).unwrap();
    project
        .run("fmt")
        .assert_says(1, "src/locked.rs: the file is read-only");
    assert!(project.path("src/link.rs").is_symlink());
    assert_eq!(
        metadata(project.path("real.rs"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    assert_eq!(
        (&*project.read("real.rs"), project.read("src/locked.rs")),
        (TIDY, untidy())
    );
}
