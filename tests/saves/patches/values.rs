//! Patches to the types of states, parameters and vars.

use serde::{Deserialize, Serialize};
use statescript::prelude::*;

use crate::support::{World, bytes, items, json, ms, played, refusal, reload, through_json};

/// Declares a state type that opens its right hand, and a graph with a state behind each of its ports.
macro_rules! dancers {
    ($module:ident, [$($hand:ident),*], [$($option:ident)?], $variants:tt) => {
        mod $module {
            use super::*;

            #[derive(Ports)]
            #[expect(dead_code, reason = "the other ports only take up indices")]
            pub enum Hand { $($hand),* }

            #[derive(Debug, PartialEq, Serialize, Deserialize, State)]
            #[state(subgraphs = Hand, $($option)?)]
            pub enum Pose $variants

            impl Behavior<World> for Pose {
                fn on_enter(&mut self, _: &mut World, node: &mut ThisNode<Self>) {
                    node.open(Hand::Right);
                }

                fn on_update(&mut self, w: &mut World, node: &mut ThisNode<Self>) {
                    if w.angry {
                        node.close(Hand::Right);
                        *self = Self::Low;
                    }
                }
            }

            graph! {
                #[derive(Debug, PartialEq)]
                #[graph(serde)]
                pub graph Dance(w: &mut World) {
                    state pose = Pose::High(3);
                    state sword { exit { w.note("-sword"); } }
                    state wings { exit { w.note("-wings"); } }
                    start -> pose;
                    pose.Right -> sword;
                    pose.High -> wings;
                }
            }
        }
    };
}

dancers!(old, [Left, Right], [], { Low, High(u8) });
dancers!(new, [Right, Third, Left], [timed], { High(u8), Middle, Low });

#[test]
fn a_states_ports_and_variants_may_be_reordered_and_it_may_become_timed() {
    let mut dance: new::Dance = reload(&played!(old::Dance::new(), 100));
    assert_eq!(dance, played!(new::Dance::new(), 0));
    assert_eq!(reload::<old::Dance>(&dance), played!(old::Dance::new(), 0));
    let mut w = World::default();
    dance.update(&mut w, ms(1));
    w.angry = true;
    w.note("angry");
    dance.update(&mut w, ms(1));
    assert_eq!(w.take(), "angry -sword -wings");
}

items! {
    machine Aim(w) {
        state aiming(x: i8, y: i8);
        start -> aiming(1, 2);
    }

    machine Swapped(w) {
        state aiming(y: i8, x: i8);
        start -> aiming(2, 1);
    }

    machine Deeper(w) {
        state aiming(x: i8, y: i8, z: i8);
        start -> aiming(1, 2, 3);
    }
}

#[test]
fn the_parameters_of_an_inline_state_go_by_name() {
    let old = played!(Aim::new(), 0);
    assert_eq!(reload::<Swapped>(&old), played!(Swapped::new(), 0));
    assert_eq!(through_json::<Aim>(&played!(Deeper::new(), 0)), old);
    assert_eq!(refusal::<Deeper>(json(&old)), "missing field `z`");
}

items! {
    machine Unsigned(w) { var gold: u32 = 101; state on; start -> on; }
    machine Signed(w) { var gold: i32 = 0; state on; start -> on; }
    machine Worded(w) { var gold: bool = false; state on; start -> on; }
    machine Required(w) { param gold: u32; state on; start -> on; }
    machine Poor(w) { state on; start -> on; }
}

#[test]
fn a_changed_type_is_converted_or_refused_only_by_a_self_describing_format() {
    let old = Unsigned::new();
    assert_eq!(through_json::<Signed>(&old).vars().gold, 101);
    assert_eq!(
        refusal::<Worded>(json(&old)),
        "invalid type: integer `101`, expected a boolean"
    );
    let misread: Signed = postcard::from_bytes(&bytes(&old)).unwrap();
    assert_eq!(misread.vars().gold, -51);
}

#[test]
fn a_save_must_have_each_required_param() {
    assert_eq!(reload::<Required>(&Unsigned::new()), Required::new(101));
    assert_eq!(
        refusal::<Required>(json(&Poor::new())),
        "missing field `gold`"
    );
}
