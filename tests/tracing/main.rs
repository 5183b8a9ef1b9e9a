//! What a tracer sees, the recorder, and the bridge to the `tracing` crate.

mod hierarchy;
#[path = "../diagrams/items.rs"]
pub mod items;
mod warnings;

use items::{Brain, BrainJump, BrainState, Burn, Hero, Order, Party};
use statescript::trace::{Call, Cause, Event, Transition};
use statescript::{Hooks, Info, NodePath, Recorder, Tracer, prelude::*};
use std::collections::BTreeSet;
use std::time::Duration;

const HALF_SECOND: Duration = Duration::from_millis(500);

fn hero() -> Hero {
    Hero {
        health: 10,
        ..Hero::default()
    }
}

/// Takes the recorder's events.
fn events<const N: usize>(recorder: &mut Recorder<N>) -> Vec<String> {
    let events = recorder.records().map(|it| it.event.to_string()).collect();
    recorder.clear();
    events
}

#[test]
fn the_timeline_has_every_level_in_the_order_that_it_happened() {
    let (mut brain, mut hero, mut recorder) = (Brain::new(), hero(), Recorder::<32>::new());
    brain.traced(&mut recorder).start(&mut hero);
    brain.traced(&mut recorder).send(&mut hero, &Order::Attack);
    brain.traced(&mut recorder).update(&mut hero, HALF_SECOND);
    brain.traced(&mut recorder).send(&mut hero, &Order::Flinch);
    assert_eq!(
        recorder.to_string(),
        "   0.000s start   transition start -> idle (rule 1)
   0.000s start   enter idle
   0.000s send    exit idle (Interrupted)
   0.000s send    transition idle -> cast (rule 3 on Order::Attack if hero.health > 1)
   0.000s send    enter cast
   0.000s send    wire in cast: start -> active
   0.000s send    enter cast.active
   0.000s send    wire in cast: active.subgraph -> pulse, flinch
   0.000s send    enter cast.pulse
   0.000s send    enter cast.flinch
   0.500s update  wire in cast: pulse.Fired -> hurt
   0.500s send    wire in cast: flinch.Heard -> active.abort
   0.500s send    exit cast.pulse (Disabled)
   0.500s send    exit cast.flinch (Disabled)
   0.500s send    exit cast.active (Aborted)
   0.500s send    exit cast (Finished)
   0.500s send    transition cast -> idle (rule 4 Done)
   0.500s send    enter idle
"
    );
}

#[test]
fn a_transition_that_no_rule_made_says_what_did() {
    let (mut brain, mut hero, mut recorder) = (Brain::new(), hero(), Recorder::<8>::new());
    brain.start(&mut hero);
    let switched = brain
        .traced(&mut recorder)
        .switch_to(&mut hero, BrainState::Dead);
    assert_eq!(switched, Ok(()));
    brain
        .traced(&mut recorder)
        .jump_to(&mut hero, BrainJump::Respawn);
    brain.traced(&mut recorder).stop(&mut hero);
    assert_eq!(
        events(&mut recorder),
        [
            "exit idle (Interrupted)",
            "transition idle -> dead (switch)",
            "enter dead",
            "exit dead (Interrupted)",
            "transition dead -> idle (jump Respawn)",
            "enter idle",
            "exit idle (Disabled)",
            "transition idle -> halt (stop)",
        ]
    );
}

#[test]
fn a_traced_call_does_what_an_untraced_one_does() {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut recorder = Recorder::<4>::new();
    let (mut plain, mut plain_hero) = (Brain::new(), hero());
    let (mut traced, mut traced_hero) = (Brain::new(), hero());
    for _ in 0..2000 {
        let (a, b, mut view) = (
            &mut plain_hero,
            &mut traced_hero,
            traced.traced(&mut recorder),
        );
        match dice.u8(..20) {
            0 => {
                (a.health, b.health) = (1000, 1000);
                assert_eq!(plain.restart(a), view.restart(b));
            }
            1 => assert_eq!(plain.send(a, &Order::Flinch), view.send(b, &Order::Flinch)),
            2..5 => assert_eq!(plain.send(a, &Order::Attack), view.send(b, &Order::Attack)),
            5..8 => assert_eq!(plain.advance(a, HALF_SECOND), view.advance(b, HALF_SECOND)),
            _ => {
                let dt = Duration::from_millis(dice.u64(..400));
                assert_eq!(plain.update(a, dt), view.update(b, dt));
            }
        }
        assert_eq!((plain.state(), a.health), (traced.state(), b.health));
    }
}

/// Notes the calls, and all that was active before each.
#[derive(Default)]
struct Census {
    calls: Vec<(&'static str, Call)>,
    active: Vec<NodePath>,
    status: Status,
}

impl Tracer for Census {
    fn on_call(&mut self, item: &'static Info, call: Call) {
        self.calls.push((item.name(), call));
        self.active.clear();
    }

    fn wants_active(&mut self) -> bool {
        true
    }

    fn on_active(&mut self, state: NodePath) {
        self.active.push(state);
    }

    fn on_return(&mut self, status: Status) {
        self.status = status;
    }
}

#[test]
fn a_tracer_can_catch_up_and_paths_tell_twins_apart() {
    let (mut party, mut hero, mut census) = (Party::new(), hero(), Census::default());
    party.start(&mut hero);
    party.send(&mut hero, &Order::Attack);
    party.traced(&mut census).pause();

    assert_eq!(
        (&*census.calls, census.status),
        (&[("Party", Call::Pause)][..], Status::Paused)
    );
    let paths: Vec<_> = census.active.iter().map(NodePath::to_string).collect();
    let inside = ["", ".cast", ".cast.active", ".cast.pulse", ".cast.flinch"];
    let side = |name: &str| inside.map(|rest| format!("{name}{rest}"));
    assert_eq!(
        paths,
        [&side("left")[..], &["gap".to_owned()], &side("right")].concat()
    );

    let (left_pulse, right_pulse) = (census.active[3], census.active[9]);
    assert_ne!(left_pulse, right_pulse);
    assert_eq!(left_pulse.node(), right_pulse.node());
    assert_eq!(right_pulse.node().item().name(), "Burn");
    assert_eq!(right_pulse.root().name(), "Party");
    assert_eq!(right_pulse.parent(), Some(census.active[7]));
    assert_eq!(census.active[6].parent(), None);
}

graph! {
    #[graph(auto_start, auto_restart)]
    machine Restless(hero: &mut Hero) {
        input Order;

        #[keep]
        state think = Brain::new();
        state gather = Party::new();
        state rest;
        choice pick;

        start -> think;
        think -> pick after 2s;
        think._ -> halt;
        pick -> gather if hero.health < 30;
        pick -> rest;
        gather | rest -> think after 1s;
        gather._ -> rest;
        jump Rest -> rest;
        jump Think -> think;
    }
}

/// Works out what is active from enters and exits, and checks that against each call's report.
#[derive(Default)]
struct Ledger {
    entered: BTreeSet<String>,
    unreported: BTreeSet<String>,
}

impl Tracer for Ledger {
    fn wants_active(&mut self) -> bool {
        self.unreported.clone_from(&self.entered);
        true
    }

    fn on_active(&mut self, state: NodePath) {
        assert!(self.unreported.remove(&state.to_string()), "{state}");
    }

    fn on_enter(&mut self, state: NodePath) {
        assert!(self.entered.insert(state.to_string()), "{state}");
    }

    fn on_exit(&mut self, state: NodePath, _: Reason) {
        assert!(self.entered.remove(&state.to_string()), "{state}");
    }

    fn on_return(&mut self, _: Status) {
        assert_eq!(self.unreported, BTreeSet::new());
    }
}

#[test]
fn enters_and_exits_account_for_all_that_is_active() {
    let mut dice = fastrand::Rng::with_seed(2);
    let (mut machine, mut hero, mut ledger) = (Restless::new(), hero(), Ledger::default());
    let no_hooks = Hooks::ALL.skip_exit().skip_enter();
    for _ in 0..3000 {
        hero.health = dice.u32(20..40);
        let (mut traced, hero) = (machine.traced(&mut ledger), &mut hero);
        let dt = Duration::from_millis(dice.u64(..900));
        match dice.u8(..24) {
            0 => traced.reset(hero),
            1 => _ = traced.jump_with(hero, RestlessJump::Rest, no_hooks),
            2 => _ = traced.jump_with(hero, RestlessJump::Think, no_hooks),
            3 => _ = traced.switch_to(hero, RestlessState::Gather),
            4 => _ = traced.send(hero, &Order::Flinch),
            5..10 => _ = traced.send(hero, &Order::Attack),
            10..14 => _ = traced.advance(hero, dt),
            _ => _ = traced.update(hero, dt),
        }
    }
}

#[test]
fn a_way_through_a_choice_is_a_transition_for_each_rule() {
    let (mut machine, mut hero, mut recorder) = (Restless::new(), hero(), Recorder::<64>::new());
    machine
        .traced(&mut recorder)
        .update(&mut hero, 4 * HALF_SECOND);
    let mut events = events(&mut recorder);
    events.retain(|event| event.starts_with("transition") && event.contains("pick"));
    assert_eq!(
        events,
        [
            "transition think -> pick (rule 2 after 2s)",
            "transition pick -> gather (rule 4 if hero.health < 30)",
        ]
    );
}

graph! {
    graph Wrap<S: statescript::State + Behavior<Hero> + Default>(hero: &mut Hero) {
        state first;
        state inner: S = S::default();

        start -> first, inner;
    }
}

#[test]
fn a_path_may_be_of_any_depth() {
    let mut recorder = Recorder::<1>::new();
    let mut deep = Wrap::<Wrap<Wrap<Wrap<Wrap<Wrap<Burn>>>>>>::new();
    deep.traced(&mut recorder).start(&mut hero());
    let path = "inner.".repeat(6);
    assert_eq!(events(&mut recorder), [format!("enter {path}flinch")]);
}

#[test]
fn a_method_of_its_own_takes_an_event_from_on_event() {
    #[derive(Default)]
    struct Split(Vec<Transition>, Vec<Event>);

    impl Tracer for Split {
        fn on_transition(&mut self, transition: Transition) {
            self.0.push(transition);
        }

        fn on_event(&mut self, event: Event) {
            self.1.push(event);
        }
    }

    let mut split = Split::default();
    Brain::new().traced(&mut split).start(&mut hero());
    let ([transition], [Event::Enter(idle)]) = (&*split.0, &*split.1) else {
        panic!("{:?} and {:?}", split.0, split.1);
    };
    assert_eq!(
        (transition.from(), transition.to(), transition.within()),
        (None, Some(*idle), None)
    );
    assert_eq!(
        transition.cause(),
        Cause::Rule(Brain::INFO.rules().next().unwrap())
    );
}

#[test]
fn a_full_recorder_keeps_the_latest_and_counts_the_rest() {
    let (mut two, mut none) = (Recorder::<2>::new(), Recorder::<0>::new());
    Burn::new().traced(&mut two).start(&mut hero());
    Burn::new().traced(&mut none).start(&mut hero());
    assert_eq!((two.dropped(), none.dropped()), (3, 5));
    assert_eq!(none.to_string(), "(5 earlier dropped)\n");
    assert_eq!(events(&mut two), ["enter pulse", "enter flinch"]);
    assert_eq!(two.to_string(), "");
}

/// What a logger emits at `level` and above.
#[cfg(feature = "tracing")]
fn logged(level: tracing::Level, run: impl FnOnce(&mut dyn Tracer)) -> String {
    let (output, writer) = std::io::pipe().unwrap();
    let subscriber = tracing_subscriber::fmt()
        .with_max_level(level)
        .without_time()
        .with_writer(std::sync::Mutex::new(writer))
        .finish();
    let mut logger = statescript::trace::Logger::new(7);
    tracing::subscriber::with_default(subscriber, || run(&mut logger));
    std::io::read_to_string(output).unwrap()
}

#[cfg(feature = "tracing")]
#[test]
fn the_logger_emits_each_event_with_its_fields() {
    let (mut brain, mut hero) = (Brain::new(), hero());
    brain.start(&mut hero);
    let log = logged(tracing::Level::TRACE, |logger| {
        brain.traced(logger).send(&mut hero, &Order::Attack);
    });
    assert_eq!(
        log.lines().take(4).collect::<Vec<_>>(),
        [
            r#"DEBUG statescript: exit instance=7 item="Brain" state=idle reason=Interrupted"#,
            r#"DEBUG statescript: transition instance=7 item="Brain" from=idle to=cast cause=rule 3 on Order::Attack if hero.health > 1"#,
            r#"DEBUG statescript: enter instance=7 item="Brain" state=cast"#,
            r#"TRACE statescript: wire instance=7 item="Brain" within=cast wire=start -> active"#,
        ]
    );
}
