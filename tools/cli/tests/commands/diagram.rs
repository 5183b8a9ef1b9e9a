//! `diagram`, against what the same items draw once they are compiled.

#[path = "../../../../tests/diagrams/forms.rs"]
mod forms;
#[expect(dead_code, reason = "the items are only described")]
#[path = "../../../../tests/diagrams/items.rs"]
mod items;

use crate::project::{Project, item};

const SOURCE: &str = include_str!("../../../../tests/diagrams/items.rs");
const FORMS: &str = include_str!("../../../../tests/diagrams/forms.rs");

#[test]
fn the_text_is_that_of_info_however_the_file_was_saved() {
    use forms::{Sentry, Volley};
    use items::{Awkward, Markup, Party, Sockets};

    let saved = format!(
        "\u{feff}{}",
        SOURCE
            .trim_end()
            .replace('\n', "\r\n")
            .replace("    ", "\t")
    );
    for source in [SOURCE, &saved] {
        let project = Project::new(&[("src/lib.rs", source), ("src/main.rs", FORMS)]);
        for info in [
            Awkward::INFO,
            Markup::INFO,
            Party::INFO,
            Sockets::INFO,
            Sentry::INFO,
            Volley::INFO,
        ] {
            let name = info.name();
            let mermaid = project.run(&format!("diagram {name}"));
            assert_eq!(
                (mermaid.out, &*mermaid.err),
                (info.mermaid().to_string(), "")
            );
            assert_eq!(
                project.run(&format!("diagram {name} --format dot")).out,
                info.dot().to_string()
            );
        }
    }
}

#[test]
fn a_files_extension_picks_its_format() {
    let project = Project::new(&[("src/lib.rs", SOURCE)]);
    for (file, start) in [
        ("a.dot", "digraph"),
        ("a.mmd", "flowchart"),
        ("a.svg", "<svg "),
    ] {
        assert_eq!(project.run(&format!("diagram Brain -o {file}")).out, "");
        assert!(project.read(file).starts_with(start), "{file}");
    }
    project
        .run("diagram Brain -o src/lib.rs")
        .assert_says(2, "Rust source");
    project
        .run("diagram Brain -o no/such.dot")
        .assert_says(2, "cannot write no/such.dot");
}

#[test]
fn a_name_must_mean_one_item() {
    let source = format!(
        "mod a {{ graph! {0} }}\nmod b {{ graph! {0} }}",
        item("Door")
    );
    let project = Project::new(&[("src/lib.rs", &source)]);
    project
        .run("diagram Dorr")
        .assert_says(2, "did you mean `Door`?");
    project
        .run("diagram Door")
        .assert_says(2, "game::b::Door  src/lib.rs:2");
    for name in ["a::Door", "crate::a::Door", "game::b::Door", "src/lib.rs:2"] {
        project.run(&format!("diagram {name}")).assert_says(0, "");
    }
}

#[test]
fn an_unknown_type_has_its_wired_ports_and_a_mistake_draws_nothing() {
    let source = "graph! { graph A(_: &mut ()) {
        state a = Made::new(); state b = Made::new(); state c;
        start -> a; a.Hit -> b; b.Missed -> c; b[5] -> halt;
    } }";
    let project = Project::new(&[("src/lib.rs", source)]);
    let output = project.run("diagram A");
    output.assert_says(0, "no type was found for `A.a`");
    for label in ["Hit", "Missed", "port 5"] {
        assert!(
            output.out.contains(&format!("|\"{label}\"|")),
            "{output:#?}"
        );
    }
    project.write("src/lib.rs", source.replace("-> c", "-> d"));
    let output = project.run("diagram A");
    assert_eq!((output.code, &*output.out), (1, ""));
}
