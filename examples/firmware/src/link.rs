//! The protocol, which knows nothing of embassy.

use core::time::Duration;

use statescript::{Task, Timer, prelude::*};

/// The hardware that the link controls.
pub trait Radio {
    /// A fault of the hardware.
    type Error;

    /// A transmission, which begins when it is first polled. Dropping it aborts that.
    type Transmission: Future<Output = Result<Channel, Self::Error>> + Unpin;

    /// Switches the radio on or off.
    fn set_power(&mut self, on: bool);

    /// Asks to join the network, unless the channel is busy.
    fn request_join(&mut self) -> Self::Transmission;

    /// Hands a frame to the application.
    fn deliver(&mut self, session: u16, frame: &[u8]);
}

/// What the radio heard before it tried to transmit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channel {
    /// Nothing, so the request went out.
    Clear,
    /// Another sender, so it did not.
    Busy,
}

/// What the application and the radio's interrupt tell the link.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The application wants a connection.
    Connect,
    /// The network has accepted the request, with this session number.
    Accepted(u16),
    /// A frame has come, and is still in the receive buffer.
    Frame(&'a [u8]),
    /// The application has finished.
    Shutdown,
}

/// How the link ends.
#[derive(Debug, ExitEvents, PartialEq)]
pub enum LinkExit<E> {
    /// It was shut down.
    Closed,
    /// Too many attempts to join failed in a row.
    GaveUp,
    /// The radio failed.
    Fault(E),
}

graph! {
    /// Keeps a connection up. `new` is a `const fn`, so a link can live in a `static`.
    #[graph(const_new)]
    pub machine Link<R: Radio>(radio: &mut R) -> LinkExit<R::Error> {
        /// How many attempts to join may fail in a row.
        param max_attempts: u32 = 4;
        /// How long a connection may be silent before the link joins again.
        param watchdog: Duration = Duration::from_secs(30);
        /// The attempts since it was last online.
        var attempts: u32 = 0;
        input Event<'_>;

        state off;
        state dial: Task<R::Transmission> = Task::new(radio.request_join())
            with { enter { self.attempts += 1; } };
        state joining;
        state back_off = Timer::millis(50 << self.attempts.min(10));
        state online(session: u16) { enter { self.attempts = 0; } }

        on_change(_from, to) {
            radio.set_power(!matches!(to, None | Some(LinkState::Off | LinkState::BackOff)));
        }

        choice retry;
        retry -> back_off if self.attempts < self.max_attempts;
        retry -> halt(LinkExit::GaveUp);

        start -> off;
        off -> dial on Event::Connect;
        dial.Ok(channel) -> joining if channel == Channel::Clear;
        dial.Ok(_) -> retry;
        dial.Err(error) -> halt(LinkExit::Fault(error));
        joining -> online(*session) on Event::Accepted(session);
        joining -> retry after 500ms;
        back_off.Done -> dial;
        // Entering again feeds the watchdog.
        online -> online(online.session) on Event::Frame(frame)
            do { radio.deliver(online.session, frame); };
        online -> dial after (self.watchdog);
        _ -> halt(LinkExit::Closed) on Event::Shutdown;
    }
}
