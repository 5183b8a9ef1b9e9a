//! Which rule is taken, and at which level.

use super::*;

#[test]
fn starting_enters_the_initial_state_of_every_level() {
    let (c, _) = spawn();
    assert_eq!(c.status(), Status::Running);
    assert_eq!(c.state(), Some(CharacterState::Movement));
    assert_eq!(movement(&c), Some(MovementState::Idle));
}

#[test]
fn stopping_leaves_no_state_tag_or_ban() {
    let (mut c, mut actor) = crouching(true);
    c.stop(&mut actor);
    assert_eq!((c.status(), c.state()), (Status::Halted, None));
    assert_eq!((c.tag(), c.leaf_tag(), c.banned().count()), (None, None, 0));
}

#[test]
fn the_current_state_ticks_before_its_transitions_are_evaluated() {
    let (mut c, mut actor) = walking();
    actor.sprinting = true;
    c.update(&mut actor, ms(10));
    assert_eq!(
        actor.log.take(),
        ["tick walk", "exit walk Interrupted", "enter sprint"]
    );
}

#[test]
fn a_subtree_makes_one_transition_per_tick_while_the_outer_machine_stays() {
    let (mut c, mut actor) = spawn();
    (actor.moving, actor.sprinting) = (true, true);
    for expected in [MovementState::Walk, MovementState::Sprint] {
        c.update(&mut actor, ms(10));
        assert_eq!(movement(&c), Some(expected));
    }
}

#[test]
fn one_outer_rule_leaves_the_subtree_from_any_of_its_states() {
    for (mut c, mut actor) in [spawn(), walking(), crouching(false), crouching(true)] {
        actor.dead = true;
        c.update(&mut actor, ms(10));
        assert_eq!(
            (c.state(), movement(&c)),
            (Some(CharacterState::Death), None)
        );
    }
}

#[test]
fn an_outer_transition_comes_before_the_subtree_is_evaluated() {
    let (mut c, mut actor) = walking();
    (actor.dead, actor.sprinting) = (true, true);
    c.update(&mut actor, ms(10));
    assert_eq!(actor.log.take(), ["exit walk Disabled", "enter death"]);
}

#[test]
fn the_first_rule_that_holds_wins() {
    let all = Actor {
        crouching: true,
        in_combat: true,
        moving: true,
        ..Actor::default()
    };
    assert_eq!(
        movement(&after_a_frame(all).0),
        Some(MovementState::CrouchCombat)
    );
    let later_two = Actor {
        crouching: true,
        moving: true,
        ..Actor::default()
    };
    assert_eq!(
        movement(&after_a_frame(later_two).0),
        Some(MovementState::CrouchLow)
    );
}

#[test]
fn one_condition_serves_plain_and_inverted() {
    let (mut c, mut actor) = walking();
    assert_eq!(movement(&c), Some(MovementState::Walk));
    actor.moving = false;
    c.update(&mut actor, ms(10));
    assert_eq!(movement(&c), Some(MovementState::Idle));
}

#[test]
fn a_condition_and_its_inverse_from_one_state_are_different_rules() {
    graph! {
        machine Fork(actor: &mut Actor) {
            state deciding;
            state go;
            state stay;
            start -> deciding;
            deciding -> go if is_moving(actor);
            deciding -> stay if !is_moving(actor);
        }
    }
    for (moving, expected) in [(true, ForkState::Go), (false, ForkState::Stay)] {
        let (mut m, mut actor) = (
            Fork::new(),
            Actor {
                moving,
                ..Actor::default()
            },
        );
        m.start(&mut actor);
        m.update(&mut actor, ms(10));
        assert_eq!(m.state(), Some(expected));
    }
}

#[test]
fn a_condition_can_read_the_current_state() {
    graph! {
        machine Tiring(actor: &mut Actor) {
            state crouch = Crouch::default();
            start -> crouch;
            crouch -> halt if crouch.speed == 0;
        }
    }
    let (mut m, mut actor) = (Tiring::new(), Actor::default());
    m.start(&mut actor);
    assert_eq!(m.update(&mut actor, ms(10)), Step::Ran);
    m.states_mut().crouch().unwrap().speed = 0;
    assert!(matches!(m.update(&mut actor, ms(10)), Step::Finished(_)));
}

#[test]
fn two_nodes_of_one_type_have_their_own_parameters() {
    assert_eq!(crouching(false).1.speed, 150);
    assert_eq!(crouching(true).1.speed, 220);
}

#[test]
fn a_running_state_is_a_fresh_copy_of_its_template() {
    let (mut c, mut actor) = crouching(false);
    c.states_mut()
        .movement()
        .unwrap()
        .states_mut()
        .crouch_low()
        .unwrap()
        .speed = 1;
    for crouching in [false, true] {
        actor.crouching = crouching;
        c.update(&mut actor, ms(10));
    }
    assert_eq!(actor.speed, 150);
}
