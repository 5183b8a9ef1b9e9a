//! Sizes, auto traits and derives.

use crate::support::ms;
use core::cell::Cell;
use core::fmt::{Debug, Display};
use core::hash::{BuildHasher, Hash};
use statescript::{Done, Never, Repeat, Tick, Timer, Wake, prelude::*};
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any, const_assert};
use std::hash::RandomState;
use std::rc::Rc;

/// A context with none of the traits in question.
struct Bare(#[expect(dead_code)] *mut ());

graph! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    machine Switch<C>(context: &mut C) {
        input ();
        state off;
        state on;
        start -> off;
        off -> on on ();
        on -> off on ();
    }

    machine Blink(_: &mut ()) {
        state dark;
        state lit;
        start -> dark;
        dark -> lit after 1s;
        lit -> dark after 1s;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    graph Burn<C>(context: &mut C) {
        var hits: u32 = 0;
        state wind_up = Timer::millis(100);
        state active = Timer::millis(300);
        state pulse = Tick::millis(50);
        start -> wind_up;
        wind_up.Done -> active;
        active.subgraph -> pulse;
        pulse.Fired -> do { self.hits += 1; };
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    machine Holder<T: Default>(_: &mut ()) {
        state holding(value: T);
        start -> holding(T::default());
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    graph Store<T: Default>(_: &mut ()) {
        state holder = Holder::<T>::new();
        start -> holder;
    }
}

assert_eq_size!(Switch<Bare>, Option<Switch<Bare>>, SwitchState, u8);
#[repr(align(16))]
struct Simd;

graph! {
    machine Tiny(log: &mut u8) {
        state count(left: u16);
        state rest;
        start -> count(1);
        count -> rest after 1s;
    }

    machine Aligned(log: &mut u8) {
        state turn(to: ([f32; 4], Simd));
        state rest;
        start -> turn(([0.0; 4], Simd));
        turn -> rest after 1s;
    }
}

// Small machines lay their fields out in written order.
assert_eq_size!(Tiny, [u32; 3]);
assert_eq_size!(Aligned, [u128; 2]);
const_assert!(size_of::<Blink>() <= 16);
const_assert!(size_of::<Burn<Bare>>() <= 64);
assert_eq_size!(Timer, [u64; 2]);
assert_eq_size!(Step<Done>, Step<Never>, Status, Reason, u8);

assert_impl_all!(Switch<Bare>: Send, Sync, Copy, Debug, Eq, Hash, Default, Unpin);
assert_impl_all!(Burn<Bare>: Send, Sync, Copy, Debug, Eq, Hash, Default, Unpin);
assert_impl_all!(Store<u8>: Send, Sync, Copy, Debug, Eq, Hash);
assert_impl_all!(Store<String>: Clone);
assert_impl_all!(Store<f32>: PartialEq);
assert_impl_all!(Store<Cell<u8>>: Send);
assert_not_impl_any!(Store<String>: Copy);
assert_not_impl_any!(Store<f32>: Eq, Hash);
assert_not_impl_any!(Store<Cell<u8>>: Sync);
assert_not_impl_any!(Store<Rc<u8>>: Send, Sync);
assert_not_impl_any!(Blink: Clone);

assert_impl_all!(BlinkState: Send, Sync, Copy, Debug, Display, Eq, Hash);
assert_impl_all!(Step<Done>: Send, Sync, Copy, Debug, Eq, Hash);
assert_impl_all!(Timer: Send, Sync, Copy);
assert_impl_all!(Tick: Send, Sync, Copy);
assert_impl_all!(Repeat: Send, Sync, Copy);
assert_impl_all!(Tag: Send, Sync, Copy);
assert_impl_all!(Wake: Send, Sync, Copy);

fn burning(steps: &[u64]) -> Burn<()> {
    let mut burn = Burn::new();
    burn.start(&mut ());
    for step in steps {
        burn.update(&mut (), ms(*step));
    }
    burn
}

#[test]
fn equality_hash_and_debug_do_not_show_how_time_was_cut() {
    let (whole, mut pieces) = (burning(&[100, 70]), burning(&[60, 40, 10, 45, 15]));
    let hasher = RandomState::new();
    for _ in 0..2 {
        assert_eq!(whole, pieces);
        assert_eq!(hasher.hash_one(whole), hasher.hash_one(pieces));
        assert_eq!(format!("{whole:?}"), format!("{pieces:?}"));
        pieces.states_mut().active().unwrap().extend(ms(0));
    }
    assert_ne!(whole, burning(&[100, 71]));
}

#[test]
fn a_reset_item_equals_a_new_one() {
    let mut burn = burning(&[100, 70]);
    burn.reset(&mut ());
    assert_eq!(burn, Burn::new());
}

#[test]
fn a_copy_runs_on_by_itself() {
    let original = burning(&[100, 70]);
    let mut copy = original;
    copy.update(&mut (), ms(30));
    assert_eq!((original.vars().hits, copy.vars().hits), (1, 2));
}

#[test]
fn debug_shows_the_values_of_nested_states() {
    let mut store = Store::<Option<u8>>::new();
    store.start(&mut ());
    let holder = store.states_mut().holder().unwrap();
    holder.states_mut().holding().unwrap().value = Some(42);
    assert!(format!("{store:?}").contains("value: Some(42)"));
}

#[test]
fn a_jump_enum_with_no_keywords_has_the_traits_of_any_other() {
    graph! {
        machine Still(ctx: &mut ()) {
            state held(grip: u8 = 1);
            start -> held;
        }
    }
    static_assertions::assert_impl_all!(StillJump: Copy, Eq, std::hash::Hash, std::fmt::Debug);
    const NO_JUMP: Option<StillJump> = None;

    let parsed = "Away".parse::<StillJump>();
    assert!(matches!(parsed.ok(), NO_JUMP));
    assert_eq!(
        parsed.unwrap_err().to_string(),
        "this machine has no jump keywords"
    );

    let mut still = Still::new();
    still.start(&mut ());
    let states = still.states();
    assert_eq!(states.held(), states.held(), "`states()` is `Copy`");
}
