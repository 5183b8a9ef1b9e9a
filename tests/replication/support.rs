//! A machine of three replicated levels that logs every hook.

use statescript::{Replica, Timer, prelude::*};
use std::time::Duration;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Default)]
pub struct Log {
    lines: Vec<String>,
    /// The states that have been entered and not left, outermost first.
    pub open: Vec<&'static str>,
}

impl Log {
    pub fn note(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    pub fn enter(&mut self, state: &'static str) {
        self.open.push(state);
        self.note(format!("+{state}"));
    }

    pub fn exit(&mut self, state: &'static str, reason: Reason) {
        assert_eq!(self.open.pop(), Some(state), "an exit without its enter");
        self.note(format!("-{state} {reason:?}"));
    }

    /// The lines since the last call.
    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Fight,
    Rest,
    Again,
    Swing,
    Guard,
    Turn,
    Wait,
    Yield,
    Quit,
}

/// Logs its hooks under its name.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Logged(pub &'static str);

impl Behavior<Log> for Logged {
    fn on_enter(&mut self, log: &mut Log, _: &mut ThisNode<Self>) {
        log.enter(self.0);
    }

    fn on_exit(&mut self, log: &mut Log, reason: Reason) {
        log.exit(self.0, reason);
    }
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(replicated)]
    pub machine Blade(log: &mut Log) {
        input Order;
        state left = Logged("left");
        state right = Logged("right");

        start -> left;
        left -> right on Order::Turn;
        right -> left on Order::Turn;
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(replicated, timed)]
    pub machine Combat(log: &mut Log) {
        input Order;
        state block = Logged("block");
        #[keep]
        state swing = Blade::new() with { enter { log.enter("swing"); } exit(why) { log.exit("swing", why); } };

        start -> block;
        _ -> swing on Order::Swing;
        swing -> block on Order::Guard;
        swing -> block after 2s;
        block -> halt on Order::Yield;
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(replicated)]
    pub machine Knight(log: &mut Log) {
        input Order;
        var fights: u32 = 0;

        state idle = Logged("idle");
        #[keep]
        state combat = Combat::new() with {
            enter { self.fights += 1; log.enter("combat"); }
            exit(why) { log.exit("combat", why); }
        };
        state wait = Timer::secs(1) with { enter { log.enter("wait"); } exit(why) { log.exit("wait", why); } };

        start -> idle;
        idle -> idle on Order::Again;
        idle -> wait on Order::Wait;
        _ -> combat on Order::Fight;
        combat -> idle on Order::Rest;
        combat.Done -> idle;
        wait.Done -> idle;
        _ -> halt on Order::Quit;
        jump Home -> idle;
    }
}

/// A knight with a log of its own.
#[derive(Default)]
pub struct Peer {
    pub knight: Knight,
    pub log: Log,
}

impl Peer {
    /// A server that has started and taken `orders`.
    pub fn server(orders: &[Order]) -> Self {
        let mut server = Self::default();
        server.knight.start(&mut server.log);
        server.take(orders);
        server
    }

    /// A client that has caught up with `server`. Both logs are emptied.
    pub fn client_of(server: &mut Self) -> Self {
        let mut client = Self::default();
        client.apply(&server.knight.replica());
        client.log.take();
        server.log.take();
        client
    }

    /// Takes `orders`, and gives the replica after them.
    pub fn take(&mut self, orders: &[Order]) -> Replica {
        for order in orders {
            self.knight.send(&mut self.log, order);
        }
        self.knight.replica()
    }

    /// Lets time pass, and gives the replica after it.
    pub fn update(&mut self, millis: u64) -> Replica {
        self.knight.update(&mut self.log, ms(millis));
        self.knight.replica()
    }

    pub fn apply(&mut self, replica: &Replica) -> bool {
        self.knight.apply(&mut self.log, replica).unwrap()
    }

    pub fn combat_time(&self) -> Duration {
        self.knight.states().combat().unwrap().time_in_state()
    }
}

/// `replica` with `bytes` written over its own, from the offset `at`.
pub fn edited(replica: &Replica, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut edited = replica.as_bytes().to_vec();
    edited[at..at + bytes.len()].copy_from_slice(bytes);
    edited
}
