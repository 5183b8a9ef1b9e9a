//! A platformer controller: nested machines, coyote time, and a crouch that bans jumping.

use std::time::Duration;

use statescript::prelude::*;

const FRAME: Duration = Duration::from_millis(20);
const JUMP: Tag = Tag::new("action.jump");

const RUN_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 6.0;
const GRAVITY: f32 = 20.0;
/// The level is flat, but for this pit.
const PIT: std::ops::Range<f32> = 2.0..4.0;

#[derive(Default)]
struct Body {
    x: f32,
    y: f32,
    rise: f32,
    stick: Stick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stick {
    #[default]
    Centre,
    Right,
    Down,
}

struct JumpPressed;

impl Body {
    fn on_floor(&self) -> bool {
        self.y <= 0.0 && self.rise <= 0.0 && !PIT.contains(&self.x)
    }

    fn fly(&mut self, dt: Duration) {
        self.rise -= GRAVITY * dt.as_secs_f32();
        self.y += self.rise * dt.as_secs_f32();
    }
}

graph! {
    machine Grounded(body: &mut Body) {
        state idle;
        state run;
        #[bans(JUMP)]
        state crouch;

        start -> run if body.stick == Stick::Right;
        start -> idle;
        _ -> crouch if body.stick == Stick::Down;
        _ -> run if body.stick == Stick::Right;
        _ -> idle if body.stick == Stick::Centre;
    }

    machine Airborne(body: &mut Body) {
        param jumped: bool = false;
        input JumpPressed;

        state rise { enter { body.rise = JUMP_SPEED; } }
        /// Just off a ledge, a jump still counts.
        state coyote;
        state fall;

        start -> rise if self.jumped;
        start -> coyote;
        coyote -> rise on JumpPressed;
        coyote -> fall after 100ms;
        rise -> fall if body.rise <= 0.0;
    }

    machine Player(body: &mut Body) {
        input JumpPressed;

        update(dt) {
            if body.stick == Stick::Right {
                body.x += RUN_SPEED * dt.as_secs_f32();
            }
        }

        state grounded = Grounded::new() with { enter { (body.y, body.rise) = (0.0, 0.0); } };
        state airborne(jumped: bool) = Airborne::new().with_jumped(jumped) with {
            update(dt) { body.fly(dt); }
        };

        start -> grounded;
        grounded -> airborne(true) on JumpPressed if !grounded.is_banned(JUMP);
        grounded -> airborne(false) if !body.on_floor();
        airborne -> grounded if body.on_floor();
    }
}

/// The recorded controller: where the stick is in a frame, and whether jump is pressed.
fn controller(frame: u32) -> (Stick, bool) {
    let stick = match frame {
        5..15 => Stick::Down,
        20..85 => Stick::Right,
        _ => Stick::Centre,
    };
    (stick, matches!(frame, 10 | 47 | 60))
}

fn main() {
    let mut body = Body::default();
    let mut player = Player::new();
    player.start(&mut body);

    let mut shown = None;
    for frame in 0..100 {
        let (stick, jump_pressed) = controller(frame);
        body.stick = stick;
        if jump_pressed {
            match player.send(&mut body, &JumpPressed) {
                Step::Unhandled => println!("frame {frame:>2}  jump is refused"),
                _ => println!("frame {frame:>2}  jump"),
            }
        }
        player.update(&mut body, FRAME);

        if let (Some(outer), Some(inner)) = (player.tag(), player.leaf_tag())
            && shown.replace(inner) != Some(inner)
        {
            let Body { x, y, .. } = body;
            println!("frame {frame:>2}  x {x:.2}, y {y:>5.2}  {outer} > {inner}");
        }
    }
    assert!(body.x >= PIT.end, "the player clears the pit");
}
