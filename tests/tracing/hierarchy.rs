//! Blocks and regions in a trace.

use crate::events;
use statescript::trace::Event;
use statescript::{NodePath, Recorder, Timer, graph};
use std::iter;
use std::time::Duration;

graph! {
    graph Volley(_: &mut ()) {
        state wind_up = Timer::secs(9);
        start -> wind_up;
    }

    machine Guard(_: &mut ()) {
        state opening = Volley::new();
        #[parallel]
        state combat {
            state legs {
                state chase;
                start -> chase;
            }
            state arms {
                state aim;
                state volley = Volley::new();
                start -> aim;
                volley.Done -> aim;
            }
        }

        start -> opening;
        opening.Done -> volley;
    }
}

#[test]
fn a_block_is_entered_and_left_like_a_nested_machine() {
    let (mut guard, mut recorder) = (Guard::new(), Recorder::<32>::new());
    guard.start(&mut ());
    guard
        .traced(&mut recorder)
        .update(&mut (), Duration::from_secs(9));
    let entering = [
        "transition opening -> volley (rule 5 Done)",
        "enter combat",
        "enter combat.legs",
        "transition start -> chase (rule 1)",
        "enter combat.legs.chase",
        "enter combat.arms",
        "enter combat.arms.volley",
        "wire in combat.arms.volley: start -> wind_up",
        "enter combat.arms.volley.wind_up",
    ];
    assert_eq!(events(&mut recorder)[2..], entering);

    guard.traced(&mut recorder).stop(&mut ());
    let leaving = [
        "exit combat.legs.chase (Disabled)",
        "exit combat.legs (Disabled)",
        "exit combat.arms.volley.wind_up (Disabled)",
        "exit combat.arms.volley (Disabled)",
        "exit combat.arms (Disabled)",
        "exit combat (Disabled)",
        "transition combat -> halt (stop)",
    ];
    assert_eq!(events(&mut recorder), leaving);
}

#[test]
fn a_path_leads_out_through_items_and_blocks() {
    let (mut guard, mut recorder) = (Guard::new(), Recorder::<32>::new());
    guard.start(&mut ());
    guard
        .traced(&mut recorder)
        .update(&mut (), Duration::from_secs(9));
    let Event::Enter(innermost) = recorder.records().last().unwrap().event else {
        panic!("{recorder}");
    };
    let outwards = iter::successors(Some(innermost), |path| path.parent());
    let names: Vec<_> = outwards.map(|path: NodePath| path.node().name()).collect();
    assert_eq!(names, ["wind_up", "volley", "arms", "combat"]);
}
