//! Futures as states, in a frame loop with no executor.

use crate::support::ms;
use statescript::{BoxTask, Done, LocalBoxTask, Task, Wake, prelude::*};
use static_assertions::{assert_impl_all, assert_not_impl_any};
use std::future::{Ready, ready};
use std::rc::Rc;
use tokio::sync::oneshot::{self, Receiver, Sender, error::RecvError};

/// The far ends of the requests that were made.
pub type Requests = Vec<Sender<u8>>;
pub type Reply = Task<Receiver<u8>>;

pub fn request(requests: &mut Requests) -> Reply {
    let (sender, receiver) = oneshot::channel();
    requests.push(sender);
    Task::new(receiver)
}

graph! {
    #[derive(Debug)]
    pub machine Ask(requests: &mut Requests) -> Option<u8> {
        state asking: Reply = request(requests);

        start -> asking;
        asking.Ok(answer) -> halt(Some(answer));
        asking.Err(_) -> asking;
        asking -> halt(None) after 3s;
    }

    /// The first of two answers.
    pub graph Race(requests: &mut Requests) -> Option<u8> {
        state first: Reply = request(requests);
        state second: Reply = request(requests);

        start -> first, second;
        first.Ok(answer) -> halt(Some(answer));
        second.Ok(answer) -> halt(Some(answer));
        first.Err(_) -> ;
        second.Err(_) -> ;
        complete None;
    }

    pub machine Patient(requests: &mut Requests) -> Result<u8, RecvError> {
        input ();
        #[keep]
        state asking: Reply = request(requests);
        state away;

        start -> asking;
        asking.Ok(answer) -> halt(Ok(answer));
        asking.Err(error) -> halt(Err(error));
        asking -> away on ();
        away -> asking on ();
    }
}

assert_impl_all!(Ask: Send, Sync, Unpin);
assert_impl_all!(BoxTask<Done>: Send);
assert_not_impl_any!(LocalBoxTask<Done>: Send);

#[test]
fn it_is_polled_in_each_update() {
    let (mut ask, mut requests) = (Ask::new(), Requests::new());
    ask.start(&mut requests);
    assert_eq!(ask.update(&mut requests, ms(16)), Step::Ran);
    assert_eq!(ask.next_wake(), Wake::EveryUpdate);
    requests.remove(0).send(7).unwrap();
    assert_eq!(ask.update(&mut requests, ms(16)), Step::Finished(Some(7)));
}

#[test]
fn leaving_the_state_cancels_the_future() {
    let leaves: [fn(&mut Ask, &mut Requests); 3] = [
        |ask, requests| assert_eq!(ask.update(requests, ms(3000)), Step::Finished(None)),
        Ask::stop,
        Ask::reset,
    ];
    for leave in leaves {
        let (mut ask, mut requests) = (Ask::new(), Requests::new());
        ask.start(&mut requests);
        assert!(!requests[0].is_closed());
        leave(&mut ask, &mut requests);
        assert!(requests[0].is_closed());
    }
}

#[test]
fn a_graph_cancels_the_loser_of_a_race() {
    let (mut race, mut requests) = (Race::new(), Requests::new());
    race.start(&mut requests);
    requests.remove(1).send(2).unwrap();
    assert_eq!(race.update(&mut requests, ms(16)), Step::Finished(Some(2)));
    assert!(requests[0].is_closed());
}

#[test]
fn a_kept_task_goes_on_where_it_was() {
    let (mut patient, mut requests) = (Patient::new(), Requests::new());
    patient.start(&mut requests);
    patient.send(&mut requests, &());
    requests.remove(0).send(9).unwrap();
    assert_eq!(patient.update(&mut requests, ms(16)), Step::Ran);
    patient.send(&mut requests, &());
    assert_eq!(patient.update(&mut requests, ms(16)), Step::Finished(Ok(9)));
    assert!(requests.is_empty());
}

#[test]
fn any_future_can_be_boxed() {
    graph! {
        graph Sum(total: &mut u8) {
            state sent: BoxTask<Option<u8>> = Task::boxed(async { ready(Some(2)).await });
            state local(shared: Rc<u8>): LocalBoxTask<Result<u8, ()>> =
                Task::boxed_local(async move { Ok(*shared + 1) });

            start -> sent;
            sent.Some(number) -> local(Rc::new(number));
            sent.None -> ;
            local.Ok(number) -> do { *total = number; };
            local.Err(_) -> ;
        }
    }
    let mut total = 0;
    assert_eq!(Sum::new().start(&mut total), Step::Finished(Done::Done));
    assert_eq!(total, 3);
}

#[test]
fn a_pinned_future_can_be_lent() {
    graph! {
        machine Await<F: Future<Output = Option<u8>> + Unpin>(_: &mut ()) -> Option<u8> {
            param future: Option<F> = None;
            state waiting: Task<F> = Task::new(self.future.take().unwrap());
            start -> waiting;
            waiting.Some(number) -> halt(Some(number));
            waiting.None -> halt(None);
        }
    }
    let future = std::pin::pin!(async { Some(4) });
    let mut item = Await::new().with_future(Some(future));
    item.start(&mut ());
    assert_eq!(item.update(&mut (), ms(0)), Step::Finished(Some(4)));
}

#[test]
fn neither_a_task_nor_the_driver_allocates() {
    graph! {
        machine Twice(_: &mut ()) {
            state first: Task<Ready<Done>> = Task::new(ready(Done::Done));
            state second: Task<Ready<Done>> = Task::new(ready(Done::Done));
            state rest;
            start -> first;
            first.Done -> rest;
            rest -> second after 1s;
            second.Done -> halt;
        }
    }
    let counted = allocation_counter::measure(|| {
        let (mut twice, ctx, now) = (Twice::new(), &mut (), std::cell::Cell::new(ms(0)));
        let sleep = |time| {
            now.set(now.get() + time);
            ready(())
        };
        let run = statescript::Driver::new(|| now.get(), sleep).run(&mut twice, ctx);
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        assert!(std::pin::pin!(run).poll(&mut context).is_ready());
        assert_eq!(now.get(), ms(1000));
    });
    assert_eq!(counted.count_total, 0);
}
