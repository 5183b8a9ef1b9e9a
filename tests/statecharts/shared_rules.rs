//! `_` rules of so many states that they are written once, with states' own rules between them.

use crate::support::ms;
use statescript::{Timer, Wake, prelude::*};

macro_rules! crowd {
    ($($filler:ident)*) => {
        graph! {
            machine Crowd(alarm: &mut u8) {
                input char;
                state town {
                    #[keep]
                    state work = Timer::millis(100);
                    state flee;
                    state hide;
                    state nap;
                    state yard { state corner; start -> corner; }
                    $(#[allow(unreachable)] state $filler;)*
                    start -> work;

                    _ -> flee if *alarm > 1;
                    flee -> yard if *alarm > 2;
                    _ -> hide if *alarm > 0;
                    _ except flee | nap -> nap after 60ms;
                    work.Done -> halt;

                    _ except work -> work on 'w';
                    nap -> yard on 'h';
                    _ -> hide on 'h';
                    _ -> halt on 'q';
                }
                start -> town;
            }
        }
    };
}

crowd!(a b c d e f g h i j k l m n o p);

use CrowdState::*;

fn crowd_in(state: CrowdState) -> Crowd {
    let mut crowd = Crowd::new();
    crowd.start(&mut 0);
    crowd.switch_to(&mut 0, state).unwrap();
    crowd
}

#[test]
fn polled_rules_keep_their_order_and_hide_one_another() {
    let cases = [
        (A, 2, Flee),
        (A, 1, Hide),
        (Flee, 2, Flee),
        (Flee, 3, Corner),
        (Flee, 1, Hide),
        (Yard, 1, Hide),
    ];
    for (from, mut alarm, to) in cases {
        let mut crowd = crowd_in(from);
        crowd.update(&mut alarm, ms(1));
        assert_eq!(crowd.leaf(), Some(to), "from {from} at {alarm}");
    }
}

#[test]
fn input_rules_keep_their_order_and_their_exceptions() {
    let cases = [
        (A, 'w', Some(Work)),
        (Nap, 'h', Some(Corner)),
        (Corner, 'h', Some(Hide)),
        (B, 'q', None),
    ];
    for (from, input, to) in cases {
        let mut crowd = crowd_in(from);
        crowd.send(&mut 0, &input);
        assert_eq!(crowd.leaf(), to, "from {from} on {input}");
    }
    assert_eq!(crowd_in(Work).send(&mut 0, &'w'), Step::Unhandled);
}

#[test]
fn a_delay_cuts_a_slice_in_each_source_and_in_no_other() {
    let mut crowd = crowd_in(Work);
    crowd.advance(&mut 0, ms(500));
    assert_eq!(crowd.leaf(), Some(Nap));
    crowd.send(&mut 0, &'w');
    assert_eq!(crowd.states().work().unwrap().remaining(), ms(40));

    let mut crowd = crowd_in(Flee);
    crowd.advance(&mut 0, ms(500));
    assert_eq!(
        (crowd.leaf(), crowd.next_wake()),
        (Some(Flee), Wake::EveryUpdate)
    );
}
