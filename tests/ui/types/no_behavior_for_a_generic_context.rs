use statescript::prelude::*;

trait Radio {}

struct Uart;

impl Radio for Uart {}

#[derive(State)]
struct Chase;

impl Behavior<Uart> for Chase {}

graph! {
    #[graph(replicated)]
    machine Link<R: Radio>(radio: &mut R) {
        input u8;
        state chase = Chase;
        state again = Chase;
        start -> chase;
        chase -> again after 1s;
    }
}

fn main() {
    let mut link = Link::new();
    link.start(&mut Uart);
    link.send(&mut Uart, &1);
}
