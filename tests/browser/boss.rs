//! A machine of a size that games have: 40 states and 60 rules, with nested items.

use statescript::{Tick, Timer, prelude::*};

const MOVE: Tag = Tag::new("action.move");

#[derive(Default)]
pub struct W {
    pub health: i32,
    pub stamina: i32,
    pub mana: i32,
    pub distance: f32,
    pub ammo: u32,
    pub in_water: bool,
    pub night: bool,
    pub phase: u32,
    pub burn: u32,
}

#[derive(Debug, Clone, Copy)]
pub enum Ev {
    Noise,
    Seen,
    Lost,
    Hit(u32),
    Stun,
    Talk,
    Bye,
    Cutscene,
    Respawn,
    Parry,
    Next,
    Ping,
}

graph! {
    /// Calls a meteor down.
    pub graph Meteor(w: &mut W) {
        input Ev;
        state wind_up = Timer::secs(2.0);
        state burning = Timer::secs(20.0);
        state pulse = Tick::millis(100);
        listen struck = Ev::Parry;
        action burn { w.burn += 1; }
        condition has_mana = w.mana > 0;
        state recovery = Timer::secs(2.0);
        start -> wind_up;
        wind_up.Done -> burning;
        burning.subgraph -> pulse, struck;
        pulse.Fired -> has_mana;
        has_mana.true -> burn;
        struck.Heard -> burning.abort;
        burning.Done -> recovery;
    }

    pub machine Swing(w: &mut W) {
        state raise; state strike; state follow_through;
        start -> raise;
        raise -> strike after 1s;
        strike -> follow_through after 1s;
        follow_through -> raise after 1s;
    }

    /// Sword play.
    pub machine Duel(w: &mut W) {
        input Ev;
        state circle; state feint; state lunge = Swing::new(); state riposte; state guard_up; state sidestep; state disengage; state bind; state shove; state catch_breath;
        start -> circle;
        /// Only feint when there is breath for it.
        circle -> feint on Ev::Next if w.stamina > 20;
        feint -> lunge on Ev::Next;
        lunge -> riposte on Ev::Next;
        riposte -> guard_up on Ev::Next;
        guard_up -> sidestep on Ev::Next;
        sidestep -> disengage on Ev::Next;
        disengage -> bind on Ev::Next;
        bind -> shove on Ev::Next;
        shove -> catch_breath on Ev::Next;
        catch_breath -> circle on Ev::Next;
    }

    /// The boss's brain.
    #[graph(timed)]
    pub machine Boss(w: &mut W) {
        input Ev;
        state spawn; state idle; state sleep; state wake; state eat; state wander; state patrol; state look_around;
        state talk; state trade; state suspicious; state investigate; state search; state give_up; state alert; state call_help;
        state chase; state flank; state take_cover; state aim; state shoot; state reload;
        #[tag("combat.melee")]
        state duel = Duel::new();
        /// Stands still and casts.
        #[bans(MOVE)]
        state cast = Meteor::new();
        state taunt; state block; state dodge; state stagger; state stunned; state get_up; state flee; state hide; state heal;
        state enrage; state swim; state climb_out; state cutscene; state dying; state dead; state surrender;
        choice pick_attack;

        start -> spawn;
        /// Death comes before all else.
        _ except dying | dead -> dying if w.health <= 0;
        _ except dying | dead -> stunned on Ev::Stun;
        _ -> cutscene on Ev::Cutscene;
        _ except dying | dead | swim -> swim if w.in_water;
        _ on Ev::Ping do { w.phase += 0; };
        spawn -> idle after 1s;
        idle | wander | patrol -> sleep if w.night;
        idle | wander | patrol | eat | look_around -> suspicious on Ev::Noise;
        idle | wander | patrol | suspicious | investigate | search -> alert on Ev::Seen;
        idle | wander -> talk on Ev::Talk;
        idle -> wander after 3s;
        wander -> eat if w.stamina < 10;
        wander -> patrol after 3s;
        patrol -> look_around after 3s;
        look_around -> idle after 2s;
        eat -> idle after 4s;
        sleep -> wake if !w.night;
        wake -> idle after 1s;
        talk -> trade on Ev::Talk;
        talk | trade -> idle on Ev::Bye;
        suspicious -> investigate after 1s;
        investigate -> search after 3s;
        search -> give_up after 5s;
        give_up -> patrol after 1s;
        alert -> call_help if w.health < 60;
        alert | call_help -> chase after 1s;
        chase | flank | aim | take_cover -> search on Ev::Lost;
        chase -> pick_attack after 1s;
        pick_attack -> duel if w.distance < 2.0;
        pick_attack -> cast if w.mana >= 40;
        pick_attack -> aim if w.ammo > 0;
        pick_attack -> flank;
        flank -> take_cover after 2s;
        take_cover -> reload after 1s;
        reload -> aim after 2s;
        aim -> shoot after 500ms;
        shoot -> chase after 200ms;
        /// A heavy blow breaks the stance, unless the boss is in its last phase
        /// or has stamina to spare.
        ///
        /// Try `damage` values on both sides of the limit before you change it.
        duel | cast | aim | taunt -> stagger on Ev::Hit(damage) if *damage > 25 && w.stamina < 80 && w.phase < 3 && (w.health < 90 || w.distance < 1.5);
        duel -> block on Ev::Hit(_) if w.stamina >= 80;
        chase | aim -> dodge on Ev::Hit(_);
        duel -> chase if w.distance > 5.0;
        cast.Done -> taunt;
        taunt | block | dodge -> chase after 1s;
        stagger -> enrage if w.health < 40;
        stagger -> chase after 2s;
        enrage -> chase after 2s;
        chase | duel -> flee if w.health < 15;
        flee -> hide after 3s;
        flee | hide -> surrender on Ev::Talk;
        hide -> heal after 2s;
        heal -> idle after 5s do { w.health = 100; };
        surrender -> idle after 9s;
        stunned -> get_up after 2s;
        get_up -> alert after 1s;
        swim -> climb_out if !w.in_water;
        climb_out -> idle after 1s;
        cutscene -> idle on Ev::Bye;
        dying -> dead after 2s;
        dead -> spawn on Ev::Respawn do { w.health = 100; };
    }
}
