//! Jumps and switches to any level.

use crate::support::{Log, Noted};
use statescript::{Hooks, SwitchError, prelude::*};

graph! {
    machine Game(log: &mut Log) {
        input ();
        state menu = Noted("menu");
        state level {
            enter { log.note("+level"); }
            exit(reason) { log.note(format_args!("-level:{reason:?}")); }
            state intro = Noted("intro");
            #[parallel]
            state fight {
                state hero = Noted("hero");
                state boss { state calm = Noted("calm"); state angry = Noted("angry"); start -> calm; }
            }
            start -> intro;
        }
        state replay(frame: u32) {
            state seeking;
            #[allow(unreachable)]
            state showing;
            start -> seeking;
        }

        start -> menu;
        menu -> replay(1) on ();
        jump Play -> level;
        jump Enrage -> angry;
        jump Respawn -> hero;
    }
}

fn started() -> (Game, Log) {
    let (mut game, mut log) = (Game::new(), Log::default());
    game.start(&mut log);
    log.take();
    (game, log)
}

#[test]
fn a_switch_keeps_the_blocks_that_are_active_already() {
    let (mut game, mut log) = started();
    game.switch_to(&mut log, GameState::Angry).unwrap();
    assert_eq!(log.take(), "-menu:Interrupted +level +hero +angry");
    game.switch_by_tag(&mut log, "calm").unwrap();
    assert_eq!(log.take(), "-angry:Interrupted +calm");
    game.switch_to(&mut log, GameState::Fight).unwrap();
    assert_eq!(log.take(), "");
    game.switch_to(&mut log, GameState::Intro).unwrap();
    assert_eq!(log.take(), "-hero:Disabled -calm:Disabled +intro");
}

#[test]
fn a_switch_needs_no_arguments_for_a_block_that_stays() {
    let (mut game, mut log) = started();
    assert_eq!(
        game.switch_to(&mut log, GameState::Showing),
        Err(SwitchError::NeedsArguments)
    );
    game.send(&mut log, &());
    assert_eq!(game.switch_to(&mut log, GameState::Showing), Ok(()));
}

#[test]
fn a_jump_sets_out_from_the_innermost_active_block_around_its_target() {
    let (mut game, mut log) = started();
    game.jump_to(&mut log, GameJump::Enrage);
    assert_eq!(log.take(), "-menu:Interrupted +level +hero +angry");
    game.jump_to(&mut log, GameJump::Enrage);
    assert_eq!(log.take(), "-angry:Interrupted +angry");
    game.jump_to(&mut log, GameJump::Respawn);
    assert_eq!(log.take(), "-hero:Interrupted -angry:Disabled +hero +calm");
}

#[test]
fn a_jump_skips_the_hooks_of_a_block_and_not_of_what_is_inside() {
    let (mut game, mut log) = started();
    game.jump_to(&mut log, GameJump::Play);
    log.take();
    game.jump_with(
        &mut log,
        GameJump::Play,
        Hooks::ALL.skip_enter().skip_exit(),
    );
    assert_eq!(log.take(), "-intro:Disabled +intro");
    game.jump_with(&mut log, GameJump::Enrage, Hooks::ALL.skip_enter());
    assert_eq!(log.take(), "-intro:Interrupted +hero");
}
