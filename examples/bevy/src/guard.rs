//! A guard's brain: a machine that runs in `Update`, for all guards in parallel.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy::{ecs::query::QueryData, prelude::*};
use statescript::prelude::*;

use crate::crossbow::Trigger;

/// In metres a second.
const RUN_SPEED: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.init_state::<Shift>()
        .init_resource::<Fighters>()
        .add_message::<Order>()
        .add_systems(Update, think)
        .add_observer(stop_brain);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shift {
    #[default]
    Day,
    Night,
}

/// A Bevy message, and also the brain's input.
#[derive(Message)]
pub enum Order {
    Defend(Vec3),
    StandDown,
}

/// How many guards are fighting. It is atomic because guards think in parallel.
#[derive(Resource, Default)]
pub struct Fighters(pub AtomicUsize);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    transform: &'static mut Transform,
    trigger: &'static mut Trigger,
}

/// The brain's context, borrowed from a query and from resources for one call.
pub struct Guard<'w, 's> {
    body: BodyItem<'w, 's>,
    shift: &'w State<Shift>,
    fighters: &'w Fighters,
}

#[derive(State)]
#[state(exits = RunExit)]
pub struct RunTo(Vec3);

#[derive(ExitEvents)]
pub enum RunExit {
    Arrived,
}

impl Behavior<Guard<'_, '_>> for RunTo {
    fn on_update(&mut self, me: &mut Guard, node: &mut ThisNode<Self>) {
        let position = &mut me.body.transform.translation;
        *position = position.move_towards(self.0, RUN_SPEED * node.dt().as_secs_f32());
    }

    fn on_check(&mut self, me: &mut Guard, _: &ThisNode<Self>) -> Option<RunExit> {
        (me.body.transform.translation == self.0).then_some(RunExit::Arrived)
    }
}

graph! {
    #[derive(Component)]
    #[require(Transform, Trigger)]
    #[graph(auto_start)]
    pub machine Brain(me: &mut Guard<'_, '_>) {
        input Order;

        state sleep;
        state keep_watch;
        state defend(goal: Vec3) {
            state run = RunTo(defend.goal);
            state fight {
                enter { me.body.trigger.pulled = true; me.fighters.0.fetch_add(1, Relaxed); }
                exit { me.body.trigger.pulled = false; me.fighters.0.fetch_sub(1, Relaxed); }
            }

            start -> run;
            run.Arrived -> fight;
        }

        start -> sleep;
        sleep -> keep_watch if *me.shift == Shift::Night;
        keep_watch -> sleep if *me.shift == Shift::Day;
        _ except sleep -> defend(*goal) on Order::Defend(goal);
        defend -> keep_watch on Order::StandDown;
    }
}

fn think(
    mut guards: Query<(&mut Brain, Body)>,
    mut orders: MessageReader<Order>,
    shift: Res<State<Shift>>,
    fighters: Res<Fighters>,
    time: Res<Time>,
) {
    let orders: Vec<&Order> = orders.read().collect();
    guards.par_iter_mut().for_each(|(mut brain, body)| {
        let mut me = Guard {
            body,
            shift: &shift,
            fighters: &fighters,
        };
        for order in &orders {
            brain.send(&mut me, order);
        }
        brain.update(&mut me, time.delta());
    });
}

/// Dropping a machine runs no hooks, so stop it when it is despawned, removed or replaced.
fn stop_brain(
    discard: On<Discard, Brain>,
    mut guards: Query<(&mut Brain, Body)>,
    shift: Res<State<Shift>>,
    fighters: Res<Fighters>,
) {
    if let Ok((mut brain, body)) = guards.get_mut(discard.entity) {
        brain.stop(&mut Guard {
            body,
            shift: &shift,
            fighters: &fighters,
        });
    }
}
