//! Each format that the manual names gives back what was saved, or an error.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use statescript::{Repeat, Replica, Tick, Timer, prelude::*};

use crate::game::{Brain, SCENES, scene};
use crate::replicated::waiting_pair;
use crate::support::{copy, json, through_json};

/// The same value comes out of every format.
pub fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let mut room = [0; 4096];
    let len = serde_json_core::to_slice(value, &mut room).unwrap();
    let loaded: [(&str, T); 6] = [
        ("JSON and postcard", copy(value)),
        (
            "serde-json-core",
            serde_json_core::from_slice(&room[..len]).unwrap().0,
        ),
        (
            "TOML",
            toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
        ),
        (
            "YAML",
            serde_yaml::from_str(&serde_yaml::to_string(value).unwrap()).unwrap(),
        ),
        (
            "MessagePack",
            rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
        ),
        (
            "bincode",
            bincode::deserialize(&bincode::serialize(value).unwrap()).unwrap(),
        ),
    ];
    for (format, loaded) in loaded {
        assert_eq!(loaded, *value, "{format}");
    }
}

#[test]
fn every_scene_survives_every_format() {
    // That one holds a `char`, which serde-json-core cannot write.
    for (name, _) in SCENES.iter().filter(|(name, _)| *name != "stunned") {
        assert_survives(&scene(name));
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize, State)]
pub struct Still;

impl Behavior<()> for Still {}

#[derive(Debug, PartialEq, Serialize, Deserialize, State)]
pub struct Aim(Option<u8>);

impl Behavior<()> for Aim {}

graph! {
    #[derive(Debug, PartialEq)]
    #[graph(serde)]
    pub graph Search(_: &mut ()) -> Option<u8> {
        action look {}
        start -> look;
        complete None;
    }

    #[derive(Debug, PartialEq)]
    #[graph(serde, timed)]
    pub machine Hollow(_: &mut ()) {
        param door: Option<u8> = Some(1);
        var key: Option<u32> = Some(7);
        var answer: Option<Option<u8>> = Some(Some(1));
        var flag: Option<()> = None;
        var marker: PhantomData<u8> = PhantomData;

        state seek(target: Option<u32> = None) {
            enter { (self.key, self.answer, self.flag) = (None, Some(None), Some(())); }
        }
        state still = Still;
        state aim = Aim(None);
        state search = Search::new();
        state waiting = Timer::new(Duration::MAX);
        state ticking = Tick::new(Duration::MAX - Duration::from_secs(1));
        state repeating = Repeat::new(Duration::from_nanos(1 << 63)).times(2);

        start -> seek;
        seek -> still if false;
        still -> aim if false;
        aim -> search if false;
        search._ -> waiting;
        waiting.Done -> ticking;
        ticking -> repeating if false;
        repeating.Done -> halt;
    }
}

pub fn hollow(state: HollowState) -> Hollow {
    let mut hollow = Hollow::new().with_door(None);
    hollow.start(&mut ());
    hollow.switch_to(&mut (), state).unwrap();
    hollow
}

#[test]
fn empty_values_and_long_times_survive_every_format() {
    for state in HollowState::ALL {
        let mut hollow = hollow(state);
        assert_survives(&hollow);
        hollow.update(&mut (), Duration::from_nanos(u64::MAX - 2));
        assert_survives(&hollow);
    }
}

#[test]
fn a_text_format_notes_what_is_empty_and_an_edit_may_fill_it() {
    let mut save = json(&hollow(HollowState::Seek));
    let empties = json!({
        "door#empty": 0, "key#empty": 0, "answer#empty": 1, "flag#empty": 1, "marker#empty": 0,
    });
    assert_eq!(save["vars"], empties);
    save["vars"]["key"] = json!(9);
    assert_eq!(through_json::<Hollow>(&save).vars().key, Some(9));
}

#[test]
fn bitcode_is_refused_by_name() {
    let refusal = bitcode::serialize(&scene("patrolling")).unwrap_err();
    // Bitcode keeps the text of an error only in a debug build.
    let explains = refusal
        .to_string()
        .starts_with("bitcode cannot hold a save");
    assert_eq!(explains, cfg!(debug_assertions), "{refusal}");
    assert!(bitcode::serialize(&Search::new()).is_err());
    let map = bitcode::serialize(&json!({ "format": 2, "status": 2 })).unwrap();
    assert!(bitcode::deserialize::<Brain>(&map).is_err());
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Packet {
    replica: Replica,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    State(Packet),
}

#[test]
fn a_replica_survives_every_format() {
    let replica = waiting_pair().0.replica();
    let packet = Packet { replica };
    assert_survives(&packet);
    let coded = bitcode::serialize(&packet).unwrap();
    assert_eq!(bitcode::deserialize::<Packet>(&coded).unwrap(), packet);

    let tagged = Tagged::State(packet);
    let packed = rmp_serde::to_vec_named(&tagged).unwrap();
    assert_eq!(rmp_serde::from_slice::<Tagged>(&packed).unwrap(), tagged);
}
