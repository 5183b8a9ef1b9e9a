//! Decides which call a driven item gets next, and with how much time.
//!
//! A round looks at tasks and guards, then takes one input or one deadline. Until a deadline is
//! taken, the item's time stays just short of it, so what is ready already wins over a timeout.

use super::session::{Session, Tracing};
use crate::Step;
use crate::engine::{Futures, Outlook, Relay};
use crate::script::Runs;
use crate::trace::Call;
use core::mem;
use core::task::{Context, Poll};
use core::time::Duration;

/// After this many inputs have gone ahead of a deadline that has passed, it is taken.
const MAX_OVERTAKING_INPUTS: u32 = 32;

/// After this many calls in a row for what is due at once, that is merely polled.
const MAX_EMPTY_CALLS: u32 = 16;

const INSTANT: Duration = Duration::from_nanos(1);

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub period: Duration,
    pub tolerance: Duration,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        period: Duration::from_millis(1),
        tolerance: Duration::from_millis(2),
    };
}

/// Where inputs come from, and how the item is sent one.
pub(super) struct Inputs<M, Receive, Send> {
    /// `None` once it has ended.
    receive: Option<Receive>,
    send: Send,
    /// One that nothing took ahead of a deadline. It may have come after that.
    early: Option<M>,
}

impl<M, Receive: FnMut(&mut Context<'_>) -> Poll<Option<M>>, Send> Inputs<M, Receive, Send> {
    pub fn new(receive: Receive, send: Send) -> Self {
        Self {
            receive: Some(receive),
            send,
            early: None,
        }
    }

    fn next(&mut self, cx: &mut Context<'_>) -> Option<M> {
        let Poll::Ready(input) = self.receive.as_mut()?(cx) else {
            return None;
        };
        if input.is_none() {
            self.receive = None;
        }
        input
    }
}

pub(super) enum Next<E> {
    Finish(E),
    Continue,
    /// For this long, or until woken.
    Sleep(Option<Duration>),
}

impl<E> From<Step<E>> for Next<E> {
    fn from(step: Step<E>) -> Self {
        step.finished().map_or(Self::Continue, Self::Finish)
    }
}

pub(super) struct Pace {
    limits: Limits,
    /// The reading of the clock up to which the item has had its time.
    reached: Duration,
    has_started: bool,
    /// Whether this round has looked at tasks and guards.
    has_looked: bool,
    /// Whether a round has been added for a task that was not polled yet.
    has_retried: bool,
    overtaking_inputs: u32,
    empty_calls: u32,
}

impl Pace {
    pub fn new(now: Duration, limits: Limits) -> Self {
        Self {
            limits,
            reached: now,
            has_started: false,
            has_looked: false,
            has_retried: false,
            overtaking_inputs: 0,
            empty_calls: 0,
        }
    }

    /// Any task may have been the cause.
    pub fn wake(&mut self) {
        self.has_looked = false;
    }

    pub fn step<S, C, M, Receive, Send>(
        &mut self,
        session: &mut Session<'_, '_, S, C, impl Tracing>,
        inputs: &mut Inputs<M, Receive, Send>,
        now: Duration,
        cx: &mut Context<'_>,
    ) -> Next<S::Exit>
    where
        S: Runs<C> + ?Sized,
        C: ?Sized,
        Receive: FnMut(&mut Context<'_>) -> Poll<Option<M>>,
        Send: FnMut(&mut S, &mut C, &M, Relay<'_>) -> Step<S::Exit>,
    {
        let waker = cx.waker();
        if !mem::replace(&mut self.has_started, true) {
            return session.start(waker).into();
        }
        let mut outlook = session.outlook();
        if self.is_due_at_once(&mut outlook) {
            return session.advance(Duration::ZERO, waker).into();
        }
        if session.take_entered() {
            self.has_retried = false;
            self.drop_lateness(now, outlook.deadline);
        }

        let owed = now.saturating_sub(self.reached);
        let passed = outlook.deadline.filter(|deadline| *deadline <= owed);
        let harmless = passed.map_or(owed, |deadline| deadline - INSTANT);
        let is_watchful = outlook.is_polled || outlook.futures != Futures::None;
        if is_watchful && !mem::replace(&mut self.has_looked, true) {
            return session.advance(self.spend(harmless), waker).into();
        }
        self.has_looked = false;

        let may_overtake = self.overtaking_inputs < MAX_OVERTAKING_INPUTS;
        if passed.is_none() || may_overtake {
            let is_second_offer = inputs.early.is_some();
            if let Some(input) = inputs.early.take().or_else(|| inputs.next(cx)) {
                // This cannot finish the item, since nothing is polled and no deadline is reached.
                if !is_watchful
                    && !harmless.is_zero()
                    && let Step::Finished(exit) = session.advance(self.spend(harmless), waker)
                {
                    return Next::Finish(exit);
                }
                let step = session.call(Call::Send, waker, |item, ctx, relay| {
                    (inputs.send)(item, ctx, &input, relay)
                });
                if passed.is_some() {
                    self.overtaking_inputs += 1;
                    if matches!(step, Step::Unhandled) && !is_second_offer {
                        inputs.early = Some(input);
                        self.overtaking_inputs = MAX_OVERTAKING_INPUTS;
                    }
                }
                return step.into();
            }
        }

        self.overtaking_inputs = 0;
        match passed {
            Some(deadline) => session.advance(self.spend(deadline), waker).into(),
            None => self.rest(&outlook, owed),
        }
    }

    /// What stays due at once would hold up time and input for good, so it becomes polled.
    fn is_due_at_once(&mut self, outlook: &mut Outlook) -> bool {
        if !outlook.is_due {
            self.empty_calls = 0;
        } else if self.empty_calls < MAX_EMPTY_CALLS {
            self.empty_calls += 1;
            return true;
        } else {
            outlook.is_polled = true;
        }
        false
    }

    /// Keeps a wait that has just begun from being used up by time that passed before it.
    fn drop_lateness(&mut self, now: Duration, deadline: Option<Duration>) {
        let lateness = now.saturating_sub(self.reached);
        if lateness > self.limits.tolerance && deadline.is_some_and(|wait| lateness > wait / 2) {
            self.reached = now;
        }
    }

    fn spend(&mut self, time: Duration) -> Duration {
        self.reached += time;
        time
    }

    /// `owed` is short of the deadline.
    fn rest<E>(&mut self, outlook: &Outlook, owed: Duration) -> Next<E> {
        let has_unpolled = outlook.futures == Futures::Unpolled;
        if has_unpolled && !mem::replace(&mut self.has_retried, true) {
            return Next::Continue;
        }
        self.has_retried = false;
        let period = (outlook.is_polled || has_unpolled).then_some(self.limits.period);
        let left = outlook.deadline.map(|deadline| deadline - owed);
        Next::Sleep(left.into_iter().chain(period).min())
    }
}
