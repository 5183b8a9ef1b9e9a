use statescript::prelude::*;

#[derive(State)]
struct Chase;

impl Behavior<()> for Chase {}

struct Target;

struct Handle;

graph! {
    #[graph(serde)]
    graph Hunt(world: &mut ()) {
        var target: Target = Target;
        state chase = Chase;
        state again = Chase;
        state holding(handle: Handle);
        start -> chase, again, holding(Handle);
    }
}

fn main() {
    let save = serde_json::to_string(&Hunt::new()).unwrap();
    serde_json::from_str::<Hunt>(&save).unwrap();
}
