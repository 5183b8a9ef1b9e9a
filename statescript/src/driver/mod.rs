//! Runs a graph or machine under any executor.

mod pace;
mod session;

use crate::engine::Relay;
use crate::script::Runs;
use crate::{Never, Script, Step, Tracer};
use core::borrow::Borrow;
use core::future::poll_fn;
use core::pin::pin;
use core::task::{Context, Poll};
use core::time::Duration;
use pace::{Inputs, Limits, Next, Pace};
use session::{Session, Tracing};

/// After this many calls without a sleep, the executor's other tasks get a turn.
const CALLS_PER_POLL: u32 = 64;

/// No sleep is longer, so that the caller can convert it to ticks without overflow.
const LONGEST_SLEEP: Duration = Duration::from_secs(24 * 60 * 60);

/// Runs a graph or machine to its exit, asleep until a deadline, an input or the waker of a
/// [`Task`](crate::Task). It works with any executor, and needs no heap.
///
/// ```
/// use statescript::{Driver, Timer, prelude::*};
/// use tokio::time::{Instant, sleep};
///
/// graph! {
///     machine Kettle(_: &mut ()) -> Option<&'static str> {
///         state heating = Timer::secs(90.0);
///         start -> heating;
///         heating.Done -> halt(Some("tea"));
///     }
/// }
///
/// # #[tokio::main(flavor = "current_thread", start_paused = true)]
/// # async fn main() {
/// let origin = Instant::now();
/// let driver = Driver::new(|| origin.elapsed(), sleep);
/// assert_eq!(driver.run(&mut Kettle::new(), &mut ()).await, Some("tea"));
/// assert_eq!(origin.elapsed().as_secs(), 90);
/// # }
/// ```
#[derive(Clone, Copy)]
#[must_use = "a driver does nothing until it is run"]
pub struct Driver<Now, Sleep, T = ()> {
    now: Now,
    sleep: Sleep,
    tracer: T,
    limits: Limits,
}

impl<Now, Sleep, Nap> Driver<Now, Sleep>
where
    Now: FnMut() -> Duration,
    Sleep: FnMut(Duration) -> Nap,
    Nap: Future,
{
    /// `now` gives the time since any fixed moment, and `sleep` a future that ends after a time,
    /// which is at most a day.
    ///
    /// Only `now` says how much time has passed, so a sleep may end early or late, and the rounding
    /// of a reading never adds up.
    pub const fn new(now: Now, sleep: Sleep) -> Self {
        Self {
            now,
            sleep,
            tracer: (),
            limits: Limits::DEFAULT,
        }
    }

    /// Makes every call under this tracer.
    pub fn traced<T: Tracer>(self, tracer: &mut T) -> Driver<Now, Sleep, &mut T> {
        Driver {
            now: self.now,
            sleep: self.sleep,
            tracer,
            limits: self.limits,
        }
    }
}

impl<Now, Sleep, Nap, T> Driver<Now, Sleep, T>
where
    Now: FnMut() -> Duration,
    Sleep: FnMut(Duration) -> Nap,
    Nap: Future,
    T: Tracing,
{
    /// How often to update while something is polled, such as a guard or an `update` block. The
    /// default is 1 ms.
    pub const fn poll_every(mut self, period: Duration) -> Self {
        self.limits.period = period;
        self
    }

    /// How late a wake may be and still always be made up for. The default is 2 ms; set it above
    /// the tick of a coarser clock.
    ///
    /// When a wake enters a state and is later than this, and also by more than half of the time to
    /// the next deadline, the lateness is dropped. So a timeout that begins then is a real wait.
    pub const fn tolerance(mut self, lateness: Duration) -> Self {
        self.limits.tolerance = lateness;
        self
    }

    /// Runs an item that is sent no input, and gives its exit.
    ///
    /// It starts an item that is ready, restarts one that has halted, and goes on with any other.
    /// Dropping the future stops the item, which runs its exit hooks and cancels each task
    /// that has no `#[keep]`.
    pub fn run<S, C>(self, item: &mut S, ctx: &mut C) -> impl Future<Output = S::Exit>
    where
        S: Runs<C> + ?Sized,
        C: ?Sized,
    {
        let receive = |_: &mut Context<'_>| Poll::Ready(None);
        let send = |_: &mut S, _: &mut C, input: &Never, _: Relay<'_>| match *input {};
        self.drive(item, ctx, Inputs::new(receive, send))
    }

    /// Like [`run`](Self::run), and sends the item each value that `receive` gives.
    ///
    /// That polls a channel or a stream, as in `|cx| receiver.poll_recv(cx)`. After it has given
    /// `None` it is not called again, and the item goes on without input.
    pub fn run_with<S, C, I, M>(
        self,
        item: &mut S,
        ctx: &mut C,
        receive: impl FnMut(&mut Context<'_>) -> Poll<Option<M>>,
    ) -> impl Future<Output = S::Exit>
    where
        S: Script<C, I> + ?Sized,
        C: ?Sized,
        I: ?Sized,
        M: Borrow<I>,
    {
        let send = |item: &mut S, ctx: &mut C, input: &M, relay: Relay<'_>| {
            item.__relay_send(ctx, input.borrow(), relay)
        };
        self.drive(item, ctx, Inputs::new(receive, send))
    }

    fn drive<S, C, M, Receive, Send>(
        self,
        item: &mut S,
        ctx: &mut C,
        mut inputs: Inputs<M, Receive, Send>,
    ) -> impl Future<Output = S::Exit>
    where
        S: Runs<C> + ?Sized,
        C: ?Sized,
        Receive: FnMut(&mut Context<'_>) -> Poll<Option<M>>,
        Send: FnMut(&mut S, &mut C, &M, Relay<'_>) -> Step<S::Exit>,
    {
        let (mut now, mut sleep, limits) = (self.now, self.sleep, self.limits);
        // Made out here, so that a future that is never polled stops the item too.
        let mut session = Session::new(item, ctx, self.tracer);
        async move {
            let mut pace = Pace::new(now(), limits);
            let (mut nap, mut alarm) = (pin!(None), None);
            poll_fn(|cx| {
                pace.wake();
                for _ in 0..CALLS_PER_POLL {
                    let time = now();
                    match pace.step(&mut session, &mut inputs, time, cx) {
                        Next::Finish(exit) => return Poll::Ready(exit),
                        Next::Continue => {}
                        Next::Sleep(None) => {
                            nap.set(None);
                            alarm = None;
                            return Poll::Pending;
                        }
                        Next::Sleep(Some(left)) => {
                            let left = left.min(LONGEST_SLEEP);
                            let end = time.saturating_add(left);
                            if alarm.replace(end) != Some(end) {
                                nap.set(Some(sleep(left)));
                            }
                            let nap = nap.as_mut().as_pin_mut();
                            if nap.is_some_and(|nap| nap.poll(cx).is_pending()) {
                                return Poll::Pending;
                            }
                            alarm = None;
                            pace.wake();
                        }
                    }
                }
                cx.waker().wake_by_ref();
                Poll::Pending
            })
            .await
        }
    }
}
