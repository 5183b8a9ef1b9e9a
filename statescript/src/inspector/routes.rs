//! What each request gets.

use super::registry::Registry;
use super::{api, scene};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::{Method, Request, StatusCode};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::net::{IpAddr, SocketAddr};
use std::prelude::rust_2024::*;
use std::sync::Arc;
use tokio::sync::Mutex;

type Response = hyper::Response<Full<Bytes>>;

const PAGE: &str = concat!(
    include_str!("page/index.html"),
    "<style>",
    include_str!("page/theme.css"),
    include_str!("page/panels.css"),
    include_str!("page/graph.css"),
    "</style><script>\"use strict\";",
    include_str!("page/dom.js"),
    include_str!("page/history.js"),
    include_str!("page/viewport.js"),
    include_str!("page/graph.js"),
    include_str!("page/instances.js"),
    include_str!("page/timeline.js"),
    include_str!("page/details.js"),
    include_str!("page/toolbar.js"),
    include_str!("page/app.js"),
    "</script>",
);

/// The page may talk to this server, and load nothing.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                      connect-src 'self'; img-src data:; frame-ancestors 'none'";

const TEXT: &str = "text/plain; charset=utf-8";

pub struct Routes {
    registry: RefCell<Registry>,
    /// Held while a layout runs, so that they take at most one core from the game.
    layout_turn: Arc<Mutex<()>>,
}

impl Routes {
    pub fn new(registry: Registry) -> Self {
        Self {
            registry: RefCell::new(registry),
            layout_turn: Arc::default(),
        }
    }

    pub fn tidy(&self) {
        self.registry.borrow_mut().tidy();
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
            "/" => return respond(StatusCode::OK, "text/html; charset=utf-8", PAGE),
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

    async fn scene(&self, item: u64, open: &str) -> Response {
        let Some(item) = self.registry.borrow().item(item) else {
            return not_found();
        };
        let open: BTreeSet<_> = open.split(',').filter_map(|at| at.parse().ok()).collect();
        let turn = Arc::clone(&self.layout_turn).lock_owned().await;
        let drawn = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            json(&scene::draw(item, &open))
        });
        let failed = |_| {
            respond(
                StatusCode::INTERNAL_SERVER_ERROR,
                TEXT,
                "The layout failed.",
            )
        };
        drawn.await.unwrap_or_else(failed)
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
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
