//! Tasks and boxes among the other forms of the language, under a driver.

use crate::support::{Rig, ms};
use crate::tasks::{Reply, Requests, request};
use statescript::prelude::*;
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
