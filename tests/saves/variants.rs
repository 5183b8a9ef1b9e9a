//! An enum that an item stores goes by the name of its variant, even where a format has numbers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statescript::prelude::*;

use crate::support::{bytes, through_json};

/// Declares a version of an enum, and a machine that stores its variant `$angry` in every way.
macro_rules! version {
    ($module:ident, $(#[$attribute:meta])* { $($variants:tt)* }, $angry:ident) => {
        mod $module {
            use super::*;

            #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, State, ExitEvents)]
            $(#[$attribute])*
            pub enum Mood { $($variants)* }

            impl Behavior<()> for Mood {}

            graph! {
                #[derive(Debug, PartialEq)]
                #[graph(serde)]
                pub graph Roll(_: &mut ()) -> Mood {
                    condition is_slow = false;
                    state rolling;
                    start -> is_slow;
                    is_slow.true -> rolling;
                    complete Mood::$angry;
                }

                #[derive(Debug, PartialEq)]
                #[graph(serde)]
                pub machine Npc(_: &mut ()) {
                    var last: Mood = Mood::Calm;
                    #[keep]
                    state mood = Mood::$angry with { enter { self.last = Mood::$angry; } };
                    state sulking(about: Mood);
                    state rolling = Roll::new();
                    start -> mood;
                    mood -> sulking(Mood::$angry) if true;
                    sulking -> rolling if true;
                    rolling._ -> halt;
                }
            }

            /// With the enum as a state, then as a parameter and kept, then as a held exit.
            pub fn stages() -> [Npc; 3] {
                [0, 1, 2].map(|updates| {
                    let mut npc = Npc::new();
                    npc.start(&mut ());
                    for _ in 0..updates {
                        npc.update(&mut (), Default::default());
                    }
                    npc
                })
            }
        }
    };
}

version!(old, #[serde(rename_all = "snake_case")] { Calm, Angry }, Angry);
version!(moved, #[serde(rename_all = "snake_case")] { Angry, Bored, Calm }, Angry);
version!(
    aliased,
    { #[serde(alias = "angry")] Furious, #[serde(alias = "calm")] Calm },
    Furious
);

fn assert_loads_as<T: DeserializeOwned + PartialEq + core::fmt::Debug>(expected: &[T; 3]) {
    let old = old::stages();
    let loaded: [[T; 3]; 4] = [
        through_json(&old),
        postcard::from_bytes(&bytes(&old)).unwrap(),
        bincode::deserialize(&bincode::serialize(&old).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&old).unwrap()).unwrap(),
    ];
    for loaded in &loaded {
        assert_eq!(loaded, expected);
    }
}

#[test]
fn variants_that_serde_renames_may_be_moved() {
    assert_loads_as(&moved::stages());
}

#[test]
fn a_renamed_variant_is_found_by_its_alias() {
    assert_loads_as(&aliased::stages());
}

#[test]
fn a_variant_that_is_gone_is_named() {
    let save = bincode::serialize(&aliased::stages()[0]).unwrap();
    assert_eq!(
        bincode::deserialize::<old::Npc>(&save)
            .unwrap_err()
            .to_string(),
        "unknown variant `Furious`, expected `calm` or `angry`"
    );
}

#[test]
fn version_1_noted_a_states_variant_by_its_name_in_rust() {
    let save = b"\x04\x06format\x01\x06status\x07Running\x04vars\x00\
        \x06states\x01\x04mood\x02\x07variant\x05Angry\x05value\x01";
    let npc: moved::Npc = postcard::from_bytes(save).unwrap();
    assert_eq!(npc.states().mood(), Some(&moved::Mood::Angry));
}
