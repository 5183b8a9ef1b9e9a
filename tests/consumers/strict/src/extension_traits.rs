//! An extension trait for every type takes each method name that generated code might call.
//!
//! Its methods take `self`, so they win over any that needs a borrow or another trait.

use core::time::Duration;
use statescript::{Done, Tick, Timer, prelude::*};

macro_rules! extension {
    ($($name:ident)*) => {
        #[allow(dead_code, clippy::wrong_self_convention, clippy::iter_not_returning_iterator)]
        trait Extension: Sized {
            $(fn $name(self, _: Self, _: Self, _: Self, _: Self, _: Self, _: Self) {})*
        }

        impl<T> Extension for T {}
    };
}

extension! {
    abort activate active after and_then as_deref as_mut as_ref at_once attach awaits_turn bans
    blocks_around borrow catch_up clone conclude conclude_send contains copied count_change
    count_entry count_exit count_reset current deadline debug_struct deepest defer defer_abort
    defer_halt descend detach disable duration emit encode enter eq exit field finish
    finish_if_halted finished first_active fmt follows get get_mut guarded_after has has_room hash
    insert inside interrupt into into_iter is_active is_empty is_none is_some iter leaves_to_replica
    len map map_or moved name needs_arguments next next_index next_region note_entered note_left of
    offer pad phase poll pop push read remove replace report_wire required runs_out saturating_sub
    scope_of serialize_str set_paused set_time state status stop_following take take_abort
    take_change take_if take_input takes_halt tick time top transition unwrap unwrap_or visit wake
    wire
}

/// An attack with its force, or none for a rest.
pub type Order = Option<u32>;

/// A state with variants.
#[derive(State, Clone, Debug, PartialEq, Eq, Hash)]
#[state(input = Order, timed)]
pub enum Mood {
    /// The only one.
    Calm,
}

impl Behavior<u32> for Mood {}

graph! {
    /// Each kind of node.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[graph(serde)]
    pub graph Volley(hits: &mut u32) {
        /// How many arrows each shot has.
        param arrows: u32;
        input Order;
        pull None::<Order>;

        #[bans(Tag::new("move"))]
        state window = Timer::secs(1);
        state shots = Tick::millis(250);
        #[pool(4)]
        state flight(left: u32) -> Done {
            update { flight.left -= 1; }
            check { if flight.left == 0 { Some(Done::Done) } else { None } }
        }
        watch is_ahead = *hits > 2;
        listen rest = Some(force) if let 1.. = force;
        until scored = *hits > 0;
        join both;
        choice luck: Option<u32> = Some(*hits);
        action score(points: u32) { *hits += points; let _ = (window, flight); }

        start -> window, scored;
        window.subgraph -> shots, is_ahead, rest;
        shots.Fired -> flight(1);
        flight.Done -> score(self.arrows);
        rest.Heard -> window.abort;
        is_ahead.true -> shots.restart;
        window.Done -> both;
        scored.Done -> both;
        both -> luck;
        luck.Some(points) -> score(points);
        luck.None -> halt;
    }

    /// Each form of a machine with blocks.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[graph(serde, timed, settle)]
    pub machine Archer(hits: &mut u32) {
        input Order;
        pull None::<Order>;

        state calm {
            state idle;
            #[keep]
            state nap = Timer::secs(5);
            start -> idle;
            idle -> nap after 1s while *hits == 0;
            nap.Done -> idle;
        }
        #[parallel]
        state fight(arrows: u32) {
            state arms {
                state volley = Volley::new(fight.arrows);
                state spent;
                start -> volley;
                volley.Done -> spent;
                defer volley on None for 2s;
            }
            state legs {
                #[bans(Tag::new("move"))]
                state stand;
                state back(steps: u32);
                start -> stand;
                stand -> back(steps) in spent if let steps @ 1.. = *hits;
            }
        }
        choice aim(arrows: u32): Result<u32, ()> = if arrows > 0 { Ok(arrows) } else { Err(()) };

        start -> calm;
        calm -> aim(*arrows) on Some(arrows);
        aim.Ok(arrows) -> fight(arrows);
        aim.Err(()) -> halt;
        fight -> calm.resume on None;
        jump Calm -> calm;
        on_change(_, _) {}
    }

    /// A type of the user's in a graph.
    pub graph Sulk(_: &mut u32) {
        input Order;
        state mood = Mood::Calm;
        state quiet;
        start -> mood;
        mood.Calm -> quiet;
    }

    /// And in a machine.
    pub machine Temper(_: &mut u32) {
        input Order;
        state mood = Mood::Calm;
        start -> mood;
    }

    /// Each form of a flat machine.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[graph(serde, timed, replicated, auto_restart)]
    pub machine Scout(hits: &mut u32) {
        var patience: Duration = Duration::from_secs(1);
        input Order;

        #[tag("watch.out")]
        state look(range: u32 = 3) { exit { *hits += look.range; } }
        #[keep]
        state wait = Timer::secs(1);

        start -> look;
        look -> wait after (self.patience);
        wait -> look after 2s if *hits > 9;
        wait.Done -> halt;
        _ -> look(*range) on Some(range);
        jump Look -> look;
    }
}

#[test]
fn the_items_run() {
    let (mut archer, mut hits) = (Archer::new(), 0);
    archer.start(&mut hits);
    archer.send(&mut hits, &Some(2));
    archer.update(&mut hits, Duration::from_millis(250));
    archer.update(&mut hits, Duration::from_millis(1));
    assert_eq!((archer.leaf(), hits), (Some(ArcherState::Volley), 2));
    assert_eq!(ArcherState::Volley.parent(), Some(ArcherState::Arms));
    assert!(ArcherState::Volley.is_within(ArcherState::Fight));
    assert!(!ArcherState::Volley.is_within(ArcherState::Legs));
}
