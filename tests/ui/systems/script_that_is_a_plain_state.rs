use statescript::{Done, Script, Timer};

fn main() {
    let _: &dyn Script<u32, Exit = Done> = &Timer::millis(5);
}
