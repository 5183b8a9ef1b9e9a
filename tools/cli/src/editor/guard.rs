//! Who may talk to the server. It writes code that is then built, so it is guarded as a shell is.

use super::refusal::Refusal;
use anyhow::Result;
use hyper::header::{HOST, ORIGIN};
use hyper::{HeaderMap, StatusCode};

pub struct Guard {
    port: u16,
    /// New for each run. The page gets it in the fragment of its address, which no request carries.
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        Ok(Self { port, token })
    }

    /// Another host's name may be a site that has pointed its own DNS at this machine.
    pub fn check_address(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let names = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let mut hosts = headers.get_all(HOST).iter();
        let host = hosts
            .next()
            .and_then(|host| names.iter().find(|name| host == *name));
        let Some(host) = host.filter(|_| hosts.next().is_none()) else {
            return Err(forbidden("the editor answers only to its own address"));
        };
        match headers
            .get_all(ORIGIN)
            .iter()
            .all(|origin| *origin == format!("http://{host}"))
        {
            true => Ok(()),
            false => Err(forbidden("the editor answers only to its own page")),
        }
    }

    pub fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let given = headers.get("x-token").map_or(&[][..], |it| it.as_bytes());
        // It takes as long wherever the first difference is.
        let difference =
            (given.iter().zip(self.token.bytes())).fold(0, |all, (a, b)| all | (a ^ b));
        match given.len() == self.token.len() && difference == 0 {
            true => Ok(()),
            false => Err(forbidden(
                "open the address that `cargo statescript edit` printed, which has a new token for each run",
            )),
        }
    }
}

fn forbidden(text: &str) -> Refusal {
    Refusal(StatusCode::FORBIDDEN, text.to_owned())
}
