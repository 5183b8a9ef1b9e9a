//! HTTP on loopback: the page, and `POST /api/<call>` with JSON both ways.

use super::guard::Guard;
use super::refusal::Refusal;
use super::session::Session;
use super::worker::{Jobs, Worker};
use super::{calls, game};
use anyhow::{Context, Result, bail};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use statescript_view::{EDITOR_PAGE, PAGE_POLICY};
use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

const MOST_BODY_BYTES: usize = 1 << 20;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const JSON: &str = "application/json";

type Response = hyper::Response<Full<Bytes>>;

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
    session: Session,
    jobs: Jobs,
}

struct Shared {
    guard: Guard,
    games: Vec<String>,
    worker: Worker,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16, session: Session) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
        listener.set_nonblocking(true)?;
        let (worker, jobs) = Worker::new();
        let shared = Arc::new(Shared {
            guard: Guard::new(listener.local_addr()?.port())?,
            games: session.games.clone(),
            worker,
        });
        Ok(Self {
            listener,
            shared,
            session,
            jobs,
        })
    }

    pub fn url(&self) -> Result<String> {
        Ok(format!(
            "http://{}/#token={}",
            self.listener.local_addr()?,
            self.shared.guard.token
        ))
    }

    /// Serves until the process is ended.
    pub fn run(self) -> Result<Infallible> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build()?;
        let http = thread::spawn(move || runtime.block_on(accept(self.listener, self.shared)));
        self.jobs.serve(self.session);
        http.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) -> Result<Infallible> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_RETRY).await;
            continue;
        };
        let shared = Arc::clone(&shared);
        let service = service_fn(move |request| answer(Arc::clone(&shared), request));
        let mut http = http1::Builder::new();
        tokio::spawn(
            http.timer(TokioTimer::new())
                .serve_connection(TokioIo::new(stream), service),
        );
    }
}

async fn answer(shared: Arc<Shared>, request: Request<Incoming>) -> Result<Response, Infallible> {
    Ok(route(shared, request).await.unwrap_or_else(|error| {
        let status = error
            .downcast_ref()
            .map_or(StatusCode::BAD_REQUEST, |it: &Refusal| it.0);
        respond(
            status,
            JSON,
            json!({ "error": format!("{error:#}") }).to_string(),
        )
    }))
}

async fn route(shared: Arc<Shared>, request: Request<Incoming>) -> Result<Response> {
    shared.guard.check_address(request.headers())?;
    let path = request.uri().path();
    let call = match (request.method(), path.strip_prefix("/api/")) {
        (&Method::GET, _) if path == "/" => {
            return Ok(respond(
                StatusCode::OK,
                "text/html; charset=utf-8",
                EDITOR_PAGE,
            ));
        }
        (&Method::POST, Some(call)) => call.to_owned(),
        _ => bail!(Refusal(
            StatusCode::NOT_FOUND,
            "there is nothing here".to_owned()
        )),
    };
    shared.guard.check_token(request.headers())?;
    let body = Limited::new(request.into_body(), MOST_BODY_BYTES)
        .collect()
        .await
        .map_err(|_| {
            Refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                "a request can have at most 1 MiB".to_owned(),
            )
        })?;
    let arguments: Value = serde_json::from_slice(&body.to_bytes())?;
    if call == "game" {
        return Ok(respond(
            StatusCode::OK,
            JSON,
            game::ask(&shared.games, &arguments).await?,
        ));
    }
    let work = move || calls::answer(&shared.worker, call, arguments);
    let answer = tokio::task::spawn_blocking(work).await??;
    Ok(respond(StatusCode::OK, JSON, answer.to_string()))
}

fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
