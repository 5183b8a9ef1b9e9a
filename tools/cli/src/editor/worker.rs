//! Runs every call on one thread, since the tokens that the session keeps cannot leave theirs.

use super::session::Session;
use anyhow::{Context, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};

type Job = Box<dyn FnOnce(&mut Session) + Send>;

/// The way to the session from any other thread.
pub struct Worker(Sender<Job>);

pub struct Jobs(Receiver<Job>);

impl Worker {
    pub fn new() -> (Self, Jobs) {
        let (sender, receiver) = mpsc::channel();
        (Self(sender), Jobs(receiver))
    }

    /// Waits for the calls before it, and then for `job`.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        _ = self
            .0
            .send(Box::new(move |session| _ = reply.send(job(session))));
        let answer = answer.recv().ok();
        answer.context("the tool failed; its terminal says where")
    }
}

impl Jobs {
    /// Goes on for as long as there is a worker.
    pub fn serve(self, mut session: Session) {
        for job in self.0 {
            // A call that panicked has written whole files or none, so the session is still sound.
            _ = catch_unwind(AssertUnwindSafe(|| job(&mut session)));
            session.release_old_texts();
        }
    }
}
