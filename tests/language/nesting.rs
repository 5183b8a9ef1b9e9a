//! Graphs and machines as each other's states.

use crate::support::{Log, Noted, ms};
use statescript::{Timer, Wake, prelude::*};

mod spells {
    use crate::support::Log;
    use statescript::{Timer, prelude::*};

    #[derive(ExitEvents)]
    pub enum Outcome {
        Hit { damage: u32 },
    }

    /// Private, although a public item holds it.
    #[derive(State)]
    struct Glow;

    impl Behavior<Log> for Glow {}

    graph! {
        pub graph Bolt(log: &mut Log) -> Outcome {
            param power: u32 = 1;
            #[tag("spell.flight")]
            state flight = Timer::millis(10);
            state glow = Glow;
            start -> flight;
            flight.subgraph -> glow;
            complete Outcome::Hit { damage: self.power * 2 };
        }
    }
}

#[test]
fn an_item_nests_by_path_without_its_exit_enum_in_scope() {
    graph! {
        machine Mage(log: &mut Log) {
            state cast = spells::Bolt::new().with_power(4);
            start -> cast;
            cast.Hit { damage } -> halt do { log.note(damage); };
        }
    }
    let (mut mage, mut log) = (Mage::new(), Log::default());
    mage.start(&mut log);
    assert!(mage.has_tag("spell"));
    assert_eq!(mage.states().cast().unwrap().vars().power, 4);
    mage.update(&mut log, ms(10));
    assert_eq!(log.take(), "8");
}

graph! {
    machine Inner(log: &mut Log) {
        state leaf = Noted("leaf");
        start -> leaf;
    }

    graph Middle(log: &mut Log) {
        state life = Timer::millis(30);
        state inner = Inner::new() with {
            enter { log.note("+inner"); }
            exit(reason) { log.note(format_args!("-inner:{reason:?}")); }
        };
        start -> life;
        life.subgraph -> inner;
    }

    machine Outer(log: &mut Log) {
        input ();
        state middle = Middle::new() with {
            enter { log.note("+middle"); }
            exit(reason) { log.note(format_args!("-middle:{reason:?}")); }
        };
        start -> middle;
        middle -> halt on ();
        middle.Done -> halt;
    }
}

fn started() -> (Outer, Log) {
    let (mut outer, mut log) = (Outer::new(), Log::default());
    outer.start(&mut log);
    assert_eq!(log.take(), "+middle +inner +leaf");
    (outer, log)
}

#[test]
fn an_interruption_disables_every_level_below_from_the_inside_out() {
    let (mut outer, mut log) = started();
    outer.send(&mut log, &());
    let expected = "-leaf:Disabled -inner:Disabled -middle:Interrupted";
    assert_eq!(log.take(), expected);
}

#[test]
fn a_finish_climbs_through_every_level_in_one_update() {
    let (mut outer, mut log) = started();
    assert_eq!(outer.next_wake(), Wake::EveryUpdate);
    assert!(outer.update(&mut log, ms(30)).finished().is_some());
    assert_eq!(
        log.take(),
        "-leaf:Disabled -inner:Disabled -middle:Finished"
    );
}

#[test]
fn the_auto_options_do_not_apply_while_nested() {
    graph! {
        #[graph(auto_start, auto_restart)]
        graph Once(log: &mut Log) {
            state wait = Timer::millis(10);
            start -> wait do { log.note("began"); };
        }

        graph Holder(log: &mut Log) {
            state once = Once::new();
            state stay;
            start -> once, stay;
        }
    }
    let (mut holder, mut log) = (Holder::new(), Log::default());
    holder.start(&mut log);
    for _ in 0..3 {
        holder.update(&mut log, ms(10));
    }
    assert_eq!(log.take(), "began");
}

graph! {
    graph Ticker(log: &mut Log) {
        update { log.note("item"); }
        state idle { update { log.note("state"); } }
        start -> idle;
    }
}

#[test]
fn an_inline_update_comes_before_the_nested_items_own() {
    graph! {
        machine Plain(log: &mut Log) {
            state ticker = Ticker::new() with { update { log.note("hook"); } };
            start -> ticker;
            ticker.Done -> halt;
        }
    }
    let (mut plain, mut log) = (Plain::new(), Log::default());
    plain.start(&mut log);
    plain.update(&mut log, ms(1));
    assert_eq!(log.take(), "hook item state");
}

#[test]
fn check_first_puts_an_inline_update_after_the_nested_items_own() {
    graph! {
        #[graph(check_first)]
        machine Checking(log: &mut Log) {
            state ticker = Ticker::new() with { update { log.note("hook"); } };
            start -> ticker;
            ticker.Done -> halt;
        }
    }
    let (mut checking, mut log) = (Checking::new(), Log::default());
    checking.start(&mut log);
    checking.update(&mut log, ms(1));
    assert_eq!(log.take(), "item state hook");
}

#[test]
fn an_item_can_be_declared_by_a_macro() {
    macro_rules! countdown {
        ($name:ident, $context:ident: $ty:ty, $delay:literal, $then:block) => {
            graph! {
                machine $name($context: &mut $ty) {
                    var rounds: u8 = 0;
                    state waiting { enter { self.rounds += 1; } }
                    start -> waiting;
                    waiting -> halt after $delay do $then;
                }
            }
        };
    }
    countdown!(Fuse, log: Log, 20ms, { log.note("bang"); });
    let (mut fuse, mut log) = (Fuse::new(), Log::default());
    fuse.start(&mut log);
    fuse.update(&mut log, ms(20));
    assert_eq!((log.take().as_str(), fuse.vars().rounds), ("bang", 1));
}
