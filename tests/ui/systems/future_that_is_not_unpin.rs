use statescript::{Task, prelude::*};
use std::marker::PhantomPinned;
use std::pin::Pin;
use std::task::{Context, Poll};

struct Pinned(PhantomPinned);

impl Future for Pinned {
    type Output = Option<u8>;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Option<u8>> {
        Poll::Pending
    }
}

graph! {
    machine Fetch(_: &mut ()) {
        state waiting: Task<Pinned> = Task::new(Pinned(PhantomPinned));
        start -> waiting;
        waiting._ -> halt;
    }
}

fn main() {
    Fetch::new().start(&mut ());
}
