//! Firmware: no `std`, no `alloc` and no `unsafe`.

#![no_std]
#![forbid(unsafe_code)]

#[path = "../../strict/src/every_form.rs"]
pub mod every_form;
#[path = "../../strict/src/nodes.rs"]
pub mod nodes;
#[path = "../../strict/src/statechart.rs"]
pub mod statechart;

/// Generated code takes no name from the prelude either.
#[no_implicit_prelude]
pub mod bare {
    #[derive(
        ::statescript::ExitEvents, ::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq,
    )]
    pub enum Ended {
        Spent(u8),
    }

    #[derive(::statescript::Ports)]
    pub enum Noise {
        Click,
    }

    #[derive(
        ::statescript::State, ::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq,
    )]
    #[state(events = Noise)]
    pub enum Relay {
        Open,
    }

    impl ::statescript::Behavior<u8> for Relay {}

    ::statescript::graph! {
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        pub graph Flash(pins: &mut u8) -> Ended {
            input u8;
            state lit = ::statescript::Timer::millis(100);
            state relay = Relay::Open;
            listen key = 0;
            watch high = *pins > 1;
            start -> lit;
            lit.subgraph -> relay, key, high;
            relay.Open -> do { *pins += 1; };
            key.Heard -> lit.abort;
            complete Ended::Spent(*pins);
        }

        #[graph(const_new, timed)]
        pub machine Beacon(pins: &mut u8) {
            input u8;
            state dark;
            #[keep]
            state flash = Flash::new();
            start -> dark;
            dark -> flash after 1s;
            flash -> dark on 1;
            flash.Spent(_) -> dark;
            jump Off -> dark;
        }

        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[graph(const_new, settle)]
        pub machine Panel(pins: &mut u8) {
            param key: u8;
            input u8;
            pull pins.checked_sub(200);
            #[parallel]
            state powered(level: u8 = 1) {
                state left { state low; state high; start -> low; low -> high on 1 in right; }
                state right;
            }
            state off;
            choice test: Ended = Ended::Spent(*pins);
            start -> powered;
            powered -> test after 1s while *pins == self.key;
            test.Spent(_) -> off;
            off -> powered.resume_deep(level) if let ::core::option::Option::Some(level) = pins.checked_sub(9);
            defer off on 1 for 1s;
        }

        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[graph(const_new)]
        pub graph Burst(pins: &mut u8) {
            input u8;
            pull pins.checked_sub(200);
            #[pool(2)]
            state pulses = ::statescript::Timer::millis(1);
            until high = *pins > 0;
            choice test: Ended = Ended::Spent(*pins);
            join both;
            start -> pulses, high;
            pulses.Done -> both;
            high.Done -> both;
            both -> test;
            test.Spent(left) -> do { *pins = left; };
        }
    }

    pub static BEACON: Beacon = Beacon::new();
    pub static PANEL: Panel = Panel::new(3);
    pub static BURST: Burst = Burst::new();
}

#[test]
fn a_machine_without_a_prelude_runs() {
    let (mut beacon, mut pins) = (bare::Beacon::new(), 0);
    beacon.start(&mut pins);
    beacon.update(&mut pins, core::time::Duration::from_secs(1));
    assert_eq!((beacon.state(), pins), (Some(bare::BeaconState::Flash), 1));
}
