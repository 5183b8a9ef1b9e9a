//! Contexts, inputs and parameters whose types are unusual in a signature.

use statescript::{Timer, prelude::*};

struct Command<F: ?Sized>(Box<F>);

graph! {
    graph Logging(lines: &mut Vec<String>) {
        state owner = Timer::secs(1);
        state glow(level: u8) { enter { lines.push(glow.level.to_string()); } }
        start -> owner;
        owner.subgraph -> glow(7);
    }

    graph Calling(emit: &mut dyn FnMut(u8)) {
        action run(make: fn() -> u8) { emit(make()); }
        start -> run(|| 3);
    }

    machine Picking(total: &mut u8) {
        input fn(&[u8]) -> Option<&u8>;
        state idle;
        start -> idle;
        idle on pick do { *total += pick(&[4, 5]).copied().unwrap_or_default(); };
    }

    machine Obeying(total: &mut u8) {
        input Command<dyn Fn(&u8) -> &u8>;
        state idle;
        start -> idle;
        idle on Command(read) do { *total += *read(&6); };
    }
}

#[test]
fn a_growable_context_is_not_taken_for_a_slice() {
    let mut lines = Vec::new();
    Logging::new().start(&mut lines);
    assert_eq!(lines, ["7"]);
}

#[test]
fn a_context_or_parameter_that_is_only_called_is_in_scope() {
    let mut heard = 0;
    Calling::new().start(&mut |value| heard = value);
    assert_eq!(heard, 3);
}

#[test]
fn a_function_as_input_keeps_its_own_lifetimes() {
    let (mut picking, mut obeying, mut total) = (Picking::new(), Obeying::new(), 0);
    let pick: fn(&[u8]) -> Option<&u8> = <[u8]>::first;
    picking.start(&mut total);
    picking.send(&mut total, &pick);
    obeying.start(&mut total);
    obeying.send(&mut total, &Command(Box::new(|value| value)));
    assert_eq!(total, 10);
}
