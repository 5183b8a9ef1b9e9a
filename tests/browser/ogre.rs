//! A machine of the boss's size with blocks and regions, and a graph with a pool and a join.

use crate::boss::{Duel, Ev, W};
use statescript::{Tick, Timer, prelude::*};

graph! {
    /// Throws rocks until it is out of breath.
    pub graph Volley(w: &mut W) {
        state throwing = Timer::secs(3);
        state beat = Tick::millis(400);
        #[pool(3)]
        state rocks = Timer::secs(2);
        until rested = w.stamina > 20;
        join both;
        state roar = Timer::secs(1);

        start -> throwing, rested;
        throwing.subgraph -> beat;
        beat.Fired -> rocks;
        rocks.Done -> do { w.burn += 1; };
        throwing.Done -> both;
        rested.Done -> both;
        both -> roar;
    }

    /// The ogre's brain.
    pub machine Ogre(w: &mut W) {
        input Ev;
        state spawn;

        state calm {
            state idle; state sleep; state wake; state talk; state trade;
            state wander; state eat; state patrol; state look_around;
            start -> idle;
            idle | wander | patrol -> sleep if w.night;
            idle | wander -> talk on Ev::Talk;
            idle -> wander after 3s;
            wander -> eat if w.stamina < 10;
            wander -> patrol after 3s;
            patrol -> look_around after 3s;
            look_around | eat | wake -> idle after 2s;
            sleep -> wake if !w.night;
            talk -> trade on Ev::Talk;
            talk | trade -> idle on Ev::Bye;
        }

        state wary {
            state suspicious; state investigate; state search; state give_up;
            start -> suspicious;
            suspicious -> investigate after 1s;
            investigate -> search after 3s;
            search -> give_up after 5s;
            give_up -> calm.resume after 1s;
        }

        /// Attacks and defends at once.
        #[parallel]
        state combat {
            state attack {
                state alert; state call_help; state chase; state taunt;
                choice pick_attack;
                state duel = Duel::new();
                state volley = Volley::new();
                state ranged {
                    state flank; state take_cover; state reload; state aim; state shoot;
                    start -> flank;
                    flank -> take_cover after 2s;
                    take_cover -> reload after 1s;
                    reload -> aim after 2s;
                    aim -> shoot after 500ms in steady;
                    shoot -> chase after 200ms;
                }
                start -> alert;
                alert -> call_help if w.health < 60;
                alert | call_help -> chase after 1s;
                chase -> pick_attack after 1s;
                pick_attack -> duel if w.distance < 2.0;
                pick_attack -> volley if w.mana >= 40;
                pick_attack -> ranged;
                duel -> chase after 2s while w.distance > 5.0;
                volley.Done -> taunt;
                taunt -> chase after 1s;
            }
            state defence {
                state steady; state stagger; state block; state dodge; state enrage;
                start -> steady;
                steady -> stagger on Ev::Hit(damage) if *damage > 25;
                steady -> block on Ev::Hit(_) in duel;
                steady -> dodge on Ev::Hit(_);
                stagger -> enrage if w.health < 40;
                _ except steady -> steady after 2s;
            }
        }

        state retreat {
            state flee; state hide; state heal;
            start -> flee;
            flee -> hide after 3s;
            hide -> heal after 2s;
            heal -> calm after 5s;
        }
        state dying; state dead; state stunned; state swim; state climb_out;

        start -> spawn;
        _ except dying | dead -> dying if w.health <= 0;
        _ except dying | dead -> stunned on Ev::Stun;
        _ except dying | dead | swim -> swim if w.in_water;
        spawn -> calm after 1s;
        calm -> wary on Ev::Noise;
        calm | wary -> combat on Ev::Seen;
        combat -> search on Ev::Lost;
        combat -> retreat if w.health < 15;
        stunned -> chase & stagger after 2s;
        swim -> climb_out if !w.in_water;
        climb_out -> calm after 1s;
        dying -> dead after 2s;
        dead -> spawn on Ev::Respawn;
    }
}
