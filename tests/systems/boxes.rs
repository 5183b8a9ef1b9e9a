//! Boxed scripts as states.

use crate::scripts::{Beam, Bolt, Log, Paths};
use crate::support::ms;
use statescript::{Done, Script, Wake, prelude::*};
use static_assertions::assert_impl_all;

type Spell = Box<dyn Script<Log, char, Exit = Done> + Send + Sync>;

fn spell(key: char) -> Spell {
    match key {
        '1' => Box::new(Bolt::new()),
        '2' => Box::new(Beam::new()),
        '3' => Box::new(Echo::new()),
        _ => Box::new(Fizzle::new()),
    }
}

graph! {
    graph Fizzle(log: &mut Log) {
        start -> do { log.push("fizzle".into()); };
    }

    /// A box in a graph, which is itself boxed.
    graph Echo(_: &mut Log) {
        input char;
        state first: Spell = spell('1');
        state second: Spell = spell('2');
        start -> first;
        first.Done -> second;
    }

    #[derive(Debug)]
    #[graph(auto_start)]
    machine Mage(log: &mut Log) {
        input char;
        state idle;
        state casting(spell: Spell): Spell = spell;

        start -> idle;
        idle -> casting(spell(*key)) on key;
        casting.Done -> idle do { log.push(casting.info().name().into()); };
        casting -> idle on '!';
    }
}

assert_impl_all!(Mage: Send, Sync);

fn mage_after(keys: &str) -> (Mage, Log) {
    let (mut mage, mut log) = (Mage::new(), Log::new());
    for key in keys.chars() {
        mage.send(&mut log, &key);
    }
    (mage, log)
}

#[test]
fn tags_bans_and_sleep_reach_through() {
    for keys in ["1", "3"] {
        let (mage, _) = mage_after(keys);
        assert!(mage.has_tag("cast.bolt") && mage.is_banned("move"));
        assert!(mage.banned().eq(["move"]));
        assert_eq!(mage.next_wake(), Wake::In(ms(100)));
    }
    assert_eq!(mage_after("2f").0.leaf_tag().unwrap(), "firing");
    assert!(!mage_after("1!").0.is_banned("move"));
}

#[test]
fn exact_time_reaches_through() {
    let (mut mage, mut log) = mage_after("1");
    mage.advance(&mut log, ms(149));
    assert_eq!(mage.next_wake(), Wake::In(ms(1)));
    mage.advance(&mut log, ms(1));
    assert_eq!(log, ["bolt", "Bolt"]);
}

#[test]
fn the_item_gets_input_first_and_is_stopped_when_left() {
    assert_eq!(mage_after("2fffx").1, ["2 pulses", "Beam"]);
    assert_eq!(mage_after("2ff!").1, ["1 pulses"]);

    let (mut mage, mut log) = mage_after("3");
    assert_eq!(mage.send(&mut log, &'f'), Step::Unhandled);
    mage.advance(&mut log, ms(150));
    mage.send(&mut log, &'f');
    mage.send(&mut log, &'x');
    assert_eq!(log, ["bolt", "0 pulses", "Echo"]);
}

#[test]
fn an_exit_at_the_start_is_held() {
    let (mut mage, mut log) = mage_after("4");
    assert_eq!(mage.next_wake(), Wake::In(ms(0)));
    mage.update(&mut log, ms(0));
    assert_eq!(log, ["fizzle", "Fizzle"]);
}

#[test]
fn paths_inside_are_rooted_at_the_boxed_item() {
    let ((mut mage, mut log), mut paths) = (mage_after("3"), Paths::default());
    mage.traced(&mut paths).advance(&mut log, ms(150));
    mage.traced(&mut paths).send(&mut log, &'f');
    assert_eq!(
        paths.0.join(" "),
        "Mage:casting Echo:first Bolt:wind_up Bolt:recover Echo:second Beam:aiming Beam:firing"
    );
    let casting = Mage::INFO.nodes().nth(1).unwrap();
    assert!(casting.name() == "casting" && casting.nested().is_none());
}

#[test]
fn a_kept_box_returns_to_its_state() {
    graph! {
        #[graph(auto_start)]
        machine Keeper(_: &mut Log) {
            input char;
            #[keep]
            state casting: Spell = spell('2');
            state stunned;
            start -> casting;
            casting.Done -> halt;
            casting -> stunned on '!';
            stunned -> casting on '!';
        }
    }
    let mut keeper = Keeper::new();
    for key in "f!!".chars() {
        keeper.send(&mut Log::new(), &key);
    }
    assert_eq!(keeper.leaf_tag().unwrap(), "firing");
}

#[test]
fn the_context_and_the_input_may_borrow() {
    struct Agent<'a, 'b>(&'a mut String, &'b str);
    struct Word<'a>(&'a str);
    type Skill = Box<dyn for<'a, 'b, 'i> Script<Agent<'a, 'b>, Word<'i>, Exit = Option<usize>>>;

    graph! {
        machine Say(agent: &mut Agent<'_, '_>) -> Option<usize> {
            input Word<'_>;
            state listening;
            start -> listening;
            listening -> halt(Some(word.len())) on Word(word)
                do { *agent.0 = format!("{} {word}", agent.1); };
        }

        machine Speaker(_: &mut Agent<'_, '_>) -> Option<usize> {
            input Word<'_>;
            state using: Skill = Box::new(Say::new()) as Skill;
            start -> using;
            using.Some(length) -> halt(Some(length));
            using.None -> halt(None);
        }

        /// The box is a type parameter here.
        graph Any<S>(_: &mut Agent<'_, '_>) where S: for<'a, 'b> Behavior<Agent<'a, 'b>> {
            input Word<'_>;
            param state: Option<S> = None;
            state inner: S = self.state.take().unwrap();
            start -> inner;
            inner._ -> ;
        }
    }
    let mut any = Any::<Skill>::new().with_state(Some(Box::new(Speaker::new())));
    let mut said = String::new();
    any.start(&mut Agent(&mut said, ""));
    let (greeting, name) = (String::from("hello"), String::from("Ada"));
    let step = any.send(&mut Agent(&mut said, &greeting), &Word(&name));
    assert_eq!(
        (step, said.as_str()),
        (Step::Finished(Done::Done), "hello Ada")
    );

    let (mut skill, mut paths): (Skill, _) = (Box::new(Say::new()), Paths::default());
    skill.traced(&mut paths).start(&mut Agent(&mut said, ""));
    assert_eq!(paths.0, ["Say:listening"]);
    let step = skill.send(&mut Agent(&mut said, "bye"), &Word(&name));
    assert_eq!(step, Step::Finished(Some(3)));
}

#[test]
fn a_generic_item_can_hold_a_box_for_its_own_parameters() {
    graph! {
        machine Once<C, I>(_: &mut C) {
            input I;
            param script: Option<Box<dyn Script<C, I, Exit = Done>>> = None;
            state running: Box<dyn Script<C, I, Exit = Done>> = self.script.take().unwrap();
            start -> running;
            running.Done -> halt;
        }
    }
    let (mut once, log) = (Once::new().with_script(Some(spell('2'))), &mut Log::new());
    once.start(log);
    once.send(log, &'f');
    assert_eq!(once.send(log, &'x'), Step::Finished(Done::Done));
}
