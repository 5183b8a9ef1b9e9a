use statescript::prelude::*;

#[derive(State, Debug)]
struct Chase;

impl Behavior<u32> for Chase {}

graph! {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    machine Brain(mana: &mut u32) {
        #[keep]
        state chase = Chase;
        start -> chase;
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    graph Hunt(mana: &mut u32) {
        state chase = Chase;
        start -> chase;
    }
}

fn main() {
    assert_eq!(Brain::new().clone(), Brain::new());
}
