//! Stands in for a 32,768 Hz crystal. It skips to the next alarm, so each run is instant and alike.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Waker;

use embassy_futures::yield_now;

struct Crystal {
    ticks: AtomicU64,
    alarms: Mutex<Vec<(u64, Waker)>>,
}

embassy_time_driver::time_driver_impl!(static CRYSTAL: Crystal = Crystal {
    ticks: AtomicU64::new(0),
    alarms: Mutex::new(Vec::new()),
});

impl embassy_time_driver::Driver for Crystal {
    fn now(&self) -> u64 {
        self.ticks.load(Ordering::Relaxed)
    }

    /// Each task has one alarm, its earliest, as in embassy's own queue.
    fn schedule_wake(&self, at: u64, waker: &Waker) {
        let mut alarms = self.alarms.lock().expect("no task has panicked");
        match alarms.iter_mut().find(|alarm| alarm.1.will_wake(waker)) {
            Some(alarm) => alarm.0 = alarm.0.min(at),
            None => alarms.push((at, waker.clone())),
        }
    }
}

/// Enough turns of the executor for the other tasks to wake each other and fall asleep.
const TURNS: u32 = 4;

#[embassy_executor::task]
pub async fn oscillate() {
    loop {
        for _ in 0..TURNS {
            yield_now().await;
        }
        let mut alarms = CRYSTAL.alarms.lock().expect("no task has panicked");
        alarms.sort_by_key(|alarm| std::cmp::Reverse(alarm.0));
        if let Some((at, waker)) = alarms.pop() {
            CRYSTAL.ticks.fetch_max(at, Ordering::Relaxed);
            waker.wake();
        }
    }
}
