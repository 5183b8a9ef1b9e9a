//! 10,000 guards defend a gate, in Bevy without a window. Each scene checks its outcome.

mod crossbow;
mod guard;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};

use crossbow::{Crossbow, Glow, Shot};
use guard::{Brain, BrainState, Fighters, Order, Shift};

const GUARDS: usize = 10_000;
const GATE: Vec3 = Vec3::ZERO;
const FRAME: Duration = Duration::from_millis(25);

#[derive(Resource, Default)]
struct ShotsFired(usize);

fn count_shots(mut shots: MessageReader<Shot>, mut fired: ResMut<ShotsFired>) {
    fired.0 += shots.read().count();
}

/// The guards stand in a ring, a second's run from the gate.
fn post_guards(mut commands: Commands) {
    commands.spawn_batch((0..GUARDS).map(|index| {
        let post = GATE + Quat::from_rotation_y(index as f32) * Vec3::X * 5.0;
        let transform = Transform::from_translation(post);
        (Brain::new(), Crossbow::new(), transform)
    }));
}

#[derive(Debug, Default, PartialEq)]
struct Census {
    asleep: usize,
    on_watch: usize,
    running: usize,
    fighting: usize,
    glows: usize,
    shots: usize,
}

impl Census {
    fn take(world: &mut World) -> Self {
        let mut brains = world.query::<&Brain>();
        let mut glows = world.query::<&Glow>();
        let mut guards_in = |state| {
            let all = brains.iter(world);
            all.filter(|brain| brain.is_active(state)).count()
        };
        Self {
            asleep: guards_in(BrainState::Sleep),
            on_watch: guards_in(BrainState::KeepWatch),
            running: guards_in(BrainState::Run),
            fighting: world.resource::<Fighters>().0.load(Relaxed),
            shots: world.resource::<ShotsFired>().0,
            glows: glows.iter(world).count(),
        }
    }
}

/// Plays a scene for `millis` of game time, and counts what it leaves.
fn play(app: &mut App, scene: &str, millis: u128) -> Census {
    for _ in 0..millis / FRAME.as_millis() {
        app.update();
    }
    let census = Census::take(app.world_mut());
    println!("{scene}\n    {census:?}");
    census
}

fn despawn_half(world: &mut World) {
    let mut guards = world.query_filtered::<Entity, With<Brain>>();
    let fallen: Vec<Entity> = guards.iter(world).step_by(2).collect();
    for guard in fallen {
        world.despawn(guard);
    }
}

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin))
        .add_plugins((guard::plugin, crossbow::plugin))
        // Game time does not follow the clock, so that every run is the same.
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<ShotsFired>()
        .add_systems(Startup, post_guards)
        .add_systems(Update, count_shots);
    app.finish();
    app.cleanup();

    app.world_mut().write_message(Order::Defend(GATE));
    let day = play(&mut app, "By day, the guards sleep through an order.", 100);
    assert_eq!(day.asleep, GUARDS);

    let mut shift = app.world_mut().resource_mut::<NextState<Shift>>();
    shift.set(Shift::Night);
    let night = play(&mut app, "Night falls.", 100);
    assert_eq!(night.on_watch, GUARDS);

    app.world_mut().write_message(Order::Defend(GATE));
    let alarm = play(&mut app, "They are ordered to the gate.", 500);
    assert_eq!(alarm.running, GUARDS);

    let fight = play(&mut app, "Each has shot the first of three bolts.", 1250);
    assert_eq!([fight.fighting, fight.glows, fight.shots], [GUARDS; 3]);

    despawn_half(app.world_mut());
    let losses = play(&mut app, "Half are despawned, and clean up.", 25);
    assert_eq!([losses.fighting, losses.glows], [GUARDS / 2; 2]);

    app.world_mut().write_message(Order::StandDown);
    let end = play(&mut app, "The rest end their volleys and stand down.", 1000);
    let expected = Census {
        on_watch: GUARDS / 2,
        shots: GUARDS + 2 * (GUARDS / 2),
        ..default()
    };
    assert_eq!(end, expected);
}
