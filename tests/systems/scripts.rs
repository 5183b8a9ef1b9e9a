//! Items behind the `Script` trait.

use crate::support::ms;
use statescript::trace::Event;
use statescript::{Done, Script, Timer, Tracer, Wake, prelude::*};

pub type Log = Vec<String>;

graph! {
    pub graph Bolt(log: &mut Log) {
        #[tag("cast.bolt")]
        #[bans(Tag::new("move"))]
        state wind_up = Timer::millis(100);
        state recover = Timer::millis(50);
        start -> wind_up;
        wind_up.Done -> recover do { log.push("bolt".into()); };
    }

    pub machine Beam(log: &mut Log) {
        input char;
        var pulses: u8 = 0;
        state aiming;
        state firing { exit { log.push(format!("{} pulses", self.pulses)); } }
        start -> aiming;
        aiming -> firing on 'f';
        firing on 'f' do { self.pulses += 1; };
        firing -> halt on 'x';
    }
}

/// Notes each state that is entered or already active, as `Root:path`.
#[derive(Default)]
pub struct Paths(pub Vec<String>);

impl Tracer for Paths {
    fn on_active(&mut self, state: statescript::NodePath) {
        self.on_enter(state);
    }

    fn wants_active(&mut self) -> bool {
        self.0.is_empty()
    }

    fn on_event(&mut self, event: Event) {
        if let Event::Enter(state) = event {
            self.0.push(format!("{}:{state}", state.root().name()));
        }
    }
}

#[test]
fn an_object_has_the_whole_lifecycle() {
    let bolt: &mut dyn Script<Log, char, Exit = Done> = &mut Bolt::new();
    let log = &mut Log::new();
    assert_eq!((bolt.info().name(), bolt.status()), ("Bolt", Status::Ready));
    assert_eq!(bolt.start(log), Step::Ran);
    assert!(bolt.has_tag("cast") && bolt.is_banned("move.dash"));
    assert_eq!(bolt.send(log, &'f'), Step::Unhandled);

    bolt.pause();
    assert_eq!(bolt.update(log, ms(500)), Step::Ignored);
    bolt.resume();
    assert_eq!(bolt.update(log, ms(120)), Step::Ran);
    assert_eq!(bolt.next_wake(), Wake::In(ms(50)));
    assert!(!bolt.has_tag("cast") && !bolt.is_banned("move"));

    bolt.stop(log);
    assert_eq!(format!("{bolt:?}"), "Bolt { status: Halted, .. }");
    bolt.reset(log);
    assert_eq!(bolt.status(), Status::Ready);
    bolt.restart(log);
    assert_eq!(bolt.advance(log, ms(150)), Step::Finished(Done::Done));
    assert_eq!(*log, ["bolt", "bolt"]);
}

#[test]
fn a_function_can_be_generic_over_items() {
    fn play<S: Script<Log, char>>(mut script: S, keys: &str) -> Option<S::Exit> {
        let log = &mut Log::new();
        script.start(log);
        keys.chars()
            .find_map(|key| script.send(log, &key).finished())
    }
    assert_eq!(play(Beam::new(), "ffx"), Some(Done::Done));
    assert_eq!(play(Bolt::new(), "ffx"), None);
}

#[test]
fn an_object_can_be_traced() {
    let mut beam: Box<dyn Script<Log, char, Exit = Done>> = Box::new(Beam::new());
    let (log, mut paths) = (&mut Log::new(), Paths::default());
    beam.start(log);
    let mut traced = beam.traced(&mut paths);
    traced.send(log, &'f');
    traced.pause();
    assert_eq!(traced.advance(log, ms(1)), Step::Ignored);
    traced.resume();
    assert_eq!(traced.update(log, ms(1)), Step::Ran);
    traced.stop(log);
    traced.reset(log);
    traced.start(log);
    traced.restart(log);
    assert_eq!(
        paths.0.join(" "),
        "Beam:aiming Beam:firing Beam:aiming Beam:aiming"
    );
}

#[test]
fn a_box_gives_the_wake_of_its_item_with_the_prelude_in_scope() {
    let mut object: Box<dyn Script<Log, Exit = Done>> = Box::new(Bolt::new());
    let mut plain = Box::new(Bolt::new());
    object.start(&mut Log::new());
    plain.start(&mut Log::new());
    assert_eq!(
        [object.next_wake(), plain.next_wake()],
        [Wake::In(ms(100)); 2]
    );
}

/// A program from before there was a `Script`, with names of its own.
mod released {
    use super::{Bolt, Log};
    use statescript::prelude::*;

    trait Script {
        fn info(&self) -> u8;
    }

    impl<T: Behavior<Log>> Script for T {
        fn info(&self) -> u8 {
            1
        }
    }

    impl Script for Box<dyn Script> {
        fn info(&self) -> u8 {
            (**self).info() + 1
        }
    }

    #[test]
    fn its_own_trait_is_not_ambiguous() {
        let boxed: Box<dyn Script> = Box::new(Bolt::new());
        assert_eq!((Bolt::new().info(), boxed.info()), (1, 2));
    }
}
