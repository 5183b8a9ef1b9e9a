//! Asks what the page would ask.

use crate::items::Hero;
use serde_json::Value;
use statescript::Inspector;
use std::io::{Read, Write};
use std::net::TcpStream;

pub fn inspector() -> Inspector {
    Inspector::bind("127.0.0.1:0").unwrap()
}

pub fn hero() -> Hero {
    Hero {
        health: 1_000_000,
        ..Hero::default()
    }
}

/// Sends a request line and headers, and gives the status and the body.
pub fn exchange(inspector: &Inspector, head: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(inspector.address()).unwrap();
    let request = format!("{head}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    let status = head.split(' ').nth(1).unwrap();
    (status.parse().unwrap(), body.to_owned())
}

pub fn get(inspector: &Inspector, path: &str) -> (u16, String) {
    let host = inspector.address();
    exchange(inspector, &format!("GET {path} HTTP/1.1\r\nHost: {host}"))
}

pub fn json(inspector: &Inspector, path: &str) -> Value {
    let (status, body) = get(inspector, path);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

/// The report on the first instance, from entry number `from` on.
pub fn watch(inspector: &Inspector, from: u64) -> Value {
    let id = &json(inspector, "/instances")["instances"][0]["id"];
    json(inspector, &format!("/watch?id={id}&from={from}"))
}

pub fn list(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// One text field of each object in an array.
pub fn column<'a>(array: &'a Value, field: &str) -> Vec<&'a str> {
    let fields = list(array).iter().map(|object| &object[field]);
    fields.map(|text| text.as_str().unwrap()).collect()
}
