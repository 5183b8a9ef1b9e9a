use statescript::prelude::*;

#[derive(State)]
struct Chase;

impl Behavior<u32> for Chase {
    fn on_update(&mut self, _: &mut u32, node: &mut ThisNode<Self>) {
        node.time_in_state();
    }
}

fn main() {}
