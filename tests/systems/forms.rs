//! Tasks and boxes among the other forms of the language, under a driver.

use crate::support::{Rig, ms};
use crate::tasks::{Reply, Requests, request};
use statescript::{Done, Script, Timer, prelude::*};
use std::cell::RefCell;
use std::pin::pin;
use std::time::Duration;
use tokio::sync::mpsc;

const HOUR: Duration = Duration::from_secs(3600);

type Shared = RefCell<Requests>;

#[test]
fn each_task_of_a_pool_wakes_the_driver() {
    graph! {
        graph Gather(requests: &mut &Shared) -> Option<Vec<u8>> {
            input ();
            var answers: Vec<u8> = Vec::new();
            listen order = ();
            #[pool(3)]
            state asking: Reply = request(&mut requests.borrow_mut());

            start -> order;
            order.Heard -> asking;
            asking.Ok(answer) -> do { self.answers.push(answer); };
            asking.Err(_) -> halt(Some(self.answers.clone()));
            complete None;
        }
    }
    let (rig, requests, mut gather) = (Rig::new(), Shared::default(), Gather::new());
    let ((orders, mut inbox), mut ctx) = (mpsc::unbounded_channel(), &requests);
    let driver = rig.driver();
    let mut run = pin!(driver.run_with(&mut gather, &mut ctx, |cx| inbox.poll_recv(cx)));
    (0..3).for_each(|_| orders.send(()).unwrap());
    rig.run(run.as_mut(), HOUR);
    for answer in [2, 1] {
        requests
            .borrow_mut()
            .remove(answer.into())
            .send(answer)
            .unwrap();
        assert_eq!(rig.run(run.as_mut(), HOUR), None);
    }
    requests.borrow_mut().clear();
    assert_eq!(rig.run(run, ms(0)), Some(Some(vec![2, 1])));
    assert_eq!(rig.polls.get(), 4);
}

#[test]
fn tasks_in_regions_are_joined_and_cancelled_together() {
    graph! {
        machine Both(requests: &mut &Shared) -> Option<u8> {
            #[parallel]
            state both {
                state left {
                    state first: Reply = request(&mut requests.borrow_mut());
                    state got(answer: u8);
                    start -> first;
                    first.Ok(answer) -> got(answer);
                    first.Err(_) -> halt(None);
                }
                state right {
                    state second: Reply = request(&mut requests.borrow_mut());
                    state over;
                    start -> second;
                    second._ -> over;
                }
            }
            start -> both;
            got -> halt(Some(got.answer)) in over;
            both -> halt(None) after 90s;
        }
    }
    for (answers, exit, end) in [(2, Some(4), 2000), (1, None, 90_000)] {
        let (rig, requests, mut both) = (Rig::new(), Shared::default(), Both::new());
        let mut ctx = &requests;
        let mut run = pin!(rig.driver().run(&mut both, &mut ctx));
        for _ in 0..answers {
            assert_eq!(rig.run(run.as_mut(), ms(1000)), None);
            requests.borrow_mut().remove(0).send(4).unwrap();
        }
        assert_eq!((rig.run(run, HOUR), rig.now()), (Some(exit), ms(end)));
        assert!(requests.borrow().iter().all(|request| request.is_closed()));
        assert_eq!(rig.polls.get(), 3);
    }
}

#[test]
fn a_settling_machine_holds_inputs_while_a_task_waits() {
    graph! {
        #[graph(settle)]
        machine Queue(requests: &mut &Shared) -> Option<u8> {
            input ();
            state idle;
            state asking: Reply = request(&mut requests.borrow_mut());

            start -> idle;
            idle -> asking on ();
            defer asking on ();
            asking.Ok(answer) -> halt(Some(answer)) if answer == 0;
            asking._ -> idle;
        }
    }
    let (rig, requests, mut queue) = (Rig::new(), Shared::default(), Queue::new());
    let ((orders, mut inbox), mut ctx) = (mpsc::unbounded_channel(), &requests);
    let driver = rig.driver();
    let mut run = pin!(driver.run_with(&mut queue, &mut ctx, |cx| inbox.poll_recv(cx)));
    (0..3).for_each(|_| orders.send(()).unwrap());
    for answer in [2, 1, 0] {
        assert_eq!(rig.run(run.as_mut(), HOUR), None);
        requests.borrow_mut().remove(0).send(answer).unwrap();
    }
    assert_eq!((rig.run(run, ms(0)), rig.polls.get()), (Some(Some(0)), 4));
}

#[test]
fn a_box_in_a_block_behaves_as_the_nested_item_that_it_holds() {
    graph! {
        machine Inner(log: &mut Vec<u8>) {
            input u8;
            state outer {
                #[tag("deep.one")]
                state one = Timer::millis(30);
                #[bans(Tag::new("jump"))]
                state two { exit { log.push(2); } }
                start -> one;
                one.Done -> two;
                two -> one on 1 | 2;
            }
            start -> outer;
            outer -> halt after 100ms;
        }

        #[graph(auto_start, timed)]
        machine Holder<S: Behavior<Vec<u8>>>(log: &mut Vec<u8>) {
            input u8;
            param make: fn() -> S;
            state busy {
                state inner: S = (self.make)();
                start -> inner;
                inner._ -> inner do { log.push(0); };
            }
            state away;
            start -> busy;
            busy -> away on 2 | 3;
            away -> busy after 20ms;
        }
    }
    type Boxed = Box<dyn Script<Vec<u8>, u8, Exit = Done>>;

    fn play<S>(seed: u64, holder: &mut S, leaf: fn(&S) -> String) -> Vec<String>
    where
        S: Script<Vec<u8>, u8, Exit = statescript::Never>,
    {
        let (mut dice, mut log) = (fastrand::Rng::with_seed(seed), Vec::new());
        let steps = (0..100).map(|_| {
            let step = match dice.u8(..4) {
                0 => holder.send(&mut log, &dice.u8(..4)),
                1 => holder.update(&mut log, ms(dice.u64(..60))),
                _ => holder.advance(&mut log, ms(dice.u64(..150))),
            };
            let tags = (holder.has_tag("deep"), holder.is_banned("jump"));
            format!("{:?}", (step, &log, tags, holder.next_wake(), leaf(holder)))
        });
        steps.collect()
    }
    for seed in 0..20 {
        let mut boxed = Holder::<Boxed>::new(|| Box::new(Inner::new()));
        assert_eq!(
            play(seed, &mut boxed, |item| format!(
                "{:?}",
                (item.leaf_tag(), item.leaf_time())
            )),
            play(seed, &mut Holder::new(Inner::new), |item| {
                format!("{:?}", (item.leaf_tag(), item.leaf_time()))
            }),
        );
    }
}
