//! The inspector's thread, which accepts connections and keeps their cost bounded.

use super::journal::{PANIC_PATIENCE, PATIENCE_STEP};
use super::registry::Registry;
use super::routes::Routes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::{Infallible, identity};
use std::prelude::rust_2024::*;
use std::rc::Rc;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{format, io, net};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;
use tokio::task::{self, LocalSet};
use tokio::time;

/// With this many open, a new connection closes the oldest.
const MAX_CONNECTIONS: usize = 64;
const MAX_REQUEST_BYTES: usize = 64 * 1024;
const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
const TIDY_PERIOD: Duration = Duration::from_millis(500);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// How long a game that ends in good order waits for a page to fetch its last entries.
const EXIT_PATIENCE: Duration = Duration::from_millis(300);

/// Stops the thread when it is dropped, and tells it how long to wait for the pages.
#[derive(Debug)]
pub struct Server(Option<(oneshot::Sender<Duration>, JoinHandle<()>)>);

impl Server {
    pub fn spawn(listener: net::TcpListener, registry: Registry) -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let (report, started) = mpsc::channel();
        // The runtime is made and dropped on its own thread: dropping it in the caller's async
        // code would panic.
        let run = move || match prepare(listener) {
            Ok((runtime, listener)) => {
                _ = report.send(Ok(()));
                LocalSet::new().block_on(&runtime, serve(listener, registry, stopped));
            }
            Err(error) => _ = report.send(Err(error)),
        };
        let explain = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("the inspector cannot start its thread: {error}"),
            )
        };
        let builder = thread::Builder::new().name("statescript-inspector".to_owned());
        let server = Self(Some((stop, builder.spawn(run).map_err(explain)?)));
        started
            .recv()
            .map_err(io::Error::other)
            .and_then(identity)
            .map_err(explain)?;
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            _ = stop.send(if thread::panicking() {
                PANIC_PATIENCE
            } else {
                EXIT_PATIENCE
            });
            // Waiting frees the port for the next inspector.
            _ = thread.join();
        }
    }
}

fn prepare(listener: net::TcpListener) -> io::Result<(Runtime, TcpListener)> {
    listener.set_nonblocking(true)?;
    let runtime = runtime::Builder::new_current_thread()
        .enable_io()
        .enable_time()
        .build()?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    Ok((runtime, listener))
}

async fn serve(listener: TcpListener, registry: Registry, stopped: oneshot::Receiver<Duration>) {
    let routes = Rc::new(Routes::new(registry));
    task::spawn_local(keep_tidy(Rc::clone(&routes)));
    task::spawn_local(accept(listener, Rc::clone(&routes)));
    let patience = stopped.await.unwrap_or_default();
    let began = Instant::now();
    while routes.is_awaited(patience) && began.elapsed() < patience {
        time::sleep(PATIENCE_STEP).await;
    }
}

async fn keep_tidy(routes: Rc<Routes>) {
    loop {
        time::sleep(TIDY_PERIOD).await;
        routes.tidy();
    }
}

async fn accept(listener: TcpListener, routes: Rc<Routes>) {
    let mut connections: Vec<task::JoinHandle<()>> = Vec::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            time::sleep(ACCEPT_RETRY).await;
            continue;
        };
        connections.retain(|connection| !connection.is_finished());
        if connections.len() == MAX_CONNECTIONS {
            connections.remove(0).abort();
        }
        connections.push(task::spawn_local(converse(stream, Rc::clone(&routes))));
    }
}

async fn converse(stream: TcpStream, routes: Rc<Routes>) {
    let Ok(address) = stream.local_addr() else {
        return;
    };
    let service = service_fn(|request| {
        let routes = &routes;
        async move { Ok::<_, Infallible>(routes.answer(&request, address).await) }
    });
    // A browser that went away is no fault of the game's.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}
