//! An executor and a clock that a test moves by hand.

use statescript::Driver;
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Default)]
struct Flag(AtomicBool);

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub type Nap<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

/// Counts ticks, and reads as whole microseconds, as embassy's clock does.
pub struct Rig {
    hertz: u64,
    ticks: Cell<u64>,
    alarm: Cell<Option<u64>>,
    woken: Arc<Flag>,
    pub polls: Cell<u32>,
}

impl Rig {
    pub fn new() -> Self {
        Self::at(1_000_000)
    }

    pub fn at(hertz: u64) -> Self {
        Self {
            hertz,
            ticks: Cell::new(0),
            alarm: Cell::new(None),
            woken: Arc::new(Flag(AtomicBool::new(true))),
            polls: Cell::new(0),
        }
    }

    pub fn now(&self) -> Duration {
        Duration::from_micros(self.ticks.get() * 1_000_000 / self.hertz)
    }

    fn ticks_in(&self, time: Duration) -> u64 {
        let ticks = (time.as_nanos() * u128::from(self.hertz)).div_ceil(1_000_000_000);
        ticks.try_into().unwrap()
    }

    pub fn driver<'a>(&'a self) -> Driver<impl FnMut() -> Duration, impl Fn(Duration) -> Nap<'a>> {
        let sleep = move |time| -> Nap<'a> {
            let end = self.ticks.get() + self.ticks_in(time);
            Box::pin(poll_fn(move |_| {
                if self.ticks.get() >= end {
                    return Poll::Ready(());
                }
                self.alarm.set(Some(end));
                Poll::Pending
            }))
        };
        Driver::new(move || self.now(), sleep)
    }

    /// Time passes while the executor does not run.
    pub fn stall(&self, time: Duration) {
        self.ticks.set(self.ticks.get() + self.ticks_in(time));
    }

    pub fn poll<F: Future>(&self, future: Pin<&mut F>) -> Poll<F::Output> {
        self.alarm.set(None);
        self.polls.set(self.polls.get() + 1);
        future.poll(&mut Context::from_waker(&Waker::from(self.woken.clone())))
    }

    /// Polls the future only when it is woken or its alarm rings, for this long.
    pub fn run<F: Future>(&self, mut future: Pin<&mut F>, time: Duration) -> Option<F::Output> {
        let end = self.ticks.get() + self.ticks_in(time);
        loop {
            if !self.woken.0.swap(false, Ordering::Relaxed) {
                let Some(alarm) = self.alarm.get().filter(|alarm| *alarm <= end) else {
                    self.ticks.set(end);
                    return None;
                };
                self.ticks.set(self.ticks.get().max(alarm));
            }
            if let Poll::Ready(output) = self.poll(future.as_mut()) {
                return Some(output);
            }
        }
    }
}
