//! Stands in for the radio, the network and the application.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, signal::Signal};
use embassy_time::{Instant, Timer};
use radio_link::{Channel, Event, Events, Radio};

static JOIN_HEARD: Signal<CriticalSectionRawMutex, ()> = Signal::new();

/// Finds the channel busy at its first request to join, and loses its second.
#[derive(Default)]
pub struct SimulatedRadio {
    pub timeline: Vec<String>,
    is_powered: bool,
    requests: u32,
}

impl SimulatedRadio {
    fn log(&mut self, what: &str) {
        let now = Instant::now().as_millis();
        self.timeline.push(format!("{now:>4} ms  {what}"));
    }
}

pub struct Transmission {
    airtime: Timer,
    channel: Channel,
}

impl Future for Transmission {
    type Output = Result<Channel, Infallible>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.airtime)
            .poll(cx)
            .map(|()| Ok(self.channel))
    }
}

impl Radio for SimulatedRadio {
    type Error = Infallible;
    type Transmission = Transmission;

    fn set_power(&mut self, on: bool) {
        if std::mem::replace(&mut self.is_powered, on) != on {
            self.log(if on { "power on" } else { "power off" });
        }
    }

    fn request_join(&mut self) -> Transmission {
        self.log("request to join");
        self.requests += 1;
        if self.requests > 2 {
            JOIN_HEARD.signal(());
        }
        Transmission {
            airtime: Timer::after_millis(20),
            channel: match self.requests {
                1 => Channel::Busy,
                _ => Channel::Clear,
            },
        }
    }

    fn deliver(&mut self, session: u16, frame: &[u8]) {
        self.log(&format!("session {session}: {}", frame.escape_ascii()));
    }
}

/// Connects, accepts the request that gets through, sends three frames, and shuts down.
#[embassy_executor::task]
pub async fn script(events: &'static Events) {
    events.send(Event::Connect).await;
    JOIN_HEARD.wait().await;
    Timer::after_millis(60).await;
    events.send(Event::Accepted(7)).await;
    for frame in ["valve open", "flow 12", "valve shut"] {
        Timer::after_millis(700).await;
        events.send(Event::Frame(frame.as_bytes())).await;
    }
    events.send(Event::Shutdown).await;
}
