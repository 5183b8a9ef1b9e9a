//! An enemy with three regions: its senses, legs and weapon each have a state of their own, and
//! ask after each other with `in`. One rule stuns them all, and history puts them back.

use std::time::Duration;

use statescript::{Timer, prelude::*};

const FRAME: Duration = Duration::from_millis(100);
/// In metres.
const RANGE: f32 = 5.0;
/// In metres a second.
const SPEED: f32 = 4.0;

struct Body {
    sees_player: bool,
    distance: f32,
    shots: u32,
}

struct Stun;

graph! {
    #[graph(auto_start)]
    machine Enemy(me: &mut Body) {
        input Stun;

        #[parallel]
        state awake {
            state senses {
                state calm;
                state alert;

                start -> calm;
                calm -> alert if me.sees_player;
                alert -> calm after 1s while !me.sees_player;
            }
            state legs {
                state patrol;
                state chase { update(dt) { me.distance -= SPEED * dt.as_secs_f32(); } }
                state hold;

                start -> patrol;
                _ -> patrol in calm;
                patrol -> chase in alert;
                chase -> hold if me.distance <= RANGE;
                hold -> chase if me.distance > RANGE;
            }
            state weapon {
                state lowered;
                state aim;
                state reload = Timer::millis(800);

                start -> lowered;
                lowered -> aim in hold & alert;
                aim -> lowered in !hold;
                aim -> reload after 300ms do { me.shots += 1; };
                reload.Done -> lowered;
            }
        }
        state stunned;

        start -> awake;
        awake -> stunned on Stun;
        stunned -> awake.resume after 500ms;
    }
}

/// Plays five seconds, and gives a line for each frame in which something changed.
fn encounter() -> Vec<String> {
    let mut enemy = Enemy::new();
    let mut me = Body {
        sees_player: false,
        distance: 8.0,
        shots: 0,
    };
    let (mut timeline, mut before) = (Vec::new(), String::new());

    for now in (100..=5000).step_by(100) {
        me.sees_player = (500..3000).contains(&now);
        enemy.advance(&mut me, FRAME);
        if now == 1800 {
            enemy.send(&mut me, &Stun);
        }

        let is_leaf = |state| enemy.active().all(|other| other.parent() != Some(state));
        let leaves = enemy.active().filter(|&state| is_leaf(state));
        let names: Vec<_> = leaves.map(EnemyState::name).collect();
        let scene = format!("{}, {} fired", names.join(" "), me.shots);
        if scene != before {
            timeline.push(format!("{now:>4} ms  {scene}"));
            before = scene;
        }
    }
    timeline
}

fn main() {
    println!("{}", encounter().join("\n"));
}

#[test]
fn it_closes_in_fires_shakes_off_a_stun_and_gives_up() {
    let expected = [
        " 100 ms  calm patrol lowered, 0 fired",
        " 500 ms  alert chase lowered, 0 fired",
        "1300 ms  alert hold aim, 0 fired",
        "1600 ms  alert hold reload, 1 fired",
        "1800 ms  stunned, 1 fired",
        // The reload starts over, since it has no `#[keep]`.
        "2300 ms  alert hold reload, 1 fired",
        "3100 ms  alert hold aim, 1 fired",
        "3400 ms  alert hold reload, 2 fired",
        "4000 ms  calm patrol reload, 2 fired",
        "4200 ms  calm patrol lowered, 2 fired",
    ];
    assert_eq!(encounter(), expected);
}
