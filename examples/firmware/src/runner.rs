//! Runs the link on embassy, asleep until an event, a deadline or the end of a transmission.

use core::time::Duration;

use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, channel::Channel};
use embassy_time::{Instant, Timer};
use statescript::Driver;

use crate::link::{Event, Link, LinkExit, Radio};

/// The queue that the application and the radio's interrupt fill.
pub type Events = Channel<CriticalSectionRawMutex, Event<'static>, 4>;

/// A driver on embassy's clock, for any graph or machine.
pub fn driver() -> Driver<impl FnMut() -> Duration, impl FnMut(Duration) -> Timer> {
    Driver::new(
        || Duration::from_micros(Instant::now().as_micros()),
        |time| Timer::after_nanos(time.as_nanos() as u64),
    )
}

/// Runs the link to its end.
pub async fn run<R: Radio>(
    link: &mut Link<R>,
    radio: &mut R,
    events: &Events,
) -> LinkExit<R::Error> {
    driver()
        .run_with(link, radio, |cx| events.poll_receive(cx).map(Some))
        .await
}
