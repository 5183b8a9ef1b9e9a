//! A running `cargo statescript edit`, as its page talks to it.

use crate::project::Project;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

pub struct Editor {
    child: Child,
    /// Such as `127.0.0.1:4321`.
    pub address: String,
    pub token: String,
}

impl Editor {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let mut child = project
            .command("", format!("edit --no-open {arguments}").trim())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let (address, token) = url
            .trim()
            .trim_start_matches("http://")
            .split_once("/#token=")
            .unwrap();
        let (address, token) = (address.to_owned(), token.to_owned());
        Self {
            child,
            address,
            token,
        }
    }

    /// Gives the status and all of the answer.
    pub fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer["HTTP/1.1 ".len()..][..3].parse().unwrap(), answer)
    }

    pub fn headers(&self) -> String {
        format!("Host: {}\r\nX-Token: {}\r\n", self.address, self.token)
    }

    pub fn try_call(&self, call: &str, arguments: Value) -> (u16, Value) {
        let (status, answer) = self.request(
            &format!("POST /api/{call}"),
            &self.headers(),
            &arguments.to_string(),
        );
        (
            status,
            answer.split_once("\r\n\r\n").unwrap().1.parse().unwrap(),
        )
    }

    #[track_caller]
    pub fn call(&self, call: &str, arguments: Value) -> Value {
        let (status, answer) = self.try_call(call, arguments);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    pub fn assert_refuses(&self, call: &str, arguments: Value, status: u16, reason: &str) {
        let answer = self.try_call(call, arguments);
        assert!(
            answer.0 == status && answer.1["error"].as_str().unwrap().contains(reason),
            "{answer:?}"
        );
    }

    pub fn open(&self, name: &str) -> Value {
        let items = self.call("items", json!({}));
        self.call(
            "item",
            json!({ "item": find(&items["items"], "name", name)["id"] }),
        )
    }

    #[track_caller]
    pub fn edit(&self, document: &Value, edit: Value) -> Value {
        self.call("edit", request(document, edit))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn request(document: &Value, edit: Value) -> Value {
    json!({ "item": document["id"], "version": document["version"], "edits": [edit] })
}

#[track_caller]
pub fn find<'a>(list: &'a Value, key: &str, value: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|it| it[key] == value);
    found.unwrap_or_else(|| panic!("no {value} in {list}"))
}
