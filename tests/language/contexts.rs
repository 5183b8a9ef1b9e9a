//! Contexts that are `dyn`, unsized, borrowed or absent.

use crate::support::ms;
use core::fmt::Write;
use statescript::{Tick, Timer, prelude::*};

#[derive(State)]
struct Say(&'static str);

impl<W: Write + ?Sized> Behavior<W> for Say {
    fn on_enter(&mut self, out: &mut W, _: &mut ThisNode<Self>) {
        out.write_str(self.0).unwrap();
    }
}

#[test]
fn a_dyn_context_reaches_nested_items_and_may_borrow() {
    struct Borrowing<'a>(&'a mut String);

    impl Write for Borrowing<'_> {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            self.0.write_str(text)
        }
    }

    graph! {
        graph Dots(out: &mut dyn Write) {
            state hello = Say("hello");
            state tick = Tick::millis(10);
            start -> hello, tick;
            tick.Fired -> do { out.write_char('.').unwrap(); };
        }

        machine Speaker(out: &mut dyn Write) {
            state dots = Dots::new();
            start -> dots;
            dots.Done -> halt;
        }
    }
    let (mut speaker, mut text) = (Speaker::new(), String::new());
    speaker.start(&mut Borrowing(&mut text));
    speaker.advance(&mut Borrowing(&mut text), ms(30));
    assert_eq!(text, "hello...");
}

#[test]
fn a_dyn_context_may_have_extra_bounds() {
    graph! {
        machine Speaker(out: &mut (dyn Write + Send)) {
            state hello = Say("hello");
            start -> hello;
        }
    }
    let mut text = String::new();
    Speaker::new().start(&mut text);
    assert_eq!(text, "hello");
}

#[test]
fn a_generic_context_may_be_unsized() {
    graph! {
        machine Speaker<W: Write + ?Sized>(out: &mut W) {
            state hello = Say("hello");
            start -> hello;
        }
    }
    let mut text = String::new();
    Speaker::<dyn Write>::new().start(&mut text);
    assert_eq!(text, "hello");
}

#[test]
fn the_context_may_be_a_slice() {
    graph! {
        graph Shift(cells: &mut [u8]) {
            watch lit = cells[0] != 0;
            state tick = Tick::millis(10);
            start -> lit;
            lit.true -> tick;
            tick.Fired -> do { cells.rotate_right(1); };
        }
    }
    let (mut shift, mut cells) = (Shift::new(), [1, 0, 0]);
    shift.start(&mut cells);
    shift.update(&mut cells, ms(10));
    shift.update(&mut cells, ms(10));
    assert_eq!(cells, [0, 1, 0]);
}

#[test]
fn a_context_with_two_lifetimes_is_borrowed_anew_for_each_call() {
    struct Agent<'a, 'b> {
        position: &'a mut i32,
        speed: &'b i32,
    }

    graph! {
        graph Walk(me: &mut Agent<'_, '_>) {
            state moving { update { *me.position += me.speed; } }
            start -> moving;
        }

        #[graph(auto_start)]
        machine Brain(me: &mut Agent<'_, '_>) {
            state walk = Walk::new();
            start -> walk;
            walk -> halt if *me.position >= 3;
            walk.Done -> halt;
        }
    }
    let (mut brain, mut position) = (Brain::new(), 0);
    for speed in 1..=4 {
        let (position, speed) = (&mut position, &speed);
        brain.update(&mut Agent { position, speed }, ms(1));
    }
    assert_eq!((position, brain.status()), (3, Status::Halted));
}

#[test]
fn the_context_may_be_a_tuple_of_references() {
    graph! {
        graph Copy(pair: &mut (&u8, &mut u8)) {
            action copy { *pair.1 = *pair.0; }
            start -> copy;
        }
    }
    let mut target = 0;
    Copy::new().start(&mut (&7, &mut target));
    assert_eq!(target, 7);
}

#[test]
fn a_context_that_is_not_needed_is_an_unnamed_unit() {
    graph! {
        graph Delay(_: &mut ()) {
            state wait = Timer::millis(5);
            start -> wait;
        }
    }
    let mut delay = Delay::new();
    delay.start(&mut ());
    assert!(delay.update(&mut (), ms(5)).finished().is_some());
}
