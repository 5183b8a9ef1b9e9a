//! The visual editor's server. The source is its only truth: each call reads the files anew.

mod build;
mod calls;
mod catalogue;
mod create;
mod document;
mod game;
mod guard;
mod history;
mod layout;
mod palette;
mod refusal;
mod server;
mod session;
mod worker;

pub use catalogue::id_of;
#[cfg(test)]
pub use history::{Change, History};
pub use server::Server;
pub use session::Session;
