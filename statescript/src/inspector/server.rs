//! The inspector's thread, which accepts connections and keeps their cost bounded.

use super::registry::Registry;
use super::routes::Routes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use std::convert::Infallible;
use std::prelude::rust_2024::*;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, net};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{self, LocalSet};
use tokio::{runtime, time};

/// With this many open, a new connection closes the oldest.
const MAX_CONNECTIONS: usize = 64;
const MAX_REQUEST_BYTES: usize = 64 * 1024;
const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
const TIDY_PERIOD: Duration = Duration::from_millis(500);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// The layout recurses once for each node of a chain.
const LAYOUT_STACK_BYTES: usize = 64 << 20;

/// Stops the thread when it is dropped.
#[derive(Debug)]
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub fn spawn(listener: net::TcpListener, registry: Registry) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        let runtime = runtime::Builder::new_current_thread()
            .enable_io()
            .enable_time()
            .thread_name("statescript-layout")
            .thread_stack_size(LAYOUT_STACK_BYTES)
            .build()?;
        let listener = {
            let _context = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new()
            .name("statescript-inspector".to_owned())
            .spawn(move || {
                let routes = Rc::new(Routes::new(registry));
                let tasks = LocalSet::new();
                tasks.spawn_local(keep_tidy(Rc::clone(&routes)));
                tasks.spawn_local(accept(listener, routes));
                _ = tasks.block_on(&runtime, stopped);
                drop(tasks);
                // The game should not wait for a layout that nobody will get.
                runtime.shutdown_background();
            })?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            // Waiting frees the port for the next inspector.
            _ = thread.join();
        }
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
