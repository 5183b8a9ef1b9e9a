//! The connection as one machine with blocks.

use statescript::prelude::*;

use super::{Context, Event};

graph! {
    pub machine Impl(ctx: &mut Context) {
        input Event;

        state offline;
        state online {
            enter { ctx.open_socket(); }
            exit { ctx.close_socket(); }

            state handshake {
                enter { ctx.begin_handshake(); }

                state hello { enter { ctx.send_hello(); } }
                state auth { enter { ctx.send_credentials(); } }

                start -> hello;
                hello -> auth on Event::Ack;
                auth -> idle on Event::Ack;
                auth -> backoff on Event::Nak;
            }
            state session {
                enter { ctx.open_session(); }
                exit { ctx.close_session(); }

                state idle;
                state sending(left: u8) { enter { ctx.send_chunk(sending.left); } }
                state receiving;
                state draining { enter { ctx.flush(); } }

                start -> idle;
                idle -> sending(*chunks) on Event::Request { chunks } if *chunks > 0;
                idle -> receiving on Event::Data { len } do { ctx.store(*len); };
                sending -> sending(sending.left - 1) on Event::Ack if sending.left > 1;
                sending -> idle on Event::Ack;
                sending on Event::Nak do { ctx.resend(); };
                receiving on Event::Data { len } do { ctx.store(*len); };
                receiving -> idle on Event::Ack do { ctx.deliver(); };
                _ except draining -> draining on Event::Close;
                draining -> offline on Event::Ack;
            }

            start -> handshake;
            handshake -> offline on Event::Close;
            session on Event::Ping do { ctx.pong(); };
        }
        state suspended { enter { ctx.power_down(); } exit { ctx.power_up(); } }
        state backoff { enter { ctx.arm_retry(); } }

        start -> offline;
        offline -> online on Event::Connect;
        online -> backoff on Event::Reset;
        online -> suspended on Event::Suspend;
        // `sending` needs an argument, so a connection that was in it comes back to `idle`.
        suspended -> online.resume_deep on Event::Resume;
        backoff -> online on Event::Timeout;
        backoff -> offline on Event::Close;
    }
}

crate::driver::drive!(events);
