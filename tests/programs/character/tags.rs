//! Tags, bans and times, at each level.

use super::*;

#[test]
fn the_current_tag_is_the_subtrees_and_the_leaf_tag_is_the_innermost() {
    let (mut c, mut actor) = crouching(false);
    assert_eq!(c.tag(), Some(Tag::new("life.movement")));
    assert_eq!(c.leaf_tag(), Some(Tag::new("move.crouch.low")));
    actor.dead = true;
    c.update(&mut actor, ms(10));
    assert_eq!([c.tag(), c.leaf_tag()], [Some(Tag::new("life.death")); 2]);
}

#[test]
fn tags_match_by_whole_segments() {
    let (c, _) = crouching(false);
    for tag in [
        "life",
        "life.movement",
        "move",
        "move.crouch",
        "move.crouch.low",
    ] {
        assert!(c.has_tag(tag), "{tag}");
    }
    for tag in [
        "mov",
        "crouch",
        "move.walk",
        "move.crouch.lower",
        "move.crouch.low.x",
    ] {
        assert!(!c.has_tag(tag), "{tag}");
    }
}

#[test]
fn banned_flags_come_from_the_type_and_the_node_at_any_level() {
    assert!(!spawn().0.is_banned(JUMP));

    let (low, _) = crouching(false);
    assert!(low.banned().eq([JUMP]));

    let (combat, _) = crouching(true);
    assert!(combat.is_banned(JUMP) && combat.is_banned(SPRINT));
    assert!(!combat.is_banned(AIM) && !combat.is_banned(ACTION));
    assert_eq!(combat.banned().count(), 2);
}

#[test]
fn a_ban_covers_the_tags_below_it() {
    let (c, _) = after_a_frame(Actor {
        dead: true,
        ..Actor::default()
    });
    assert!(c.is_banned(JUMP) && c.is_banned("action.jump.double"));
    assert!(!c.is_banned("actions"));
    assert!(c.is_banned_exact(ACTION) && !c.is_banned_exact(JUMP));
}

#[test]
fn each_level_keeps_its_own_time_in_state() {
    let (mut c, mut actor) = crouching(false);
    assert_eq!((c.time_in_state(), c.leaf_time()), (ms(10), ms(0)));
    c.update(&mut actor, ms(25));
    assert_eq!((c.time_in_state(), c.leaf_time()), (ms(35), ms(25)));
    assert_eq!(actor.log.take(), ["crouched for 25ms"]);
    actor.dead = true;
    c.update(&mut actor, ms(10));
    assert_eq!((c.time_in_state(), c.leaf_time()), (ms(0), ms(0)));
}
