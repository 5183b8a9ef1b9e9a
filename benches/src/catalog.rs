//! Which implementation runs which workload, on what inputs.

use statescript_harness::{Contender, Workload};

use crate::driver::{Crowd, Driven, Listener, Polled};
use crate::support::{CROWD, EVENTS, FRAMES, SEED};
use crate::{
    ability, barrage, beam, channel, guards, hero, leech, platoon, player, protocol, squad,
};

/// The sizes over which the cost per instance should stay flat.
const CROWDS: [usize; 3] = [10_000, 30_000, 100_000];
const CROWD_FRAMES: u32 = 120;

/// A crowd that is small enough to count the instructions of a debug build.
const SAMPLE: usize = 200;

macro_rules! contenders {
    ($workload:ident, $inputs:expr $(, $name:literal => $other:ident)*) => {
        contenders!(@all $workload, $inputs, "by-hand" => by_hand, "statescript" => with_statescript $(, $name => $other)*)
    };
    (@all $workload:ident, $inputs:expr $(, $name:literal => $module:ident)+) => {
        vec![$(Contender {
            name: $name,
            bytes: size_of::<$workload::$module::Impl>(),
            prepare: Box::new(move || {
                let inputs = $inputs;
                Box::new(move || $workload::$module::Impl::run(&inputs))
            }),
        }),+]
    };
}

macro_rules! standard {
    (events $workload:ident $($others:tt)*) => {
        standard!(@ $workload, EVENTS as u64, $workload::Context::standard_events() $($others)*)
    };
    (frames $workload:ident $($others:tt)*) => {
        standard!(@ $workload, updates(CROWD, FRAMES), Crowd::<$workload::Context>::standard() $($others)*)
    };
    (@ $workload:ident, $operations:expr, $($contenders:tt)*) => {
        Workload {
            name: stringify!($workload).into(),
            operations: $operations,
            checksum: Some($workload::CHECKSUM),
            contenders: contenders!($workload, $($contenders)*),
        }
    };
}

macro_rules! sample {
    ($workload:ident $($others:tt)*) => {
        Workload {
            name: format!("sample/{}", stringify!($workload)),
            operations: updates(SAMPLE, FRAMES),
            checksum: None,
            contenders: contenders!($workload, Crowd::generate(SEED, SAMPLE, FRAMES) $($others)*),
        }
    };
}

macro_rules! crowd {
    ($workload:ident) => {
        CROWDS.map(|count| Workload {
            name: format!("crowd/{}/{count}", stringify!($workload)),
            operations: updates(count, CROWD_FRAMES),
            checksum: None,
            contenders: contenders!($workload, Crowd::generate(SEED, count, CROWD_FRAMES)),
        })
    };
}

/// Each workload on its standard inputs, then some on a small crowd and on crowds of growing size.
pub fn workloads() -> Vec<Workload> {
    let mut all = vec![
        standard!(events player, "statig" => with_statig, "smlang" => with_smlang, "rust-fsm" => with_rust_fsm),
        standard!(events protocol, "statig" => with_statig),
        standard!(frames guards, "blocks" => with_blocks, "statig" => with_statig),
        standard!(frames squad, "blocks" => with_blocks),
        standard!(frames platoon),
        standard!(frames hero),
        standard!(frames ability),
        standard!(frames channel),
        standard!(frames beam),
        standard!(frames leech),
        standard!(frames barrage),
        sample!(guards, "blocks" => with_blocks, "statig" => with_statig),
        sample!(squad, "blocks" => with_blocks),
        sample!(hero),
        sample!(ability),
        sample!(channel),
    ];
    all.extend(crowd!(guards));
    all.extend(crowd!(ability));
    all
}

fn updates(instances: usize, frames: u32) -> u64 {
    instances as u64 * u64::from(frames)
}
