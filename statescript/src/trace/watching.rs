//! Turns the indices that generated code reports into what a tracer is told.

use super::path::Level;
use super::{Call, Event, Firing, StepLimit, Tracer, Transition};
use crate::engine::{Observer, Relay, Trigger};
use crate::{Info, Reason, Status};
use core::cell::RefCell;
use core::mem;
use core::time::Duration;

/// Makes one call under `tracer`. `run` is told whether to report all that is active first.
pub(crate) fn observe<R>(
    tracer: &mut dyn Tracer,
    info: &'static Info,
    call: Call,
    run: impl FnOnce(Watching<'_>, bool) -> (R, Status),
) -> R {
    tracer.on_call(info, call);
    let wants_active = tracer.wants_active();
    let tracer = RefCell::new(tracer);
    let watching = Watching::at(&tracer, Level::outermost(info));
    let unwinding = Unwinding(&tracer);
    let (result, status) = run(watching, wants_active);
    mem::forget(unwinding);
    tracer.into_inner().on_return(status);
    result
}

/// Tells the tracer if it is dropped, which only a panic does.
struct Unwinding<'a>(&'a dyn SharedTracer);

impl Drop for Unwinding<'_> {
    fn drop(&mut self) {
        self.0.with(&|tracer| tracer.__on_unwind());
    }
}

/// Hides the lifetimes in `RefCell<&mut dyn Tracer>`, which could not be shortened.
trait SharedTracer {
    fn with(&self, tell: &dyn Fn(&mut dyn Tracer));
}

impl SharedTracer for RefCell<&mut dyn Tracer> {
    fn with(&self, tell: &dyn Fn(&mut dyn Tracer)) {
        tell(*self.borrow_mut());
    }
}

const DEFERRED_STEPS: usize = 4;

/// The observer of one item in a traced call.
#[derive(Clone, Copy)]
pub(crate) struct Watching<'a> {
    tracer: &'a dyn SharedTracer,
    outer: Level,
    /// The nodes that lead from `outer` to the item. Following them takes a walk over their
    /// siblings, which is put off because most calls report nothing.
    steps: [u16; DEFERRED_STEPS],
    step_count: usize,
}

impl<'a> Watching<'a> {
    #[inline]
    fn at(tracer: &'a dyn SharedTracer, level: Level) -> Self {
        Self {
            tracer,
            outer: level,
            steps: [0; DEFERRED_STEPS],
            step_count: 0,
        }
    }

    /// The observer of a boxed item, which is in no `INFO` but its own.
    pub fn rooted_at(self, item: &'static Info) -> Self {
        Self::at(self.tracer, Level::outermost(item))
    }

    fn level(self) -> Level {
        // A state that is not a nested item reports nothing, so any level will do for it.
        let step = |level: Level, &node: &u16| level.inside(node.into()).unwrap_or(level);
        self.steps[..self.step_count].iter().fold(self.outer, step)
    }
}

impl Observer for Watching<'_> {
    #[inline]
    fn relay(&self) -> Relay<'_> {
        Relay {
            watching: Some(*self),
            driving: None,
        }
    }

    #[inline]
    fn inside(mut self, node: u16) -> Self {
        if self.step_count == DEFERRED_STEPS {
            self = Self::at(self.tracer, self.level());
        }
        self.steps[self.step_count] = node;
        self.step_count += 1;
        self
    }

    fn enter(self, node: u16) {
        let state = self.level().path(node.into());
        self.tracer.with(&|tracer| tracer.on_enter(state));
    }

    fn exit(self, node: u16, reason: Reason) {
        let state = self.level().path(node.into());
        self.tracer.with(&|tracer| tracer.on_exit(state, reason));
    }

    fn wire(self, index: u32) {
        let level = self.level();
        let firing = Firing { level, index };
        self.tracer.with(&|tracer| tracer.on_wire(firing));
    }

    fn transition(self, from: Option<u16>, to: Option<u16>, trigger: Trigger) {
        let transition = Transition {
            level: self.level(),
            from,
            to,
            trigger,
        };
        self.tracer.with(&|tracer| tracer.on_transition(transition));
    }

    fn active(self, node: u16) {
        let state = self.level().path(node.into());
        self.tracer.with(&|tracer| tracer.on_active(state));
    }

    fn pool_full(self, node: u16) {
        let event = Event::PoolFull(self.level().path(node.into()));
        self.tracer.with(&|tracer| tracer.on_event(event));
    }

    fn step_limit(self) {
        let level = self.level();
        let event = Event::StepLimit(StepLimit { level });
        self.tracer.with(&|tracer| tracer.on_event(event));
    }

    fn slice(self, dt: Duration) {
        self.tracer.with(&|tracer| tracer.__on_slice(dt));
    }
}
