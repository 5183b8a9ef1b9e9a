//! Pools, whose every message starts one more instance.

use crate::support::{Log, Noted, ms};
use core::hash::BuildHasher;
use statescript::trace::Event;
use statescript::{Repeat, Timer, Tracer, Wake, prelude::*};

#[derive(Clone, Copy)]
enum Order {
    Fire(u64),
    Restart(u64),
    Abort,
    Refresh,
}

graph! {
    graph Barrage(log: &mut Log) {
        input Order;
        var flight: u64 = 0;
        listen fire = Order::Fire(flight) do { self.flight = *flight; };
        listen again = Order::Restart(flight) do { self.flight = *flight; };
        listen cease = Order::Abort;
        #[pool(3)]
        #[tag("flying")]
        state missiles(flight: u64) = Timer::millis(flight) with {
            enter { log.note(format_args!("+{}", missiles.remaining().as_millis())); }
            exit(reason) { log.note(format_args!("-{}:{reason:?}", missiles.remaining().as_millis())); }
        };
        state smoke = Noted("smoke");
        start -> fire, again, cease;
        fire.Heard -> missiles(self.flight);
        again.Heard -> missiles.restart(self.flight);
        cease.Heard -> missiles.abort;
        missiles.on_activate -> do { log.note("first"); };
        missiles.subgraph -> smoke;
        missiles.on_abort -> do { log.note("abort"); };
        missiles.on_deactivate -> do { log.note("last"); };
        missiles.Done -> do { log.note(format_args!("hit/{}", missiles.len())); };
    }

    #[derive(Clone, Debug, PartialEq, Hash)]
    graph Stacks<const MOST: usize>(_: &mut ()) {
        input Order;
        listen add = Order::Fire(_);
        listen refresh = Order::Refresh do { stacks.for_each(Timer::rewind); };
        #[pool(MOST)]
        state stacks = Timer::secs(1);
        start -> add, refresh;
        add.Heard -> stacks;
    }

    graph Volley(log: &mut Log) {
        var shots: u32 = 0;
        state each = Repeat::millis(100).times(3);
        #[pool(4)]
        state arrows(id: u32, frames: u32) -> statescript::Done {
            update { arrows.frames -= 1; log.note(format_args!("u{}", arrows.id)); }
            check { (arrows.frames == 0).then_some(statescript::Done::Done) }
        }
        #[pool(2)]
        state trails;
        start -> each;
        each.Fired -> arrows(self.shots, 4 - self.shots), trails do { self.shots += 1; };
        arrows.on_deactivate -> trails.abort;
    }

    machine Missile(log: &mut Log) {
        input Order;
        state flying;
        start -> flying;
        flying -> halt after 1s;
        flying -> halt on Order::Abort do { log.note("lost"); };
    }

    graph Swarm(log: &mut Log) {
        input Order;
        state owner = Timer::millis(1500);
        listen launch = Order::Fire(_);
        #[pool(4)]
        state missiles = Missile::new();
        start -> owner;
        owner.subgraph -> launch;
        launch.Heard -> missiles;
        missiles.Done -> do { log.note("done"); };
    }
}

fn barrage(flights: &[u64]) -> (Barrage, Log) {
    let (mut barrage, mut log) = (Barrage::new(), Log::default());
    barrage.start(&mut log);
    for &flight in flights {
        barrage.send(&mut log, &Order::Fire(flight));
    }
    (barrage, log)
}

#[test]
fn hooks_and_exits_are_each_instances_and_the_other_ports_the_pools() {
    let (mut barrage, mut log) = barrage(&[300, 100, 200]);
    assert_eq!(log.take(), "+300 first +smoke +100 +200");
    barrage.update(&mut log, ms(200));
    assert_eq!(log.take(), "-0:Finished hit/2 -0:Finished hit/1");
    assert!(barrage.has_tag("flying"));
    barrage.update(&mut log, ms(100));
    assert_eq!(log.take(), "-0:Finished hit/0 last -smoke:Disabled");
    assert!(!barrage.is_active(BarrageState::Missiles));
    barrage.send(&mut log, &Order::Fire(0));
    assert_eq!(
        log.take(),
        "+0 first +smoke -0:Finished hit/0 last -smoke:Disabled"
    );
}

#[test]
fn abort_restart_and_stop_end_every_instance_oldest_first() {
    let (mut barrage, mut log) = barrage(&[300, 100]);
    barrage.update(&mut log, ms(50));
    log.take();
    barrage.send(&mut log, &Order::Restart(70));
    let restart = "last -smoke:Disabled -250:Interrupted -50:Interrupted +70 first +smoke";
    assert_eq!(log.take(), restart);
    barrage.send(&mut log, &Order::Abort);
    assert_eq!(log.take(), "abort last -smoke:Disabled -70:Aborted");

    let (mut barrage, mut log) = self::barrage(&[1, 2]);
    log.take();
    barrage.stop(&mut log);
    assert_eq!(log.take(), "last -smoke:Disabled -1:Disabled -2:Disabled");
}

#[test]
fn a_full_pool_ignores_the_message_and_tells_the_tracer() {
    struct Full(Vec<String>);

    impl Tracer for Full {
        fn on_event(&mut self, event: Event) {
            if let Event::PoolFull(path) = event {
                self.0.push(path.node().name().to_owned());
            }
        }
    }

    let ((mut barrage, mut log), mut full) = (barrage(&[1, 2, 3]), Full(Vec::new()));
    log.take();
    barrage.traced(&mut full).send(&mut log, &Order::Fire(4));
    assert_eq!(
        (log.take(), full.0),
        (String::new(), vec!["missiles".to_owned()])
    );
    assert_eq!(barrage.states().missiles().len(), 3);
}

#[test]
fn each_stack_keeps_its_own_time() {
    let mut stacks = Stacks::<4>::new();
    let left = |stacks: &Stacks<4>| -> Vec<_> {
        let timers = stacks.states().stacks();
        timers.map(|timer| timer.remaining().as_millis()).collect()
    };
    stacks.start(&mut ());
    for _ in 0..3 {
        stacks.send(&mut (), &Order::Fire(0));
        stacks.update(&mut (), ms(300));
    }
    assert_eq!(left(&stacks), [100, 400, 700]);

    let mut caught_up = stacks.clone();
    assert_eq!(caught_up.states_mut().stacks().len(), 3);
    let hasher = std::hash::RandomState::new();
    assert_eq!(caught_up, stacks);
    assert_eq!(hasher.hash_one(&caught_up), hasher.hash_one(&stacks));
    caught_up
        .states_mut()
        .stacks()
        .last()
        .unwrap()
        .extend(ms(1));
    assert_ne!(caught_up, stacks);
    assert_eq!(format!("{stacks:?}").matches("Timer").count(), 3);

    stacks.pause();
    stacks.update(&mut (), ms(5000));
    stacks.resume();
    stacks.advance(&mut (), ms(150));
    assert_eq!(left(&stacks), [250, 550]);
    stacks.send(&mut (), &Order::Refresh);
    assert_eq!(left(&stacks), [1000, 1000]);
}

#[test]
fn an_instance_gets_its_first_visit_in_the_next_update() {
    let (mut volley, mut log) = (Volley::new(), Log::default());
    volley.start(&mut log);
    let mut frames = Vec::new();
    while volley.update(&mut log, ms(100)) == Step::Ran {
        frames.push((log.take(), volley.states().trails().len()));
    }
    let expected = [("", 1), ("u1", 2), ("u1 u2", 2)];
    assert_eq!(frames, expected.map(|(log, len)| (log.to_owned(), len)));
    assert_eq!(log.take(), "u1 u2 u3");
}

#[test]
fn nested_items_take_input_and_exact_time() {
    let (mut swarm, mut log) = (Swarm::new(), Log::default());
    swarm.start(&mut log);
    for _ in 0..3 {
        swarm.send(&mut log, &Order::Fire(0));
        swarm.advance(&mut log, ms(400));
    }
    assert_eq!(
        (log.take(), swarm.next_wake()),
        ("done".to_owned(), Wake::In(ms(200)))
    );
    swarm.send(&mut log, &Order::Abort);
    assert_eq!(log.take(), "lost done lost done");
}
