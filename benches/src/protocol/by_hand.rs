//! The baseline: the hierarchy flattened to its leaves, with a `match` on the event in each.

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

    /// The rules that the leaves of `handshake` share.
    #[inline(always)]
    fn handshake(&mut self, ctx: &mut Context, event: &Event) {
        match event {
            Event::Close => {
                ctx.close_socket();
                self.leaf = Leaf::Offline;
            }
            Event::Reset => self.back_off(ctx),
            Event::Suspend => self.suspend(ctx),
            _ => {}
        }
    }

    /// The same for `session`.
    #[inline(always)]
    fn session(&mut self, ctx: &mut Context, event: &Event) {
        match event {
            Event::Ping => ctx.pong(),
            Event::Close => {
                ctx.flush();
                self.leaf = Leaf::Draining;
            }
            Event::Reset => {
                ctx.close_session();
                self.back_off(ctx);
            }
            Event::Suspend => {
                ctx.close_session();
                self.suspend(ctx);
            }
            _ => {}
        }
    }
}

impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {}

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        match self.leaf {
            Leaf::Offline => {
                if let Event::Connect = event {
                    self.connect(ctx);
                }
            }
            Leaf::Hello => match event {
                Event::Ack => {
                    ctx.send_credentials();
                    self.leaf = Leaf::Auth;
                }
                _ => self.handshake(ctx, event),
            },
            Leaf::Auth => match event {
                Event::Ack => {
                    ctx.open_session();
                    self.leaf = Leaf::Idle;
                }
                Event::Nak => self.back_off(ctx),
                _ => self.handshake(ctx, event),
            },
            Leaf::Idle => match *event {
                Event::Request { chunks } if chunks > 0 => self.send_chunk(ctx, chunks),
                Event::Data { len } => {
                    ctx.store(len);
                    self.leaf = Leaf::Receiving;
                }
                _ => self.session(ctx, event),
            },
            Leaf::Sending => match event {
                Event::Ack if self.left > 1 => self.send_chunk(ctx, self.left - 1),
                Event::Ack => self.leaf = Leaf::Idle,
                Event::Nak => ctx.resend(),
                _ => self.session(ctx, event),
            },
            Leaf::Receiving => match *event {
                Event::Data { len } => ctx.store(len),
                Event::Ack => {
                    ctx.deliver();
                    self.leaf = Leaf::Idle;
                }
                _ => self.session(ctx, event),
            },
            Leaf::Draining => match event {
                Event::Ack => {
                    ctx.close_session();
                    ctx.close_socket();
                    self.leaf = Leaf::Offline;
                }
                Event::Close => {}
                _ => self.session(ctx, event),
            },
            Leaf::Suspended => {
                if let Event::Resume = event {
                    self.resume(ctx);
                }
            }
            Leaf::Backoff => match event {
                Event::Timeout => self.connect(ctx),
                Event::Close => self.leaf = Leaf::Offline,
                _ => {}
            },
        }
    }
}
