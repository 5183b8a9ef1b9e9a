//! A save cannot make two states of a graph use the same storage.

use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use statescript::{Done, prelude::*};

use crate::support::{World, ms};

/// Finishes after some updates. It notes its own name, so a value in the wrong place would show.
#[derive(Debug, PartialEq, Serialize, Deserialize, State)]
#[state(exits = Done)]
struct Part(char, u8);

impl Behavior<World> for Part {
    fn on_enter(&mut self, w: &mut World, _: &mut ThisNode<Self>) {
        w.note(&format!("+{}", self.0));
    }

    fn on_update(&mut self, _: &mut World, _: &mut ThisNode<Self>) {
        self.1 -= 1;
    }

    fn on_check(&mut self, _: &mut World, _: &ThisNode<Self>) -> Option<Done> {
        (self.1 == 0).then_some(Done::Done)
    }

    fn on_exit(&mut self, w: &mut World, _: Reason) {
        w.note(&format!("-{}", self.0));
    }
}

graph! {
    /// Shares places in every way that a graph can.
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    graph Crowded(w: &mut World) {
        state a = Part('a', 2);
        state b = Part('b', 1);
        state c = Part('c', 2);
        state d = Part('d', 5);
        state e = Part('e', 1);
        state f = Part('f', 2);
        state g = Part('g', 3);
        state h = Part('h', 2);
        state i = Part('i', 2);
        state j = Part('j', 2);
        condition cross = w.angry;
        watch mood = w.angry;

        start -> a;
        a.subgraph -> b;
        b.Done -> c, a.abort;
        a.on_abort -> i;
        i.Done -> j;
        a.on_deactivate -> h;
        a.Done -> cross;
        cross.true -> d;
        cross.false -> mood;
        mood.true -> e;
        e.Done -> f;
        mood.false -> g;
    }
}

#[test]
fn no_set_of_active_states_makes_two_share_a_place() {
    let (mut dice, mut loaded) = (fastrand::Rng::with_seed(3), 0);
    let moods = [None, Some(true), Some(false)];
    for (set, mood) in (1..1 << 10).flat_map(|set| moods.map(|mood| (set, mood))) {
        let chosen = ('a'..='j')
            .enumerate()
            .filter(|(bit, _)| set >> bit & 1 == 1);
        let mut states: Map<_, _> = chosen
            .map(|(_, name)| (name.into(), json!({ "value": Part(name, dice.u8(1..5)) })))
            .collect();
        states.extend(mood.map(|side| {
            (
                "mood".into(),
                json!({ "value": side, "open": [side.to_string()] }),
            )
        }));
        let save = json!({ "format": 1, "status": "Running", "vars": {}, "states": states });
        let Ok(mut graph) = serde_json::from_value::<Crowded>(save) else {
            continue;
        };
        loaded += 1;
        let mut w = World::default();
        for _ in 0..8 {
            w.angry = dice.bool();
            graph.update(&mut w, ms(1));
        }
        graph.stop(&mut w);
        for name in ('a'..='j').map(String::from) {
            let was_active = states.contains_key(&name);
            assert_eq!(
                w.balance(&name),
                -isize::from(was_active),
                "{name} in {states:?}"
            );
        }
    }
    assert!(loaded > 20, "only {loaded} loaded");
}
