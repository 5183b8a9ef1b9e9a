//! Which implementation runs which workload, on what inputs.

use statescript_harness::{Contender, Workload};

use crate::ability::{self, Ability};
use crate::channel::{self, Spell};
use crate::guards::{self, Guard};
use crate::player::{self, Player};
use crate::squad::{self, Squad};
use crate::support::{CROWD, FRAMES, SEED};

/// The sizes over which the cost per instance should stay flat.
const CROWDS: [usize; 3] = [10_000, 30_000, 100_000];
const CROWD_FRAMES: u32 = 120;

macro_rules! contenders {
    ($workload:ident, $inputs:expr $(, $name:literal => $peer:ident)*) => {
        contenders!(@all $workload, $inputs, "by-hand" => by_hand, "statescript" => with_statescript $(, $name => $peer)*)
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
    ($workload:ident, $operations:expr $(, $name:literal => $peer:ident)*) => {
        Workload {
            name: stringify!($workload).into(),
            operations: $operations,
            checksum: Some($workload::CHECKSUM),
            contenders: contenders!($workload, $workload::Inputs::standard() $(, $name => $peer)*),
        }
    };
}

macro_rules! crowd {
    ($workload:ident) => {
        CROWDS.map(|count| Workload {
            name: format!("crowd/{}/{count}", stringify!($workload)),
            operations: updates(count, CROWD_FRAMES),
            checksum: None,
            contenders: contenders!(
                $workload,
                $workload::Inputs::generate(SEED, count, CROWD_FRAMES)
            ),
        })
    };
}

/// The five workloads on their standard inputs, then two of them on crowds of growing size.
pub fn workloads() -> Vec<Workload> {
    let updates_of_all = updates(CROWD, FRAMES);
    let mut all = vec![
        standard!(
            player, player::EVENTS as u64,
            "statig" => with_statig, "smlang" => with_smlang, "rust-fsm" => with_rust_fsm
        ),
        standard!(guards, updates_of_all, "statig" => with_statig),
        standard!(ability, updates_of_all),
        standard!(channel, updates_of_all),
        standard!(squad, updates_of_all),
    ];
    all.extend(crowd!(guards));
    all.extend(crowd!(ability));
    all
}

fn updates(instances: usize, frames: u32) -> u64 {
    instances as u64 * u64::from(frames)
}
