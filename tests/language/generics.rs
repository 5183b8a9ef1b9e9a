//! Type, lifetime and const parameters, on items and on what they use.

use crate::support::{Log, ms};
use core::fmt::Display;
use statescript::{Timer, prelude::*};

#[test]
fn a_where_clause_reaches_vars_blocks_and_the_exit() {
    #[derive(ExitEvents, Debug, PartialEq)]
    enum Found<T> {
        Item(T),
        Nothing,
    }

    graph! {
        graph First<I>(items: &mut I) -> Found<I::Item>
        where
            I: Iterator,
            I::Item: Clone,
        {
            var seen: Option<I::Item> = None;
            action look { self.seen = items.next(); }
            start -> look;
            complete self.seen.clone().map_or(Found::Nothing, Found::Item);
        }
    }
    let mut letters = "a".chars();
    let found = Step::Finished(Found::Item('a'));
    assert_eq!(First::new().start(&mut letters), found);
    let nothing = Step::Finished(Found::Nothing);
    assert_eq!(First::new().start(&mut letters), nothing);
}

#[test]
fn a_const_parameter_sizes_vars_and_sets_delays() {
    graph! {
        machine Sampler<const N: usize, const PERIOD: u64>(level: &mut u8) {
            var samples: [u8; N] = [0; N];
            state read(index: usize) { enter { self.samples[read.index] = *level; } }
            start -> read(0);
            read -> halt after (ms(PERIOD)) if read.index + 1 == N;
            read -> read(read.index + 1) after (ms(PERIOD));
        }
    }
    let mut sampler = Sampler::<2, 10>::new();
    sampler.start(&mut 4);
    sampler.update(&mut 5, ms(9));
    sampler.update(&mut 6, ms(1));
    sampler.update(&mut 7, ms(10));
    assert_eq!(sampler.vars().samples, [4, 6]);
    assert_eq!(sampler.status(), Status::Halted);
}

#[test]
fn a_parameter_may_have_a_default() {
    graph! {
        machine Holder<T: Default = u16, const N: usize = 3>(log: &mut Log) {
            var held: T = T::default();
            state idle { enter { log.note(N); } }
            start -> idle;
        }
    }
    let (mut holder, mut log): (Holder, _) = (Holder::new(), Log::default());
    holder.start(&mut log);
    assert_eq!((holder.vars().held, log.take().as_str()), (0_u16, "3"));
}

#[test]
fn a_state_can_be_a_type_parameter() {
    graph! {
        machine Then<S>(log: &mut Log)
        where
            S: Behavior<Log> + Default,
        {
            state first: S = S::default();
            start -> first;
            first._ -> halt;
        }

        graph Around<S: Behavior<Log> + Default>(log: &mut Log) {
            state inner: S = S::default();
            start -> inner;
            inner._ -> do { log.note("over"); };
        }

        graph Wait(log: &mut Log) {
            state timer = Timer::millis(10);
            start -> timer;
        }
    }
    let (mut nested, mut log) = (Around::<Then<Wait>>::new(), Log::default());
    nested.start(&mut log);
    assert_eq!(nested.update(&mut log, ms(9)), Step::Ran);
    assert!(nested.update(&mut log, ms(1)).finished().is_some());
    assert_eq!(log.take(), "over");
}

#[derive(ExitEvents)]
enum Handed<T> {
    Over(T),
}

#[derive(State)]
#[state(exits = Handed<T>)]
struct Courier<T>(Option<T>)
where
    T: Display;

impl<T: Display, C> Behavior<C> for Courier<T> {
    fn on_check(&mut self, _: &mut C, _: &ThisNode<Self>) -> Option<Handed<T>> {
        self.0.take().map(Handed::Over)
    }
}

#[test]
fn a_generic_state_hands_over_a_generic_payload() {
    graph! {
        graph Deliver<T: Display + Default>(log: &mut Log) {
            state courier = Courier::<T>(Some(T::default()));
            action show(parcel: T) { log.note(parcel); }
            start -> courier;
            courier.Over(parcel) -> show(parcel);
        }

        machine Receive<T: Display + Default>(log: &mut Log) {
            state courier: Courier<T> = Courier(Some(T::default()));
            state holding(parcel: T) { enter { log.note(&holding.parcel); } }
            start -> courier;
            courier.Over(parcel) -> holding(parcel);
        }
    }
    let mut log = Log::default();
    Deliver::<bool>::new().start(&mut log);
    let mut receive = Receive::<u8>::new();
    receive.start(&mut log);
    receive.update(&mut log, ms(0));
    assert_eq!(log.take(), "false 0");
}

#[test]
fn a_generic_enum_state_opens_the_port_of_its_variant() {
    #[derive(State)]
    enum Slot<T> {
        Empty,
        Full(T),
    }

    impl<T> Behavior<Option<T>> for Slot<T> {
        fn on_update(&mut self, offer: &mut Option<T>, _: &mut ThisNode<Self>) {
            if let Some(item) = offer.take() {
                *self = Self::Full(item);
            }
        }
    }

    graph! {
        graph Hand<T>(offer: &mut Option<T>) {
            state slot: Slot<T> = Slot::Empty;
            state reach;
            state grip;
            start -> slot;
            slot.Empty -> reach;
            slot.Full -> grip;
        }
    }
    let mut hand = Hand::new();
    hand.start(&mut None);
    hand.update(&mut Some('x'), ms(1));
    assert!(hand.active().eq([HandState::Slot, HandState::Grip]));
    assert!(matches!(hand.states().slot(), Some(Slot::Full('x'))));
}

#[test]
fn states_and_exits_may_borrow_for_the_items_lifetime() {
    #[derive(ExitEvents, Debug, PartialEq)]
    enum Parsed<'a> {
        Word(&'a str),
    }

    graph! {
        machine Trim<'a>(log: &mut Log) -> Parsed<'a> {
            param text: &'a str = "";
            state holding(word: &'a str);
            start -> holding(self.text.trim());
            holding -> halt(Parsed::Word(holding.word)) after 1ms;
        }
    }
    let text = String::from(" spell ");
    let mut trim = Trim::new().with_text(&text);
    trim.start(&mut Log::default());
    let step = trim.update(&mut Log::default(), ms(1));
    assert_eq!(step, Step::Finished(Parsed::Word("spell")));
}

#[test]
fn the_input_may_be_a_type_parameter() {
    graph! {
        machine Last<T: Clone>(last: &mut Option<T>) {
            input T;
            state listening;
            start -> listening;
            listening on value do { *last = Some(value.clone()); };
        }
    }
    let (mut machine, mut last) = (Last::new(), None);
    machine.start(&mut last);
    machine.send(&mut last, &'q');
    assert_eq!(last, Some('q'));
}

/// Whether a generic type is a state is probed with its parameters unknown, which must refuse none
/// of these.
#[test]
fn a_generic_state_is_accepted_under_any_bounds() {
    /// Nothing implements it.
    trait Unheard<T> {}

    #[derive(State)]
    struct Picky<T>(T)
    where
        u32: Unheard<T>;

    impl<T> Behavior<u8> for Picky<T> where u32: Unheard<T> {}

    #[derive(State)]
    struct Sum<T>(T)
    where
        for<'a> &'a T: std::ops::Add<Output = T>;

    impl<T> Behavior<T> for Sum<T>
    where
        for<'a> &'a T: std::ops::Add<Output = T>,
    {
        fn on_enter(&mut self, total: &mut T, _: &mut ThisNode<Self>) {
            *total = &*total + &self.0;
        }
    }

    #[derive(State)]
    struct Peek<'a, T: ?Sized + ToString>(&'a T);

    impl<T: ?Sized + ToString> Behavior<String> for Peek<'_, T> {
        fn on_enter(&mut self, text: &mut String, _: &mut ThisNode<Self>) {
            *text = self.0.to_string();
        }
    }

    graph! {
        #[allow(dead_code)]
        machine Waiting<T: Default>(level: &mut u8) where u32: Unheard<T> {
            state picky: Picky<T> = Picky(T::default());
            start -> picky;
        }

        machine Adding<T: From<u8>>(total: &mut T) where for<'a> &'a T: std::ops::Add<Output = T> {
            state sum: Sum<T> = Sum(T::from(2));
            start -> sum;
        }

        graph Reading<'a, T>(text: &mut String) where T: ?Sized + ToString + 'a, {
            param source: Option<&'a T> = None;
            state peek: Peek<'a, T> = Peek(self.source.unwrap());
            start -> peek;
        }
    }

    let (mut total, mut text) = (1_u32, String::new());
    Adding::<u32>::new().start(&mut total);
    Reading::new().with_source(Some("read")).start(&mut text);
    assert_eq!((total, text.as_str()), (3, "read"));
}
