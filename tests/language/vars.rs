//! Params, vars and `const_new`.

use crate::support::{Log, ms};
use statescript::{Tick, Timer, prelude::*};
use std::sync::Mutex;

graph! {
    #[graph(const_new)]
    graph Gun(log: &mut Log) {
        var ammo: u32 = self.clip + self.spare;
        param clip: u32 = 2;
        param spare: u32 = 0;
        state life = Timer::secs(1);
        state fire = Tick::millis(100);
        start -> life;
        life.subgraph -> fire;
        fire.Fired -> do { self.ammo -= 1; };
    }

    #[graph(const_new)]
    machine Turret(log: &mut Log) {
        var targets: Vec<u8> = Vec::new();
        #[keep]
        state gun = Gun::new();
        start -> gun;
        gun.Done -> halt;
    }
}

#[test]
fn setting_a_param_works_the_vars_out_again() {
    assert_eq!(Gun::new().vars().ammo, 2);
    assert_eq!(Gun::new().with_clip(6).with_spare(1).vars().ammo, 7);
}

#[test]
fn reset_restores_vars_from_the_params_as_they_are_now() {
    let (mut gun, mut log) = (Gun::new().with_clip(6), Log::default());
    gun.start(&mut log);
    gun.update(&mut log, ms(200));
    gun.vars_mut().spare = 10;
    gun.stop(&mut log);
    assert_eq!(gun.vars().ammo, 4);
    gun.reset(&mut log);
    assert_eq!((gun.vars().clip, gun.vars().ammo), (6, 16));
}

#[test]
fn a_graph_with_params_can_be_a_static() {
    static GUN: Mutex<Gun> = Mutex::new(Gun::new().with_clip(9));
    let (mut gun, mut log) = (GUN.lock().unwrap(), Log::default());
    gun.start(&mut log);
    gun.update(&mut log, ms(100));
    assert_eq!(gun.vars().ammo, 8);
}

#[test]
fn a_machine_without_params_can_be_a_static_whose_vars_need_dropping() {
    static TURRET: Mutex<Turret> = Mutex::new(Turret::new());
    let mut turret = TURRET.lock().unwrap();
    turret.vars_mut().targets.push(1);
    turret.restart(&mut Log::default());
    assert!(turret.vars().targets.is_empty());
}

#[test]
fn const_new_allows_params_beside_states_that_need_dropping() {
    graph! {
        #[graph(const_new)]
        graph Banner(log: &mut Log) {
            param text: &'static str = "";
            state shown(text: String) { enter { log.note(&shown.text); } }
            start -> shown(self.text.to_uppercase());
        }
    }
    let (mut banner, mut log) = (const { Banner::new().with_text("hi") }, Log::default());
    banner.start(&mut log);
    assert_eq!(log.take(), "HI");
}

#[test]
fn a_var_may_read_a_param_that_is_not_copy() {
    graph! {
        machine Greeter(log: &mut Log) {
            param name: String = String::from("you");
            var length: usize = self.name.len();
            state idle;
            start -> idle;
        }
    }
    let greeter = Greeter::default().with_name("stranger".into());
    assert_eq!(greeter.vars().length, 8);
    assert_eq!(greeter.vars().name, "stranger");
}

#[test]
fn the_items_own_update_runs_before_its_rules() {
    graph! {
        machine Dash(log: &mut Log) {
            var cooldown: core::time::Duration = ms(10);
            update(dt) { self.cooldown = self.cooldown.saturating_sub(dt); }
            state waiting;
            start -> waiting;
            waiting -> halt if self.cooldown.is_zero();
        }
    }
    let (mut dash, mut log) = (Dash::new(), Log::default());
    dash.start(&mut log);
    assert!(dash.update(&mut log, ms(10)).finished().is_some());
}

#[test]
fn a_default_argument_is_worked_out_at_each_use() {
    graph! {
        graph Shout(log: &mut Log) {
            var next: u8 = 1;
            action say(word: &'static str, number: u8 = self.next) {
                log.note(format_args!("{word}{number}"));
                self.next += 1;
            }
            start -> say("a"), say("b", 9), say("c");
        }
    }
    let mut log = Log::default();
    Shout::new().start(&mut log);
    assert_eq!(log.take(), "a1 b9 c3");
}

#[test]
fn blocks_can_call_the_methods_of_the_vars_type() {
    graph! {
        graph Dice(log: &mut Log) {
            var seed: u8 = 3;
            action roll { log.note(self.next()); log.note(self.next()); }
            start -> roll;
        }
    }

    impl DiceVars {
        fn next(&mut self) -> u8 {
            self.seed *= 2;
            self.seed
        }
    }

    let mut log = Log::default();
    Dice::new().start(&mut log);
    assert_eq!(log.take(), "6 12");
}

#[test]
fn self_in_a_first_value_is_the_vars() {
    macro_rules! full {
        () => {
            Self::FULL
        };
    }
    graph! {
        machine Written(log: &mut Log) {
            var fuel: u32 = Self::FULL;
            state idle;
            start -> idle;
        }

        machine Expanded(log: &mut Log) {
            var fuel: u32 = full!();
            state idle;
            start -> idle;
        }
    }
    impl WrittenVars {
        const FULL: u32 = 7;
    }
    impl ExpandedVars {
        const FULL: u32 = 9;
    }

    let (mut written, mut expanded, log) = (Written::new(), Expanded::new(), &mut Log::default());
    assert_eq!((written.vars().fuel, expanded.vars().fuel), (7, 9));
    (written.vars_mut().fuel, expanded.vars_mut().fuel) = (0, 0);
    written.reset(log);
    expanded.reset(log);
    assert_eq!((written.vars().fuel, expanded.vars().fuel), (7, 9));
}
