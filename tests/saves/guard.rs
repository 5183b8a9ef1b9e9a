//! A machine with blocks and a graph with a pool, which use the entries that version 2 added.
//!
//! The golden saves are of these items, so change them only as a game's patch might.

use serde::{Deserialize, Serialize};
use statescript::{Timer, prelude::*};

use crate::support::{World, ms};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sense {
    Enemy(u8),
    Noise,
    Shout(u8),
    Stun,
}

graph! {
    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde, replicated)]
    pub machine Guard(w: &mut World) {
        input Sense;
        var last_seen: Option<u8> = None;

        state calm {
            enter { w.note("+calm"); }
            exit { w.note("-calm"); }
            state patrol;
            state rest { enter { w.note("+rest"); } exit { w.note("-rest"); } }
            start -> patrol;
            patrol -> rest after 1s;
            rest -> patrol after 5s;
            rest on Sense::Shout(word) do { w.note(&format!("heard{word}")); };
        }

        #[parallel]
        state combat(target: u8 = 0) {
            enter { w.note("+combat"); self.last_seen = Some(combat.target); }
            exit { w.note("-combat"); }

            state legs {
                state chase { enter { w.note("+chase"); } exit { w.note("-chase"); } }
                state hold { enter { w.note("+hold"); } exit { w.note("-hold"); } }
                start -> chase;
                chase -> hold after 700ms;
            }
            state arms(grip: i8 = -1) {
                #[keep]
                state draw = Timer::millis(400);
                state aim { enter { w.note("+aim"); } exit { w.note("-aim"); } }
                start -> draw;
                draw.Done -> aim;
                aim -> draw after 900ms in hold;
            }
            state glare { enter { w.note("+glare"); } exit { w.note("-glare"); } }
        }
        state stunned { enter { w.note("+stunned"); } exit { w.note("-stunned"); } }

        start -> calm;
        calm -> combat(*id) on Sense::Enemy(id);
        combat -> calm.resume after 3s while !w.angry;
        combat -> stunned on Sense::Stun;
        combat -> halt after 20s;
        stunned -> combat.resume_deep(9) after 500ms;
        defer combat on Sense::Shout(_);
        defer combat on Sense::Noise for 800ms;
    }

    #[derive(Clone, Debug, PartialEq)]
    #[graph(serde)]
    pub graph Barrage(w: &mut World) {
        input Sense;
        state firing = Timer::secs(1);
        listen aimed = Sense::Enemy(_);
        #[pool(3)]
        state missiles = Timer::millis(1500) with { enter { w.note("+missiles"); } exit { w.note("-missiles"); } };
        until roused = w.angry;
        join both;
        state cheer { enter { w.note("+cheer"); } exit { w.note("-cheer"); } }

        start -> firing, roused;
        firing.subgraph -> aimed;
        firing.on_activate -> missiles;
        aimed.Heard -> missiles;
        firing.Done -> both;
        roused.Done -> both;
        both -> cheer;
    }
}

/// A guard that rested, and has fought for this long since it was sent `senses`.
fn fighting(senses: &[Sense], millis: u64) -> Guard {
    let (mut guard, w) = (Guard::new(), &mut World::default());
    guard.start(w);
    guard.advance(w, ms(1200));
    for sense in [Sense::Enemy(7)].iter().chain(senses) {
        guard.send(w, sense);
    }
    guard.advance(w, ms(millis));
    guard
}

pub fn guards() -> [(&'static str, Guard); 5] {
    let (mut paused, mut client) = (fighting(&[], 800), Guard::new());
    paused.pause();
    let replica = fighting(&[], 800).replica();
    client.apply(&mut World::default(), &replica).unwrap();
    [
        ("regions", fighting(&[], 300)),
        (
            "held_inputs",
            fighting(&[Sense::Shout(4), Sense::Noise], 500),
        ),
        ("block_history", fighting(&[Sense::Stun], 100)),
        ("paused_regions", paused),
        ("client_regions", client),
    ]
}

/// A barrage that has fired a second missile after 300 ms, and then run for this long.
fn fired(millis: u64) -> Barrage {
    let (mut barrage, w) = (Barrage::new(), &mut World::default());
    barrage.start(w);
    barrage.advance(w, ms(300));
    barrage.send(w, &Sense::Enemy(1));
    barrage.advance(w, ms(millis));
    barrage
}

pub fn barrages() -> [(&'static str, Barrage); 2] {
    [("pool", fired(200)), ("join_waiting", fired(900))]
}
