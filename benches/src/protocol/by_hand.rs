//! The baseline: the hierarchy flattened to its leaves, and one `match` on the leaf and the event.

use super::{Context, Event};
use crate::driver::Driven;

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl {
    leaf: Leaf,
    /// Where `Suspended` goes back to.
    last: Leaf,
    /// The chunks of `Sending`.
    left: u8,
}

#[derive(Clone, Copy, Debug, Default)]
enum Leaf {
    #[default]
    Offline,
    Hello,
    Auth,
    Idle,
    Sending,
    Receiving,
    Draining,
    Suspended,
    Backoff,
}

impl Impl {
    #[inline]
    fn connect(&mut self, ctx: &mut Context) {
        ctx.open_socket();
        ctx.begin_handshake();
        ctx.send_hello();
        self.leaf = Leaf::Hello;
    }

    #[inline]
    fn back_off(&mut self, ctx: &mut Context) {
        ctx.close_socket();
        ctx.arm_retry();
        self.leaf = Leaf::Backoff;
    }

    #[inline]
    fn suspend(&mut self, ctx: &mut Context) {
        ctx.close_socket();
        ctx.power_down();
        self.last = self.leaf;
        self.leaf = Leaf::Suspended;
    }

    #[inline]
    fn resume(&mut self, ctx: &mut Context) {
        ctx.power_up();
        ctx.open_socket();
        self.leaf = self.last;
        match self.last {
            Leaf::Hello => {
                ctx.begin_handshake();
                ctx.send_hello();
            }
            Leaf::Auth => {
                ctx.begin_handshake();
                ctx.send_credentials();
            }
            Leaf::Draining => {
                ctx.open_session();
                ctx.flush();
            }
            Leaf::Sending => {
                ctx.open_session();
                self.leaf = Leaf::Idle;
            }
            _ => ctx.open_session(),
        }
    }

    #[inline]
    fn send_chunk(&mut self, ctx: &mut Context, left: u8) {
        ctx.send_chunk(left);
        self.left = left;
        self.leaf = Leaf::Sending;
    }
}

impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {}

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        use Leaf::*;
        match (self.leaf, *event) {
            (Offline, Event::Connect) | (Backoff, Event::Timeout) => self.connect(ctx),
            (Hello, Event::Ack) => {
                ctx.send_credentials();
                self.leaf = Auth;
            }
            (Auth, Event::Ack) => {
                ctx.open_session();
                self.leaf = Idle;
            }
            (Auth, Event::Nak) | (Hello | Auth, Event::Reset) => self.back_off(ctx),
            (Hello | Auth, Event::Close) => {
                ctx.close_socket();
                self.leaf = Offline;
            }
            (Hello | Auth, Event::Suspend) => self.suspend(ctx),
            (
                Idle,
                Event::Request {
                    chunks: chunks @ 1..,
                },
            ) => self.send_chunk(ctx, chunks),
            (Idle | Receiving, Event::Data { len }) => {
                ctx.store(len);
                self.leaf = Receiving;
            }
            (Sending, Event::Ack) if self.left > 1 => self.send_chunk(ctx, self.left - 1),
            (Sending, Event::Ack) => self.leaf = Idle,
            (Sending, Event::Nak) => ctx.resend(),
            (Receiving, Event::Ack) => {
                ctx.deliver();
                self.leaf = Idle;
            }
            (Idle | Sending | Receiving, Event::Close) => {
                ctx.flush();
                self.leaf = Draining;
            }
            (Draining, Event::Ack) => {
                ctx.close_session();
                ctx.close_socket();
                self.leaf = Offline;
            }
            (Idle | Sending | Receiving | Draining, Event::Ping) => ctx.pong(),
            (Idle | Sending | Receiving | Draining, Event::Reset) => {
                ctx.close_session();
                self.back_off(ctx);
            }
            (Idle | Sending | Receiving | Draining, Event::Suspend) => {
                ctx.close_session();
                self.suspend(ctx);
            }
            (Suspended, Event::Resume) => self.resume(ctx),
            (Backoff, Event::Close) => self.leaf = Offline,
            _ => {}
        }
    }
}
