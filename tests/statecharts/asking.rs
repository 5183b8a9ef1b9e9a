//! Questions about what is active.

use crate::support::ms;
use statescript::prelude::*;

const ACTION: Tag = Tag::new("action");

graph! {
    #[derive(Debug)]
    #[graph(timed)]
    machine Knight(_: &mut ()) {
        #[parallel]
        state alive(health: u8 = 3) {
            #[tag("mood.grim")]
            state mood;
            #[bans(ACTION)]
            state legs { state stand; state kneel; start -> stand; stand -> kneel after 30ms; }
            state arms { state hang; start -> hang; }
        }
        start -> alive;
    }
}

use KnightState::*;

fn kneeling() -> Knight {
    let mut knight = Knight::new();
    knight.start(&mut ());
    knight.advance(&mut (), ms(50));
    knight
}

#[test]
fn every_level_is_active_in_declaration_order() {
    let knight = kneeling();
    let active = [Alive, Mood, Legs, Kneel, Arms, Hang];
    assert!(knight.active().eq(active));
    for state in KnightState::ALL {
        assert_eq!(knight.is_active(state), active.contains(&state));
    }
    assert!(knight.has_tag("mood") && knight.has_tag("hang") && knight.is_banned("action.jump"));
}

#[test]
fn the_state_is_that_of_the_top_level_and_the_leaf_the_first_of_the_deepest() {
    let knight = kneeling();
    assert_eq!(
        (knight.state(), knight.time_in_state()),
        (Some(Alive), ms(50))
    );
    assert_eq!((knight.leaf(), knight.leaf_time()), (Some(Kneel), ms(20)));
    assert_eq!(knight.tag().unwrap(), "alive");
    assert_eq!(knight.leaf_tag().unwrap(), "kneel");
}

#[test]
fn nothing_is_active_once_it_has_stopped() {
    let mut knight = kneeling();
    knight.stop(&mut ());
    assert_eq!(
        (knight.state(), knight.leaf(), knight.active().count()),
        (None, None, 0)
    );
    assert!(knight.states().alive().is_none() && !knight.is_banned("action"));
}

#[test]
fn debug_shows_every_level() {
    assert_eq!(
        format!("{:?}", kneeling()),
        "Knight { status: Running, state: Some(Alive), active: [Alive, Mood, Legs, Kneel, Arms, Hang], \
         time_in_state: 50ms, alive: alive { health: 3 } }"
    );
}
