#!/usr/bin/env python3
"""Asks rust-analyzer for completions and definitions inside `graph!`, as an editor would.

Usage: check.py [path to rust-analyzer]. In the cases, `$0` is the caret.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CRATE = ROOT / "target" / "editor"
SOURCE = CRATE / "src" / "lib.rs"
MANIFEST = """[package]
name = "editor"
edition = "2024"

[dependencies]
statescript = { path = "../../statescript" }

[workspace]
"""
TEMPLATE = """use statescript::{Timer, prelude::*};
pub struct Hero { pub health: u32 }
impl Hero { pub fn heal(&mut self) {} }
pub enum Order { Attack }
graph! {
    pub KIND Subject(hero: &mut Hero) {
        var hits: u32 = 0;
        input Order;
        state wait = Timer::secs(1);
        start -> wait;
        wait.Done -> halt;
        STATEMENT
    }
}
"""

# The kind of item, a statement of it, and a name that must be offered at the caret.
COMPLETIONS = [
    ("graph", "start -> do { hero.$0 };", "heal"),
    ("graph", "start -> do { self.$0 };", "hits"),
    ("graph", "condition low = hero.$0; start -> low;", "health"),
    ("graph", "state later = Timer::$0; start -> later;", "millis"),
    ("machine", "wait -> halt if hero.he$0;", "health"),
    ("machine", "wait -> halt if wait.$0;", "progress"),
    ("machine", "wait -> halt on Order::$0;", "Attack"),
    ("graph", "until low = hero.$0; start -> low;", "health"),
    ("graph", "choice spend: Option<u32> = hero.$0; start -> spend; spend._ -> ;", "health"),
    ("machine", "pull hero.$0;", "heal"),
    ("machine", "defer wait on Order::$0;", "Attack"),
    ("machine", "wait -> halt after 1s while hero.$0;", "health"),
    ("machine", "wait -> halt if let Some(foe) = Some(Hero { health: 1 }) do { foe.$0 };", "health"),
    ("machine", "jump Go -> p(1); state p(foe: u8) { state a { enter { p.$0 } } start -> a; }", "foe"),
    # While the item has errors: a node that is not wired yet, and a rule without its `;`.
    ("graph", "action mend { hero.$0 }", "heal"),
    ("machine", "state rest { enter { self.$0 } }", "hits"),
    ("machine", "wait -> halt if hero.$0", "health"),
    ("machine", "state p(foe: u8) { state a { enter { p.$0 } } }", "foe"),
    ("machine", "state p(foe: u8) { state a; start -> a if p.$0; }", "foe"),
    ("machine", "state lost; pull hero.$0;", "heal"),
    ("machine", "state lost; wait -> halt if let Some(foe) = Some(&*hero) do { foe.$0 };", "health"),
]

# The same, with the start of the line that the name at the caret must lead to.
DEFINITIONS = [
    ("graph", "start -> do { hero.he$0al(); };", "impl Hero"),
    ("graph", "start -> do { self.hi$0ts += 1; };", "var hits"),
    ("machine", "wait -> halt if hero.hea$0lth == 0;", "pub struct Hero"),
    ("machine", "wait -> halt on Order::Att$0ack;", "pub enum Order"),
]


class Editor:
    """A language-server client with one open file."""

    def __init__(self, server: str) -> None:
        self.server = subprocess.Popen([server], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.serial = 0
        self.document = {"uri": SOURCE.as_uri()}
        self.request(
            "initialize",
            rootUri=CRATE.as_uri(),
            capabilities={"experimental": {"serverStatusNotification": True}},
            initializationOptions={"checkOnSave": False, "cachePriming": {"enable": False}},
        )
        self.send(method="initialized", params={})
        while not self.receive().get("params", {}).get("quiescent"):
            pass
        opened = {**self.document, "languageId": "rust", "version": 0, "text": ""}
        self.send(method="textDocument/didOpen", params={"textDocument": opened})

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> dict[str, Any]:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message: dict[str, Any] = json.loads(self.server.stdout.read(length))
        return message

    def request(self, method: str, **params: Any) -> Any:
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        while (reply := self.receive()).get("id") != self.serial or "method" in reply:
            pass
        return reply.get("result")

    def ask(self, question: str, text: str) -> Any:
        """Replaces the file with `text`, and asks `question` at its caret."""
        before = text[: text.index("$0")].split("\n")
        change = {
            "textDocument": {**self.document, "version": self.serial},
            "contentChanges": [{"text": text.replace("$0", "")}],
        }
        self.send(method="textDocument/didChange", params=change)
        caret = {"line": len(before) - 1, "character": len(before[-1])}
        return self.request(f"textDocument/{question}", textDocument=self.document, position=caret)

    def close(self) -> None:
        self.request("shutdown")
        self.send(method="exit")
        self.server.wait()


def program(kind: str, statement: str) -> str:
    return TEMPLATE.replace("KIND", kind).replace("STATEMENT", statement)


def main() -> int:
    SOURCE.parent.mkdir(parents=True, exist_ok=True)
    SOURCE.write_text(program("graph", ""))
    (CRATE / "Cargo.toml").write_text(MANIFEST)
    editor = Editor(sys.argv[1] if len(sys.argv) > 1 else "rust-analyzer")
    results = []
    for kind, statement, name in COMPLETIONS:
        offered = editor.ask("completion", program(kind, statement)) or {"items": []}
        names = [item.get("filterText", item["label"]) for item in offered["items"]]
        results.append((name in names, f"completes `{name}` in: {statement}"))
    for kind, statement, start in DEFINITIONS:
        text = program(kind, statement)
        places = editor.ask("definition", text) or []
        own = [place for place in places if place["uri"] == SOURCE.as_uri()]
        lines = [text.split("\n")[place["range"]["start"]["line"]].strip() for place in own]
        results.append((any(line.startswith(start) for line in lines), f"finds `{start}` from: {statement}"))
    editor.close()
    for passed, case in results:
        print("ok    " if passed else "FAILED", case)
    return 0 if all(passed for passed, _ in results) else 1


if __name__ == "__main__":
    sys.exit(main())
