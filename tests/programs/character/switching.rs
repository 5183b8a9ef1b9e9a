//! Moving a machine from outside, and hearing of each change.

use super::*;
use statescript::SwitchError;

#[test]
fn a_state_is_found_by_its_whole_tag_which_defaults_to_its_name() {
    assert_eq!(
        Character::find_by_tag("life.death"),
        Some(CharacterState::Death)
    );
    assert_eq!(
        Character::find_by_tag("cinematic"),
        Some(CharacterState::Cinematic)
    );
    assert_eq!(Character::find_by_tag("life"), None);
    assert_eq!(Character::find_by_tag("death"), None);
}

#[test]
fn switching_by_tag_needs_no_rule_and_uses_default_arguments() {
    let (mut c, mut actor) = walking();
    assert_eq!(c.switch_by_tag(&mut actor, "cinematic"), Ok(()));
    assert_eq!(actor.log.take(), ["exit walk Disabled", "shot 1"]);
    assert_eq!(c.switch_to(&mut actor, CharacterState::Movement), Ok(()));
    assert_eq!(movement(&c), Some(MovementState::Idle));
}

#[test]
fn switching_to_the_current_state_does_not_apply_it_again() {
    let (mut c, mut actor) = walking();
    assert_eq!(c.switch_by_tag(&mut actor, "life.movement"), Ok(()));
    assert_eq!(
        (movement(&c), c.time_in_state()),
        (Some(MovementState::Walk), ms(10))
    );
    assert!(actor.log.is_empty());
}

#[test]
fn a_switch_that_cannot_be_made_says_why_and_changes_nothing() {
    let (mut c, mut actor) = walking();
    assert_eq!(
        c.switch_by_tag(&mut actor, "life.undeath"),
        Err(SwitchError::UnknownTag)
    );
    assert_eq!(
        c.switch_by_tag(&mut actor, "move.idle"),
        Err(SwitchError::UnknownTag)
    );
    assert_eq!(
        c.switch_by_tag(&mut actor, "mounted"),
        Err(SwitchError::NeedsArguments)
    );
    c.pause();
    assert_eq!(
        c.switch_by_tag(&mut actor, "life.death"),
        Err(SwitchError::NotRunning)
    );
    assert_eq!(movement(&c), Some(MovementState::Walk));
    assert!(actor.log.is_empty());
}

#[test]
fn on_change_follows_each_start_transition_halt_and_stop() {
    graph! {
        machine Door(log: &mut Log) {
            state shut;
            state ajar { enter { log.push("enter ajar"); } }
            start -> shut;
            shut -> ajar after 1s;
            ajar -> halt after 1s;
            on_change(from, to) { log.push(format!("{from:?} > {to:?}")); }
        }
    }
    let (mut door, mut log) = (Door::new(), Log::default());
    door.start(&mut log);
    door.update(&mut log, ms(500));
    assert_eq!(log.take(), ["None > Some(Shut)"]);
    door.update(&mut log, ms(500));
    assert_eq!(log.take(), ["enter ajar", "Some(Shut) > Some(Ajar)"]);
    door.update(&mut log, ms(1000));
    assert_eq!(log.take(), ["Some(Ajar) > None"]);

    door.restart(&mut log);
    assert_eq!(log.take(), ["None > Some(Shut)"]);
    door.switch_to(&mut log, DoorState::Ajar).unwrap();
    door.switch_to(&mut log, DoorState::Ajar).unwrap();
    door.stop(&mut log);
    assert_eq!(
        log.take(),
        ["enter ajar", "Some(Shut) > Some(Ajar)", "Some(Ajar) > None"]
    );
}
