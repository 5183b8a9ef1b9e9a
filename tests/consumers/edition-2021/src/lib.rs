//! Generated code carries users' spans, and so is in part read by their edition's rules.

#![deny(warnings)]

#[path = "../../strict/src/every_form.rs"]
pub mod every_form;
#[path = "../../strict/src/nodes.rs"]
pub mod nodes;
#[path = "../../strict/src/statechart.rs"]
pub mod statechart;

#[test]
fn a_keyword_of_a_later_edition_is_a_name() {
    statescript::graph! {
        machine Plant(gen: &mut u32) {
            state seed { enter { *gen += 1; } }
            start -> seed;
        }
    }

    let mut generation = 0;
    Plant::new().start(&mut generation);
    assert_eq!(generation, 1);
}
