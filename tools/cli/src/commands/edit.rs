//! `cargo statescript edit`.

use super::named;
use crate::editor::{Server, Session, id_of};
use crate::report::Reporter;
use crate::workspace::{Selection, Workspace};
use anyhow::{Context, Result};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Edit {
    /// The item to open first
    name: Option<String>,
    /// The port to listen on, on this computer only [default: any that is free]
    #[arg(long, default_value_t, hide_default_value = true)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The address of a running game's inspector, to show its active states. May be repeated
    #[arg(long, value_name = "ADDRESS", value_parser = host_and_port)]
    game: Vec<String>,
    #[command(flatten)]
    selection: Selection,
}

impl Edit {
    pub fn run(self) -> Result<usize> {
        let mut session = Session::new(Workspace::open(&self.selection)?, self.game);
        let mut first = String::new();
        if let Some(name) = &self.name {
            let index = session.index();
            let item = named::find(&index, name, &Reporter::new(session.workspace.root()))?;
            first = format!("&item={}", id_of(&index, item).unwrap_or_default());
        }
        let server = Server::bind(self.port, session)?;
        let url = server.url()? + &first;
        writeln!(io::stdout(), "{url}")?;
        eprintln!("The editor is at that address. Press Ctrl+C to end it.");
        if !self.no_open && open::that_detached(&url).is_err() {
            eprintln!("note: no browser could be opened");
        }
        match server.run()? {}
    }
}

/// From `127.0.0.1:7878`, or from the URL that a game prints.
fn host_and_port(address: &str) -> Result<String> {
    let uri: hyper::Uri = address.parse()?;
    let parts = uri.host().zip(uri.port_u16());
    let (host, port) = parts.context("write it with its port, as in `127.0.0.1:7878`")?;
    Ok(format!("{host}:{port}"))
}
