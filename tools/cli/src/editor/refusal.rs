//! The refusals that the page has to tell apart. Any other error is a bad request.

use hyper::StatusCode;
use std::fmt;

#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    /// A file no longer holds what the page or the history took it to hold.
    pub fn changed(text: impl Into<String>) -> Self {
        Self(StatusCode::CONFLICT, text.into())
    }

    /// An item cannot be found or read for now.
    pub fn missing(text: impl Into<String>) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, text.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Refusal {}
