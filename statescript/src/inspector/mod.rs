//! A live view of running graphs and machines, in the browser.

mod api;
mod causes;
mod entries;
mod journal;
mod probe;
mod registry;
mod routes;
mod server;

pub use probe::Probe;

use registry::{Registrar, Registry};
use server::Server;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::prelude::rust_2024::*;
use std::{format, io};

/// A fixed port lets an open page find the game again when it restarts.
const DEFAULT_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 7357);

/// Serves a page that shows each [`Probe`]'s instance as it runs, until it is dropped.
///
/// It has a thread of its own, and only reads. It needs the `inspector` feature.
///
/// ```no_run
/// # use statescript::prelude::*;
/// # graph! { machine Brain(ctx: &mut ()) { state idle; start -> idle; } }
/// # let mut brain = Brain::new();
/// let inspector = statescript::Inspector::start()?;
/// println!("{}", inspector.url());
///
/// let mut probe = inspector.probe("guard 1");
/// brain.traced(&mut probe).start(&mut ());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the page is served only until the inspector is dropped"]
pub struct Inspector {
    address: SocketAddr,
    registrar: Registrar,
    _server: Server,
}

impl Inspector {
    /// Serves the page at `http://127.0.0.1:7357/`.
    ///
    /// # Errors
    ///
    /// As for [`bind`](Self::bind).
    pub fn start() -> io::Result<Self> {
        Self::bind(DEFAULT_ADDRESS)
    }

    /// Serves the page at `address`. Port 0 stands for any free port.
    ///
    /// There is no password: whoever can reach the address can read the page.
    ///
    /// # Errors
    ///
    /// If it cannot listen there, as when the port is in use, or cannot start its thread.
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        let listener = listen(address)?;
        let (registrar, registry) = Registry::new();
        Ok(Self {
            address: listener.local_addr()?,
            registrar,
            _server: Server::spawn(listener, registry)?,
        })
    }

    /// The address that it listens on.
    #[must_use]
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to open in a browser on this machine.
    #[must_use]
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(match address {
                SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
            });
        }
        format!("http://{address}/")
    }

    /// The tracer for one instance, which the page lists as `name` until it is dropped.
    pub fn probe(&self, name: impl Into<String>) -> Probe {
        let probe = Probe::new(name.into());
        self.registrar.add(probe.instance());
        probe
    }
}

fn listen(address: impl ToSocketAddrs) -> io::Result<TcpListener> {
    let explain = |error: io::Error, place: &str| {
        let advice = match error.kind() {
            io::ErrorKind::AddrInUse => {
                "; is another copy running? `Inspector::bind(\"127.0.0.1:0\")` takes any free port"
            }
            _ => "",
        };
        let message = format!("the inspector cannot listen on {place}: {error}{advice}");
        io::Error::new(error.kind(), message)
    };
    let candidates: Vec<_> = address
        .to_socket_addrs()
        .map_err(|error| explain(error, "that address"))?
        .collect();
    TcpListener::bind(&*candidates).map_err(|error| {
        let places: Vec<_> = candidates.iter().map(SocketAddr::to_string).collect();
        explain(error, &places.join(" or "))
    })
}
