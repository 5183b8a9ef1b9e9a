//! The editor's server. Its page is tested in `tests/browser`.

use crate::client::{Editor, find, request};
use crate::project::{Project, item};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

const DOOR: &str = "use statescript::prelude::*;
mod parts;

graph! {
    machine Door(_: &mut ()) {
        state größe; // Shut.
        state open;

        start -> größe;
        größe -> open after 1s;
    }
}

const OPEN: DoorState = DoorState::Open;
";

const PARTS: &str = "use statescript::prelude::*;
#[derive(ExitEvents)] pub enum Turned { Left, Right }
#[derive(State)] #[state(exits = Turned)] pub struct TurnKey;
#[derive(State)] struct Hidden;
graph! { pub machine Bell(_: &mut ()) { state a; start -> a; } }
";

fn door() -> (Project, Editor) {
    let project = Project::new(&[("src/lib.rs", DOOR), ("src/parts.rs", PARTS)]);
    let editor = Editor::start(&project, "");
    (project, editor)
}

fn at(document: &Value, name: &str) -> Value {
    find(&document["parts"], "name", name)["at"].clone()
}

#[test]
fn opening_writes_nothing_and_ties_the_source_to_the_drawing() {
    let (project, editor) = door();
    let door = editor.open("Door");
    let rule = find(&door["parts"], "id", "#1");
    let units: Vec<_> = door["source"]["text"]
        .as_str()
        .unwrap()
        .encode_utf16()
        .collect();
    let [from, to] = ["from", "to"].map(|end| rule["range"][end].as_u64().unwrap() as usize);
    assert_eq!(
        String::from_utf16(&units[from..to]).unwrap(),
        "größe -> open after 1s;"
    );
    assert_eq!(
        (&rule["fields"]["after"], &rule["range"]["line"]),
        (&json!("1s"), &json!(10))
    );
    assert!(door["scene"]["frames"]["größe"].is_object() && door["readOnly"].is_null());
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 2);
}

#[test]
fn undo_restores_the_source_and_the_layout_exactly() {
    let (project, editor) = door();
    let door = editor.edit(
        &editor.open("Door"),
        json!({ "op": "place", "places": { "open": [40, -8], "größe": [1, 2] } }),
    );
    let door = editor.edit(
        &door,
        json!({ "op": "rename", "at": at(&door, "open"), "name": "ajar" }),
    );
    assert!(
        door["notes"][0]
            .as_str()
            .unwrap()
            .starts_with("src/lib.rs:14 "),
        "{}",
        door["notes"]
    );
    assert_eq!(
        project.read("statescript.layout"),
        "game::Door ajar 40 -8\n\ngame::Door größe 1 2\n"
    );
    let door = editor.edit(&door, json!({ "op": "delete", "at": [at(&door, "größe")] }));
    assert_eq!(
        project.read("statescript.layout"),
        "game::Door ajar 40 -8\n"
    );
    assert_eq!(door["errors"].as_array().unwrap().len(), 1);
    let last = project.read("src/lib.rs");

    (0..3).for_each(|_| assert_eq!(editor.call("undo", json!({}))["item"], door["id"]));
    assert!(project.read("src/lib.rs") == DOOR && !project.path("statescript.layout").exists());
    editor.assert_refuses("undo", json!({}), 400, "cannot undo");
    (0..3).for_each(|_| _ = editor.call("redo", json!({})));
    assert_eq!(project.read("src/lib.rs"), last);
    let backups = fs::read_dir(project.path("target/statescript/backups")).unwrap();
    assert!(
        backups
            .map(|it| fs::read_to_string(it.unwrap().path()).unwrap())
            .any(|it| it == DOOR)
    );
}

#[test]
fn an_outside_edit_is_noticed_and_never_overwritten() {
    let (project, editor) = door();
    let door = editor.edit(
        &editor.open("Door"),
        json!({ "op": "add", "text": "state new;" }),
    );
    let (revision, typed) = (
        editor.call("revision", json!({})),
        project.read("src/lib.rs") + "// Typed.\n",
    );
    project.write("src/lib.rs", &typed);
    assert_ne!(editor.call("revision", json!({})), revision);
    editor.assert_refuses(
        "edit",
        request(&door, json!({ "op": "add", "text": "state b;" })),
        409,
        "changed meanwhile",
    );
    editor.assert_refuses("undo", json!({}), 409, "changed elsewhere");
    assert_eq!(project.read("src/lib.rs"), typed);

    project.write("src/lib.rs", DOOR.replace("1s", "soon"));
    assert!(
        editor.open("Door")["readOnly"]
            .as_str()
            .unwrap()
            .starts_with("line 10: ")
    );
    project.write("src/lib.rs", DOOR.replace("1s", "("));
    editor.assert_refuses(
        "item",
        json!({ "item": door["id"] }),
        422,
        "unmatched bracket",
    );
}

#[test]
fn a_change_that_keeps_a_files_time_and_length_is_seen() {
    let (project, editor) = door();
    let door = json!({ "item": editor.open("Door")["id"] });
    let ports = || {
        let palette = editor.call("palette", door.clone());
        find(&palette["entries"], "label", "TurnKey")["ports"].clone()
    };
    assert_eq!(ports(), json!(["Left", "Right"]));
    let path = project.path("src/parts.rs");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    project.write("src/parts.rs", PARTS.replace("Left", "Back"));
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(time).unwrap();
    assert_eq!(ports(), json!(["Back", "Right"]));
}

#[test]
fn an_unchanged_file_follows_its_module() {
    let (project, editor) = door();
    let door = json!({ "item": editor.open("Door")["id"] });
    let moved = DOOR.replace("mod parts;", "#[path = \"parts.rs\"] mod keys;");
    project.write("src/lib.rs", moved);
    let palette = editor.call("palette", door);
    let key = find(&palette["entries"], "label", "TurnKey");
    assert_eq!(key["edit"]["uses"], "crate::keys::TurnKey");
}

#[test]
fn edits_stay_exact_after_the_lexer_has_let_go_of_its_texts() {
    let (project, editor) = door();
    let mut bell = editor.open("Bell");
    // More than a session makes between two releases, at two indices for each edit.
    for number in 0..140 {
        let at = find(&bell["parts"], "kind", "node")["at"].clone();
        let name = format!("ring{number}");
        bell = editor.edit(&bell, json!({ "op": "rename", "at": at, "name": name }));
    }
    assert_eq!(
        project.read("src/parts.rs"),
        PARTS.replace(" a;", " ring139;")
    );
    let door = editor.open("Door");
    editor.edit(
        &door,
        json!({ "op": "rename", "at": at(&door, "größe"), "name": "shut" }),
    );
    assert_eq!(project.read("src/lib.rs"), DOOR.replace("größe", "shut"));
}

#[test]
fn the_palette_adds_a_type_with_its_import_to_a_new_item() {
    let (project, editor) = door();
    let file = find(
        &editor.call("items", json!({}))["files"],
        "name",
        "src/lib.rs",
    )["id"]
        .clone();
    let create = |name, context| json!({ "file": file, "kind": "machine", "name": name, "context": context });
    editor.assert_refuses("create", create("Door", ""), 400, "already");
    editor.assert_refuses("create", create("Lock", "world: World"), 400, "&mut");
    let lock = editor.call("item", editor.call("create", create("Lock", "")));
    let palette = editor.call("palette", json!({ "item": lock["id"] }))["entries"].clone();
    assert!(!palette.to_string().contains("Hidden"));
    assert_eq!(
        find(&palette, "label", "TurnKey")["ports"],
        json!(["Left", "Right"])
    );
    let lock = editor.edit(&lock, find(&palette, "label", "TurnKey")["edit"].clone());
    let lock = editor.edit(&lock, find(&palette, "label", "Bell")["edit"].clone());
    let lock = editor.edit(
        &lock,
        json!({ "op": "connect", "from": "start", "to": "turn_key" }),
    );
    let lock = editor.edit(
        &lock,
        json!({ "op": "connect", "from": "turn_key.Left", "to": "bell" }),
    );
    assert_eq!(lock["errors"][0]["at"], at(&lock, "turn_key"));
    assert_eq!(
        find(&lock["parts"], "name", "bell")["nested"],
        editor.open("Bell")["id"]
    );
    let added = "
graph! {
    pub machine Lock(_: &mut ()) {
        state turn_key = TurnKey;
        state bell = Bell::new();

        start -> turn_key;
        turn_key.Left -> bell;
    }
}
";
    let imports = "*;\nuse crate::parts::TurnKey;\nuse crate::parts::Bell;";
    assert_eq!(
        project.read("src/lib.rs"),
        DOOR.replace("*;", imports) + added
    );
}

#[test]
fn only_its_own_page_gets_an_answer() {
    let (_project, editor) = door();
    let (own, Editor { address, token, .. }) = (editor.headers(), &editor);
    let cases = [
        ("POST /api/items", own.clone(), 200),
        (
            "POST /api/items",
            format!("{own}Origin: http://{address}\r\n"),
            200,
        ),
        ("POST /api/items", format!("Host: {address}\r\n"), 403),
        ("POST /api/items", own.replace(token, &token[1..]), 403),
        (
            "POST /api/items",
            own.replace(token, &"0".repeat(token.len())),
            403,
        ),
        (
            "POST /api/items",
            format!("{own}Origin: http://site.example\r\n"),
            403,
        ),
        (
            "POST /api/items",
            own.replace("127.0.0.1", "site.example"),
            403,
        ),
        ("GET /", own.replace("127.0.0.1", "site.example"), 403),
        ("GET /api/items", own.clone(), 404),
        ("OPTIONS /api/items", own.clone(), 404),
        ("GET /src/lib.rs", own.clone(), 404),
    ];
    for (line, headers, status) in cases {
        let answer = editor.request(line, &headers, "{}");
        assert_eq!(answer.0, status, "{line}\n{headers}");
        assert!(!answer.1.contains("access-control"));
    }
    let (status, page) = editor.request("GET /", &format!("Host: {address}\r\n"), "");
    assert!(status == 200 && page.contains("frame-ancestors 'none'") && !page.contains(token));
    assert_eq!(
        editor
            .request("POST /api/items", &own, &" ".repeat((1 << 20) + 1))
            .0,
        413
    );
    assert_eq!(editor.request("POST /api/item", &own, "{").0, 400);
    editor.assert_refuses("item", json!({ "item": "src/lib.rs" }), 422, "no longer");
}

#[test]
fn a_read_only_file_and_one_outside_the_workspace_are_not_written() {
    let outside = Project::new(&[("far.rs", &format!("graph! {}", item("Far")))]);
    let root = format!(
        "#[path = {:?}] mod far; graph! {}",
        outside.path("far.rs"),
        item("Near")
    );
    let project = Project::new(&[("src/lib.rs", &root)]);
    let mut permissions = fs::metadata(project.path("src/lib.rs"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("src/lib.rs"), permissions).unwrap();
    let editor = Editor::start(&project, "");
    for (name, reason) in [("Near", "read-only"), ("Far", "outside")] {
        let document = editor.open(name);
        assert!(document["readOnly"].as_str().unwrap().contains(reason));
        editor.assert_refuses(
            "edit",
            request(&document, json!({ "op": "add", "text": "state b;" })),
            400,
            reason,
        );
    }
}

#[test]
fn a_game_is_asked_only_at_the_address_that_was_given() {
    let game = TcpListener::bind("127.0.0.1:0").unwrap();
    let project = Project::new(&[("src/lib.rs", "")]);
    let editor = Editor::start(
        &project,
        &format!("--game http://{}/", game.local_addr().unwrap()),
    );
    let answering = std::thread::spawn(move || {
        let (mut stream, _) = game.accept().unwrap();
        let head = BufReader::new(&stream)
            .lines()
            .map(Result::unwrap)
            .take_while(|it| !it.is_empty());
        let head: Vec<_> = head.collect();
        stream
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n[7]")
            .unwrap();
        head
    });
    assert_eq!(
        editor.call("game", json!({ "game": 0, "path": "/watch?id=1" })),
        json!([7])
    );
    assert_eq!(answering.join().unwrap()[0], "GET /watch?id=1 HTTP/1.1");
    editor.assert_refuses(
        "game",
        json!({ "game": 1, "path": "/watch" }),
        400,
        "no such game",
    );
    editor.assert_refuses(
        "game",
        json!({ "game": 0, "path": "/other" }),
        400,
        "no such path",
    );
}

#[test]
fn rustcs_errors_are_placed_on_their_statements() {
    let project = Project::new(&[
        ("src/lib.rs", &DOOR.replace("after 1s", "if nope")),
        ("src/parts.rs", ""),
    ]);
    // A stand-in that passes the guard on keeps this test from building the library.
    let stand_in = "pub mod prelude { pub use crate::graph; }
        #[macro_export] macro_rules! graph { ($($t:tt)*) => { $crate::last!($($t)*); } }
        #[macro_export] macro_rules! last {
            (if $guard:ident;) => { pub enum DoorState { Open } const _: bool = $guard; };
            ({ $($inner:tt)* }) => { $crate::last!($($inner)*); };
            ($first:tt $($rest:tt)*) => { $crate::last!($($rest)*); };
        }";
    project.write("library/src/lib.rs", stand_in);
    project.write(
        "library/Cargo.toml",
        "[package]\nname = 'statescript'\nedition = '2024'",
    );
    project.write("Cargo.toml", "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nstatescript.path = 'library'\n[workspace]");
    let editor = Editor::start(&project, "");
    let (check, door) = (editor.call("check", json!({})), editor.open("Door"));
    assert_eq!(
        (&check["success"], &check["errors"][0]["item"]),
        (&json!(false), &door["id"]),
        "{check}"
    );
    assert_eq!(
        door["errors"][0]["at"],
        find(&door["parts"], "id", "#1")["at"]
    );
    assert!(
        door["errors"][0]["message"]
            .as_str()
            .unwrap()
            .contains("`nope`")
    );
    let door = editor.edit(
        &door,
        json!({ "op": "set", "at": door["errors"][0]["at"], "field": "if", "text": "true" }),
    );
    assert_eq!(door["errors"], json!([]));
}
