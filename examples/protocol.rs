//! A protocol: a stop-and-wait upload, with retries, a back-off, and a typed result.

use std::time::Duration;

use statescript::{Timer, Wake, prelude::*};

const ROUND_TRIP: Duration = Duration::from_millis(30);

/// What the server answers. It borrows, as a packet parsed from a buffer would.
enum Reply<'a> {
    Ack(usize),
    Refused(&'a str),
}

#[derive(Debug, ExitEvents, PartialEq)]
enum Outcome {
    Delivered,
    Refused(String),
    TimedOut { block: usize },
}

graph! {
    machine Upload(line: &mut Line) -> Outcome {
        param blocks: usize = 3;
        param max_tries: u32 = 3;
        var block: usize = 0;
        var tries: u32 = 0;
        input Reply<'_>;

        state waiting { enter { self.tries += 1; line.transmit(self.block); } }
        state back_off = Timer::millis(100 << self.tries);

        choice next;
        next -> waiting if self.block < self.blocks;
        next -> halt(Outcome::Delivered);

        choice retry;
        retry -> back_off if self.tries < self.max_tries;
        retry -> halt(Outcome::TimedOut { block: self.block });

        start -> next;
        waiting -> next on Reply::Ack(block) if *block == self.block
            do { self.block += 1; self.tries = 0; };
        waiting -> retry after 200ms;
        back_off.Done -> waiting;
        _ -> halt(Outcome::Refused((*why).to_owned())) on Reply::Refused(why);
    }
}

/// A simulated line, which loses some packets, to a server with room for so many blocks.
struct Line {
    clock: Duration,
    sent: u32,
    loses: fn(packet: u32) -> bool,
    room: usize,
    reply: Option<Reply<'static>>,
}

impl Line {
    fn transmit(&mut self, block: usize) {
        self.sent += 1;
        let (fate, reply) = if (self.loses)(self.sent) {
            ("lost", None)
        } else if block < self.room {
            ("acknowledged", Some(Reply::Ack(block)))
        } else {
            ("refused", Some(Reply::Refused("no room")))
        };
        println!("{:>6} ms  block {block} is {fate}", self.clock.as_millis());
        self.reply = reply;
    }
}

/// Runs an upload with no frame loop: time leaps to the next reply or the next deadline.
fn upload(room: usize, loses: fn(u32) -> bool) -> Outcome {
    let mut line = Line {
        clock: Duration::ZERO,
        sent: 0,
        loses,
        room,
        reply: None,
    };
    let mut upload = Upload::new();

    let mut step = upload.start(&mut line);
    loop {
        if let Step::Finished(outcome) = step {
            println!("{:>6} ms  {outcome:?}", line.clock.as_millis());
            return outcome;
        }
        let reply = line.reply.take();
        let wait = match upload.next_wake() {
            Wake::In(deadline) if reply.is_none() => deadline,
            _ => ROUND_TRIP,
        };
        line.clock += wait;
        step = upload.update(&mut line, wait);
        // An exit is given only once, so a `send` must not overwrite one that time has brought.
        if let (Step::Ran, Some(reply)) = (&step, reply) {
            step = upload.send(&mut line, &reply);
        }
    }
}

fn main() {
    println!("The second packet is lost:");
    assert_eq!(upload(3, |packet| packet == 2), Outcome::Delivered);

    println!("\nThe line goes dead:");
    let outcome = upload(3, |packet| packet >= 2);
    assert_eq!(outcome, Outcome::TimedOut { block: 1 });

    println!("\nThe server fills up:");
    assert_eq!(upload(2, |_| false), Outcome::Refused("no room".into()));
}
