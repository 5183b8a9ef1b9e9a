//! `#[graph(replicated)]`: `replica()` on a server, and `apply` on its clients.

mod applying;
mod blocks;
mod bytes;
mod convergence;
mod definitions;
mod following;
mod ordering;
mod support;

#[expect(dead_code, reason = "its `main` only reads the seed")]
#[path = "../../examples/replication.rs"]
mod example;
