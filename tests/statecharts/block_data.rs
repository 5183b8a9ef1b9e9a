//! The parameters of blocks.

use crate::support::{Log, ms};
use statescript::{Timer, prelude::*};

graph! {
    #[derive(Clone, Debug, PartialEq)]
    machine Delivery(log: &mut Log) {
        input str;
        state idle;
        state trip(parcel: String, tries: u64 = 0) {
            exit { log.note(format_args!("tried:{}", trip.tries)); }
            state driving = Timer::millis(10 * (trip.tries + 1));
            state door(floor: u8) {
                state ringing { enter { log.note(format_args!("{}@{}", trip.parcel, door.floor)); } }
                state waiting;
                start -> waiting if door.floor > 9;
                start -> ringing;
                ringing -> driving on "nobody" if trip.tries < 1 do { trip.tries += u64::from(door.floor); };
            }
            start -> driving;
            driving.Done -> door(2);
        }
        state delivered(parcel: String);

        start -> idle;
        idle -> trip("hat".to_owned()) on "go";
        idle -> door(10) & trip("piano".to_owned(), 5) on "rush";
        ringing -> delivered(trip.parcel) on "thanks";
        trip | delivered -> idle on "cancel";
    }
}

fn started(input: &str) -> (Delivery, Log) {
    let (mut delivery, mut log) = (Delivery::new(), Log::default());
    delivery.start(&mut log);
    delivery.send(&mut log, input);
    (delivery, log)
}

#[test]
fn code_sees_every_block_around_it_and_may_change_those_that_stay() {
    let (mut delivery, mut log) = started("go");
    delivery.advance(&mut log, ms(10));
    assert_eq!(log.take(), "hat@2");
    delivery.send(&mut log, "nobody");
    assert_eq!(delivery.states().trip().unwrap().tries, 2);
    assert_eq!(delivery.states().driving().unwrap().remaining(), ms(30));
    assert!(delivery.states().door().is_none());
}

#[test]
fn a_rule_owns_the_blocks_that_it_leaves() {
    let (mut delivery, mut log) = started("go");
    delivery.advance(&mut log, ms(10));
    delivery.states_mut().trip().unwrap().parcel.push('s');
    delivery.send(&mut log, "thanks");
    assert_eq!(log.take(), "hat@2 tried:0");
    assert_eq!(delivery.states().delivered().unwrap().parcel, "hats");
}

#[test]
fn several_targets_give_an_ancestor_its_arguments() {
    let (delivery, _) = started("rush");
    assert_eq!(delivery.leaf(), Some(DeliveryState::Waiting));
    assert_eq!(delivery.states().trip().unwrap().tries, 5);
}

#[test]
fn a_block_that_was_left_leaves_no_trace() {
    let (mut delivery, mut log) = started("go");
    delivery.advance(&mut log, ms(15));
    delivery.send(&mut log, "cancel");
    assert_eq!(delivery, started("").0);
}

graph! {
    #[derive(Clone, PartialEq)]
    machine Holder<T: Clone + Default, const ROOM: usize>(_: &mut ()) {
        input u8;
        #[parallel]
        state both(shared: T) {
            state left(own: T = T::default());
            state right { state copy(of: T); start -> copy(both.shared.clone()); }
        }
        start -> both(T::default());
    }
}

#[test]
fn blocks_and_regions_may_be_generic() {
    let mut holder = Holder::<Vec<u8>, 2>::new();
    holder.start(&mut ());
    assert!(holder == holder.clone());
    assert!(holder.states().copy().unwrap().of.is_empty());
}
