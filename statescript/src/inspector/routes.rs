//! What each request gets.

use super::api;
use super::registry::Registry;
use crate::view::describe;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::{Method, Request, StatusCode};
use serde_json::Value;
use statescript_view::{INSPECTOR_PAGE, Options, PAGE_POLICY, Scene};
use std::cell::RefCell;
use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::prelude::rust_2024::*;
use std::thread;
use std::time::Duration;
use tokio::sync::oneshot;

type Response = hyper::Response<Full<Bytes>>;

const TEXT: &str = "text/plain; charset=utf-8";

pub struct Routes {
    registry: RefCell<Registry>,
}

impl Routes {
    pub fn new(registry: Registry) -> Self {
        Self {
            registry: RefCell::new(registry),
        }
    }

    pub fn tidy(&self) {
        self.registry.borrow_mut().tidy();
    }

    pub fn is_awaited(&self, patience: Duration) -> bool {
        self.registry.borrow().is_awaited(patience)
    }

    /// Answers a request that came in at `address`.
    pub async fn answer(&self, request: &Request<Incoming>, address: SocketAddr) -> Response {
        let mut hosts = request.headers().get_all(header::HOST).iter();
        if !hosts.next().is_some_and(|host| names(host, address)) || hosts.next().is_some() {
            let advice = "The inspector answers only to its own IP address and port.";
            return respond(StatusCode::FORBIDDEN, TEXT, advice);
        }
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            let advice = "The inspector only reads.";
            let mut response = respond(StatusCode::METHOD_NOT_ALLOWED, TEXT, advice);
            let allowed = HeaderValue::from_static("GET, HEAD");
            response.headers_mut().insert(header::ALLOW, allowed);
            return response;
        }

        let query = request.uri().query().unwrap_or_default();
        let query: HashMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
        let text = |key| query.get(key).map_or("", |value| &**value);
        let number = |key| text(key).parse().unwrap_or_default();
        let found = match request.uri().path() {
            "/" => return respond(StatusCode::OK, "text/html; charset=utf-8", INSPECTOR_PAGE),
            "/instances" => Some(api::list(&mut self.registry.borrow_mut(), text("search"))),
            "/watch" => api::watch(
                &mut self.registry.borrow_mut(),
                number("id"),
                number("from"),
            ),
            "/scene" => return self.scene(number("item"), text("open")).await,
            _ => None,
        };
        found.map_or_else(not_found, |value| json(&value))
    }

    /// Each layout has a thread of its own, and ends early if its request is dropped. `open` lists
    /// paths, or is `*`.
    async fn scene(&self, item: u64, open: &str) -> Response {
        let Some(item) = self.registry.borrow().item(item) else {
            return not_found();
        };
        let options = Options {
            open: open.split(',').map(str::to_owned).collect(),
            opens_all: open == "*",
            ..Options::default()
        };
        let (answer, answered) = oneshot::channel();
        // If the thread cannot start, `answer` is dropped, which is told below.
        _ = thread::Builder::new()
            .name("statescript-layout".to_owned())
            .spawn(move || {
                if let Some(scene) = Scene::new(&describe(item), &options, &|| answer.is_closed()) {
                    _ = answer.send(json(&scene.to_json()));
                }
            });
        let failed = |_| {
            respond(
                StatusCode::INTERNAL_SERVER_ERROR,
                TEXT,
                "The layout failed.",
            )
        };
        answered.await.unwrap_or_else(failed)
    }
}

/// Whether a `Host` header is this server's. Any other name may be a site that has pointed its
/// own DNS at this machine, so as to read the page.
fn names(host: &HeaderValue, address: SocketAddr) -> bool {
    let Ok(authority) = Authority::try_from(host.as_bytes()) else {
        return false;
    };
    let (name, ip) = (authority.host(), address.ip().to_canonical());
    let is_own_name = match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(named) => named.to_canonical() == ip,
        Err(_) => ip.is_loopback() && name.eq_ignore_ascii_case("localhost"),
    };
    let has_user = authority.as_str().contains('@');
    is_own_name && !has_user && authority.port_u16().unwrap_or(80) == address.port()
}

fn json(value: &Value) -> Response {
    respond(StatusCode::OK, "application/json", value.to_string())
}

fn not_found() -> Response {
    respond(StatusCode::NOT_FOUND, TEXT, "There is nothing here.")
}

fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
