//! Items with more states than fit the smallest tags, bit sets and dispatch functions.

use crate::support::ms;
use statescript::{Tick, Timer, Wake, prelude::*};

/// Turns `s1 s2 ..` into the pairs `(s0 s1) (s1 s2) ..`, and hands them to `$then`.
macro_rules! chain {
    ($then:ident $module:ident: $($name:ident)*) => {
        chain!(@ $then $module [] s0 $($name)*);
    };
    // Four at a time, to stay within the recursion limit.
    (@ $then:ident $module:ident [$($pairs:tt)*] $a:ident $b:ident $c:ident $d:ident $e:ident $($rest:ident)*) => {
        chain!(@ $then $module [$($pairs)* ($a $b) ($b $c) ($c $d) ($d $e)] $e $($rest)*);
    };
    (@ $then:ident $module:ident [$($pairs:tt)*] $last:ident) => {
        $then!($module $last $($pairs)*);
    };
}

macro_rules! machine_tests {
    ($module:ident $last:ident $(($from:ident $to:ident))*) => {
        mod $module {
            use super::*;

            graph! {
                #[derive(Clone, Debug, PartialEq)]
                machine Ring(alarm: &mut bool) {
                    input char;
                    state s0;
                    $(state $to;)*
                    start -> s0;
                    _ -> $last if *alarm;
                    _ except s0 -> s0 on 'r';
                    $($from -> $to after 10ms;)*
                    $last -> halt after 10ms;
                }
            }

            /// Each state, with a machine that has just come to it.
            fn in_each_state() -> impl Iterator<Item = (RingState, Ring)> {
                let mut ring = Ring::new();
                ring.start(&mut false);
                RingState::ALL.into_iter().map(move |state| {
                    let here = ring.clone();
                    ring.update(&mut false, ms(10));
                    (state, here)
                })
            }

            #[test]
            fn each_state_is_reached_and_survives_a_pause() {
                for (state, mut ring) in in_each_state() {
                    ring.pause();
                    assert_eq!(ring.update(&mut true, ms(10)), Step::Ignored);
                    assert_eq!((ring.state(), ring.status()), (Some(state), Status::Paused));
                    ring.resume();
                    assert_eq!(ring.update(&mut false, ms(9)), Step::Ran);
                    assert_eq!(ring.tag().unwrap(), state.name());
                }
            }

            #[test]
            fn wildcard_rules_apply_in_each_state() {
                for (state, mut ring) in in_each_state() {
                    let mut alarmed = ring.clone();
                    alarmed.update(&mut true, ms(0));
                    assert_eq!(alarmed.state(), RingState::ALL.last().copied());
                    let ignored = ring.send(&mut false, &'r') == Step::Unhandled;
                    assert_eq!(ignored, state == RingState::S0);
                    assert_eq!(ring.state(), Some(RingState::S0));
                }
            }

            #[test]
            fn each_state_can_be_switched_to() {
                let (_, mut ring) = in_each_state().next().unwrap();
                for (state, walked) in in_each_state() {
                    ring.switch_by_tag(&mut false, state.name()).unwrap();
                    assert_eq!(ring, walked);
                }
            }
        }
    };
}

macro_rules! graph_tests {
    ($module:ident $last:ident $(($from:ident $to:ident))*) => {
        mod $module {
            use super::*;

            graph! {
                graph Relay(pulses: &mut usize) {
                    state s0 = Timer::millis(10);
                    $(state $to = Timer::millis(10);)*
                    state pulse = Tick::millis(5);
                    start -> s0, pulse;
                    $($from.Done -> $to;)*
                    $last.on_deactivate -> pulse.abort;
                    pulse.Fired -> do { *pulses += 1; };
                }

                graph Tower(exits: &mut Vec<&'static str>) {
                    input ();
                    state s0;
                    $(state $to { exit { exits.push(stringify!($to)); } })*
                    listen topple = ();
                    start -> s0;
                    $($from.subgraph -> $to;)*
                    $last.subgraph -> topple;
                    topple.Heard -> s0.abort;
                }
            }

            #[test]
            fn a_chain_of_timers_runs_one_at_a_time() {
                let (mut relay, mut pulses) = (Relay::new(), 0);
                relay.start(&mut pulses);
                let [timers @ .., pulse] = RelayState::ALL;
                for timer in timers {
                    assert!(relay.active().eq([timer, pulse]));
                    assert_eq!(relay.next_wake(), Wake::In(ms(5)));
                    relay.advance(&mut pulses, ms(10));
                }
                // The last timer is visited first, and aborts the tick before its last firing.
                assert_eq!((relay.status(), pulses), (Status::Halted, timers.len() * 2 - 1));
            }

            #[test]
            fn an_abort_from_the_top_of_a_tower_ends_it_from_the_inside_out() {
                let (mut tower, mut exits) = (Tower::new(), Vec::new());
                tower.start(&mut exits);
                assert!(tower.active().eq(TowerState::ALL));
                assert!(tower.send(&mut exits, &()).finished().is_some());
                exits.reverse();
                assert_eq!(exits, [$(stringify!($to)),*]);
            }
        }
    };
}

chain! {
    machine_tests machine_of_21:
    s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20
}

chain! {
    machine_tests machine_of_133:
    s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24 s25
    s26 s27 s28 s29 s30 s31 s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47 s48
    s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63 s64 s65 s66 s67 s68 s69 s70 s71
    s72 s73 s74 s75 s76 s77 s78 s79 s80 s81 s82 s83 s84 s85 s86 s87 s88 s89 s90 s91 s92 s93 s94
    s95 s96 s97 s98 s99 s100 s101 s102 s103 s104 s105 s106 s107 s108 s109 s110 s111 s112 s113
    s114 s115 s116 s117 s118 s119 s120 s121 s122 s123 s124 s125 s126 s127 s128 s129 s130 s131
    s132
}

chain! {
    graph_tests graph_of_22:
    s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20
}

chain! {
    graph_tests graph_of_70:
    s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24 s25
    s26 s27 s28 s29 s30 s31 s32 s33 s34 s35 s36 s37 s38 s39 s40 s41 s42 s43 s44 s45 s46 s47 s48
    s49 s50 s51 s52 s53 s54 s55 s56 s57 s58 s59 s60 s61 s62 s63 s64 s65 s66 s67 s68
}
