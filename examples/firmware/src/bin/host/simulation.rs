//! Stands in for the radio, the network and the application.

use std::convert::Infallible;

use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, signal::Signal};
use embassy_time::Timer;
use radio_link::{Channel, Event, Radio};

use crate::{EVENTS, log};

pub const FRAMES: [&str; 3] = ["valve open", "flow 12", "valve shut"];

static JOIN_HEARD: Signal<CriticalSectionRawMutex, ()> = Signal::new();

/// Finds the channel busy at its first request to join, and loses its second.
#[derive(Default)]
pub struct SimulatedRadio {
    pub powered: bool,
    pub delivered: Vec<String>,
    requests: u32,
}

impl Radio for SimulatedRadio {
    type Error = Infallible;

    fn set_power(&mut self, on: bool) {
        self.powered = on;
    }

    fn request_join(&mut self) -> Result<Channel, Infallible> {
        assert!(self.powered, "the link must power the radio first");
        self.requests += 1;
        match self.requests {
            1 => return Ok(Channel::Busy),
            2 => {}
            _ => JOIN_HEARD.signal(()),
        }
        Ok(Channel::Clear)
    }

    fn deliver(&mut self, session: u16, frame: &[u8]) {
        let text = String::from_utf8_lossy(frame).into_owned();
        log(format_args!("session {session} delivers {text:?}"));
        self.delivered.push(text);
    }
}

/// Connects, accepts the request that gets through, sends the frames, and shuts down.
#[embassy_executor::task]
pub async fn script() {
    EVENTS.send(Event::Connect).await;
    JOIN_HEARD.wait().await;
    EVENTS.send(Event::Accepted(7)).await;
    for frame in FRAMES {
        Timer::after_millis(700).await;
        EVENTS.send(Event::Frame(frame.as_bytes())).await;
    }
    EVENTS.send(Event::Shutdown).await;
}
