//! A connection that is driven by events: three levels, rules that cross them, and deep history.
//!
//! `with_statescript.rs` is its definition.

pub mod by_hand;
pub mod with_statescript;
pub mod with_statig;

use crate::driver::Listener;
use crate::support::{Rng, Trace, digest, hooks};

/// What every implementation returns for the standard events.
pub const CHECKSUM: u64 = 0xCE96_6EFA_65C7_32DD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Connect,
    Ack,
    Nak,
    /// The user has this many chunks to send, perhaps none.
    Request {
        chunks: u8,
    },
    /// The peer sends this many bytes.
    Data {
        len: u8,
    },
    Ping,
    Suspend,
    Resume,
    Timeout,
    Close,
    Reset,
}

/// The connection's data and logic.
#[derive(Clone, Debug, Default)]
pub struct Context {
    trace: Trace,
    received: u32,
}

impl Context {
    #[inline]
    pub fn send_chunk(&mut self, left: u8) {
        self.trace.record(1000 + u32::from(left));
    }

    #[inline]
    pub fn store(&mut self, len: u8) {
        self.received = self.received.wrapping_add(len.into());
        self.trace.record(101);
    }

    hooks! {
        open_socket = 103;
        close_socket = 107;
        begin_handshake = 109;
        send_hello = 113;
        send_credentials = 127;
        open_session = 131;
        close_session = 137;
        resend = 139;
        deliver = 149;
        flush = 151;
        pong = 157;
        power_down = 163;
        power_up = 167;
        arm_retry = 173;
    }
}

impl Listener for Context {
    type Event = Event;

    fn random_events(rng: &mut Rng, count: usize) -> Vec<Event> {
        let event = |_| match rng.below(100) {
            0..32 => Event::Ack,
            32..46 => Event::Data {
                len: rng.below(200) as u8,
            },
            46..58 => Event::Request {
                chunks: rng.below(4) as u8,
            },
            58..66 => Event::Ping,
            66..76 => Event::Resume,
            76..84 => Event::Connect,
            84..92 => Event::Timeout,
            92..95 => Event::Nak,
            95..98 => Event::Suspend,
            98 => Event::Close,
            _ => Event::Reset,
        };
        (0..count).map(event).collect()
    }

    fn checksum(&self) -> u64 {
        digest([self.trace.0, self.received.into()])
    }
}
