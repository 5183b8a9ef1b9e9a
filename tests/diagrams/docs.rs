//! Doc comments in each form that Rust has.

use statescript::prelude::*;

macro_rules! healer {
    ($name:ident, $amount:literal, $(#[$docs:meta])*) => {
        graph! {
            /// A healer.
            #[doc = concat!("Heals ", stringify!($amount), " points.")]
            #[doc(alias = "cure")]
            machine $name(_: &mut ()) {
                #[doc = concat!("Waits ", "a while.")]
                state wait;
                $(#[$docs])*
                state rest;
                #[doc = stringify!($name)]
                start -> wait;
                wait -> rest after 1s;
            }
        }
    };
}

healer!(Mend, 5, #[doc = " Rests."]);

graph! {
    /**
        Indented.

        Still prose, and then:

            code();
    */
    machine Blocky(_: &mut ()) {
        /**
         * Starred.
         *
         * - A list.
         */
        state starred;
        /** On the first line,
            and on the second. */
        state hanging;
        start -> starred;
        starred -> hanging after 1s;
    }
}

#[test]
fn text_that_a_macro_builds_is_worked_out() {
    let nodes: Vec<_> = Mend::INFO.nodes().map(|node| node.docs()).collect();
    let rules: Vec<_> = Mend::INFO.rules().map(|rule| rule.docs()).collect();
    assert_eq!(Mend::INFO.docs(), "A healer.\nHeals 5 points.");
    assert_eq!(nodes, ["Waits a while.", "Rests."]);
    assert_eq!(rules, ["Mend", ""]);
}

#[test]
fn a_block_comment_loses_its_margin_and_its_stars() {
    let nodes: Vec<_> = Blocky::INFO.nodes().map(|node| node.docs()).collect();
    assert_eq!(
        Blocky::INFO.docs(),
        "Indented.\n\nStill prose, and then:\n\n    code();"
    );
    assert_eq!(nodes[0], "Starred.\n\n- A list.");
    assert_eq!(nodes[1], "On the first line,\nand on the second.");
}
