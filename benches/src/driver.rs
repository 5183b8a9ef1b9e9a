//! The two loops that run every workload: a crowd that is updated each frame, and one machine that
//! is sent a stream of events.

use core::hint::black_box;
use core::time::Duration;

use crate::support::{CROWD, EVENTS, FRAME, FRAMES, Rng, SEED, digest};

/// The length of a crowd's script of events.
pub const SCRIPT_FRAMES: usize = 4096;

/// The data and logic of one member of a crowd.
pub trait Member: Clone {
    /// What it is sent, or `()`.
    type Event;
    const IS_SENT_EVENTS: bool = false;

    fn random(rng: &mut Rng) -> Self;

    /// How long it runs before the first frame, which staggers a crowd that has no other cause to
    /// differ.
    fn random_head_start(_: &mut Rng) -> Duration {
        Duration::ZERO
    }

    /// One frame of the script.
    fn random_event(_: &mut Rng) -> Option<Self::Event> {
        None
    }

    /// Refreshes its sensors, just before each update.
    #[inline(always)]
    fn sense(&mut self, _frame: u32) {}

    /// Where it begins to read the script.
    #[inline(always)]
    fn place_in_script(&self) -> u32 {
        0
    }

    fn checksum(&self) -> u64;
}

/// A crowd, what happens to it, and how long it runs.
pub struct Crowd<C: Member> {
    /// Each with its head start.
    pub members: Vec<(C, Duration)>,
    /// The event of each frame. Every member reads it round and round from a place of its own.
    pub script: Box<[Option<C::Event>; SCRIPT_FRAMES]>,
    pub frames: u32,
    /// The length of a frame.
    pub dt: Duration,
}

impl<C: Member> Crowd<C> {
    /// 10,000 members for 600 frames.
    pub fn standard() -> Self {
        Self::generate(SEED, CROWD, FRAMES)
    }

    pub fn generate(seed: u64, count: usize, frames: u32) -> Self {
        let rng = &mut Rng::new(seed);
        let members = (0..count).map(|_| (C::random(rng), C::random_head_start(rng)));
        Self {
            members: members.collect(),
            script: Box::new(core::array::from_fn(|_| C::random_event(rng))),
            frames,
            dt: FRAME,
        }
    }
}

/// An implementation that is updated in each frame.
pub trait Polled: Default {
    type Context: Member;

    /// Whether it comes to an end. It is then started in each frame in which it is not running,
    /// and otherwise once, before the first.
    const ENDS: bool = false;

    fn start(&mut self, ctx: &mut Self::Context);

    /// Called only while it is running.
    fn update(&mut self, ctx: &mut Self::Context, dt: Duration);

    /// Follows the update, which may have ended it.
    #[inline(always)]
    fn send(&mut self, _: &mut Self::Context, _: &<Self::Context as Member>::Event) {}

    #[inline(always)]
    fn is_running(&self) -> bool {
        true
    }

    /// Runs every member in every frame, and returns the checksum of all contexts.
    #[inline(never)]
    fn run(crowd: &Crowd<Self::Context>) -> u64 {
        let mut members: Vec<_> = (crowd.members.iter())
            .map(|(ctx, _)| (Self::default(), ctx.clone()))
            .collect();
        for (member, &(_, mut head_start)) in members.iter_mut().zip(&crowd.members) {
            if !Self::ENDS {
                member.0.start(&mut member.1);
            }
            while !head_start.is_zero() {
                let dt = head_start.min(Duration::from_secs(1));
                Self::step(core::slice::from_mut(member), &crowd.script, 0, dt);
                head_start -= dt;
            }
        }
        for frame in 0..crowd.frames {
            Self::step(&mut members, &crowd.script, frame, black_box(crowd.dt));
        }
        digest(members.iter().map(|(_, ctx)| ctx.checksum()))
    }

    /// One frame. It is kept out of line so that `update` has one call site.
    #[inline(never)]
    fn step(
        members: &mut [(Self, Self::Context)],
        script: &[Option<<Self::Context as Member>::Event>; SCRIPT_FRAMES],
        frame: u32,
        dt: Duration,
    ) {
        for (subject, ctx) in members {
            ctx.sense(frame);
            if Self::ENDS && !subject.is_running() {
                subject.start(ctx);
            }
            subject.update(ctx, dt);
            if <Self::Context as Member>::IS_SENT_EVENTS
                && let Some(event) =
                    &script[frame.wrapping_add(ctx.place_in_script()) as usize % SCRIPT_FRAMES]
            {
                subject.send(ctx, event);
            }
        }
    }
}

/// The data and logic of a machine that is only sent events.
pub trait Listener: Default {
    type Event;

    fn random_events(rng: &mut Rng, count: usize) -> Vec<Self::Event>;

    fn checksum(&self) -> u64;

    /// One million events.
    fn standard_events() -> Vec<Self::Event> {
        Self::random_events(&mut Rng::new(SEED), EVENTS)
    }
}

/// An implementation that is only sent events.
pub trait Driven: Default {
    type Context: Listener;

    /// Called once, before any event.
    fn start(&mut self, ctx: &mut Self::Context);

    fn send(&mut self, ctx: &mut Self::Context, event: &<Self::Context as Listener>::Event);

    /// Sends every event to one machine, and returns the checksum of its context.
    #[inline(never)]
    fn run(events: &[<Self::Context as Listener>::Event]) -> u64 {
        let (mut machine, mut ctx) = (Self::default(), Self::Context::default());
        machine.start(&mut ctx);
        for event in black_box(events) {
            machine.send(&mut ctx, event);
        }
        ctx.checksum()
    }
}

/// Makes the item `Impl` an implementation, with the calls that a user would write.
macro_rules! drive {
    (machine $(, $send:ident)?) => {
        impl $crate::driver::Polled for Impl {
            type Context = Context;

            #[inline]
            fn start(&mut self, ctx: &mut Context) {
                Self::start(self, ctx);
            }

            $crate::driver::drive!(@update $($send)?);
        }
    };
    (graph $(, $send:ident)?) => {
        impl $crate::driver::Polled for Impl {
            type Context = Context;
            const ENDS: bool = true;

            #[inline]
            fn start(&mut self, ctx: &mut Context) {
                self.restart(ctx);
            }

            #[inline]
            fn is_running(&self) -> bool {
                self.status() == statescript::Status::Running
            }

            $crate::driver::drive!(@update $($send)?);
        }
    };
    (events) => {
        impl $crate::driver::Driven for Impl {
            type Context = Context;

            #[inline]
            fn start(&mut self, ctx: &mut Context) {
                Self::start(self, ctx);
            }

            #[inline]
            fn send(&mut self, ctx: &mut Context, event: &Event) {
                Self::send(self, ctx, event);
            }
        }
    };
    (@update $($send:ident)?) => {
        #[inline]
        fn update(&mut self, ctx: &mut Context, dt: core::time::Duration) {
            Self::update(self, ctx, dt);
        }

        $(#[inline]
        fn $send(&mut self, ctx: &mut Context, event: &Event) {
            Self::send(self, ctx, event);
        })?
    };
}
pub(crate) use drive;
