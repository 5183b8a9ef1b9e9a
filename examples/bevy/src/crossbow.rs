//! A guard's ability: a machine with a graph in it, which runs in `FixedUpdate`.

use bevy::{ecs::system::SystemParam, prelude::*};
use statescript::{Repeat, prelude::*};

pub fn plugin(app: &mut App) {
    app.add_message::<Shot>()
        .add_systems(FixedUpdate, shoot)
        .add_observer(stop_crossbow);
}

/// Set by the brain, and read by the crossbow.
#[derive(Component, Default)]
pub struct Trigger {
    pub pulled: bool,
}

/// An effect that lasts as long as a volley. It is an entity of its own, so it could leak.
#[derive(Component)]
pub struct Glow;

#[derive(Message)]
pub struct Shot;

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    shots: MessageWriter<'w, Shot>,
}

/// The crossbow's context.
pub struct Archer<'a, 'w, 's> {
    trigger: &'a Trigger,
    effects: &'a mut Effects<'w, 's>,
}

graph! {
    pub graph Volley(me: &mut Archer<'_, '_, '_>) {
        state bolts = Repeat::millis(500).times(3);
        state glow(entity: Entity) { exit { me.effects.commands.entity(glow.entity).despawn(); } }

        start -> bolts;
        bolts.subgraph -> glow(me.effects.commands.spawn(Glow).id());
        bolts.Fired -> do { me.effects.shots.write(Shot); };
    }

    #[derive(Component)]
    #[require(Trigger)]
    #[graph(auto_start)]
    pub machine Crossbow(me: &mut Archer<'_, '_, '_>) {
        state loaded;
        state volley = Volley::new();
        state reload;

        start -> loaded;
        loaded -> volley if me.trigger.pulled;
        volley.Done -> reload;
        reload -> loaded after 2s;
    }
}

/// In `FixedUpdate`, Bevy's `Time` gives the fixed step.
fn shoot(mut archers: Query<(&mut Crossbow, &Trigger)>, mut effects: Effects, time: Res<Time>) {
    let effects = &mut effects;
    for (mut crossbow, trigger) in &mut archers {
        crossbow.update(&mut Archer { trigger, effects }, time.delta());
    }
}

/// Stopping the machine stops the volley in it, which puts out the glow.
fn stop_crossbow(
    discard: On<Discard, Crossbow>,
    mut archers: Query<(&mut Crossbow, &Trigger)>,
    mut effects: Effects,
) {
    if let Ok((mut crossbow, trigger)) = archers.get_mut(discard.entity) {
        let effects = &mut effects;
        crossbow.stop(&mut Archer { trigger, effects });
    }
}
