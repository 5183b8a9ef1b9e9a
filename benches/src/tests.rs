//! Every implementation does the same work, and statescript's stay small.

use std::time::Duration;

use crate::catalog::workloads;
use crate::driver::{Crowd, Polled};
use crate::{
    ability, barrage, beam, channel, guards, hero, leech, platoon, player, protocol, squad,
};

#[test]
fn every_contender_has_the_standard_checksum() {
    for workload in workloads()
        .iter()
        .filter(|workload| workload.checksum.is_some())
    {
        assert_eq!(workload.check(), Ok(()));
    }
}

/// A baseline that was only right at 60 Hz would be doing less than the graph does.
#[test]
fn the_baselines_agree_with_statescript_at_any_frame_rate() {
    macro_rules! assert_agree {
        ($($workload:ident),+) => {$(
            for millis in [0, 1, 70, 250, 900, 5000] {
                let mut inputs = Crowd::generate(millis + 1, 100, 2000);
                inputs.dt = Duration::from_millis(millis);
                assert_eq!(
                    $workload::with_statescript::Impl::run(&inputs),
                    $workload::by_hand::Impl::run(&inputs),
                    "{} in steps of {millis} ms",
                    stringify!($workload),
                );
            }
        )+};
    }
    assert_agree!(
        guards, squad, platoon, hero, ability, channel, beam, leech, barrage
    );
}

macro_rules! size_limits {
    ($($workload:ident <= $limit:expr;)+) => {
        mod bytes {
            use super::*;
            $(#[test]
            fn $workload() {
                let (size, limit) = (size_of::<$workload::with_statescript::Impl>(), $limit);
                assert!(size <= limit, "{size} bytes, and the limit is {limit}");
            })+
        }
    };
}

size_limits! {
    player <= 1;
    protocol <= 8;
    guards <= 24;
    platoon <= size_of::<platoon::by_hand::Impl>();
    ability <= 80;
    channel <= 68;
    squad <= size_of::<squad::by_hand::Impl>() + 8;
}
