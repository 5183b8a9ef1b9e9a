use statescript::prelude::*;

graph! {
    machine Guard(level: &mut u32) {
        state calm {
            state patrol;
            state rest;
            patrol -> rest after 2s;
        }
        start -> calm;
    }
}

fn main() {
    let mut guard = Guard::new();
    guard.start(&mut 0);
    assert!(guard.leaf().is_some_and(|leaf| leaf.is_within(GuardState::Calm)));
    assert_eq!(GuardState::Rest.parent(), Some(GuardState::Calm));
}
