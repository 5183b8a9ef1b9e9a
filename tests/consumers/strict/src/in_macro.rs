//! `graph!` inside a function, and inside `macro_rules!` with each kind of fragment.

use core::time::Duration;
use statescript::{Timer, prelude::*};

macro_rules! toggle {
    (
        $(#[$meta:meta])* $vis:vis $name:ident($context:ident: $context_type:ty) takes $input:ty,
        $rest:ident = $value:expr, $pattern:pat, $delay:literal, $step:expr, $block:block
    ) => {
        graph! {
            $(#[$meta])*
            $vis machine $name($context: &mut $context_type) {
                param step: u32 = $step;
                input $input;
                state $rest = $value;
                #[cfg(test)]
                state lit { enter $block update(dt) { *$context += self.step * dt.subsec_millis(); } }
                start -> $rest;
                $rest -> lit on $pattern if $step * 2 == 4;
                $rest.Done -> halt;
                lit -> $rest after $delay;
            }
        }
    };
}

toggle! {
    /// Lights up on a small number.
    #[derive(Debug)]
    #[graph(timed)]
    pub Light(total: u32) takes Option<u8>,
    dark = Timer::secs(1), Some(1 | 2) | None, 5ms, 1 + 1, { *total += 100; }
}

#[test]
fn fragments_keep_their_meaning() {
    let (mut light, mut total) = (Light::new(), 0);
    light.start(&mut total);
    light.send(&mut total, &Some(2));
    assert_eq!(light.state(), Some(LightState::Lit));
    light.update(&mut total, Duration::from_millis(5));
    assert_eq!((light.state(), total), (Some(LightState::Dark), 110));
}

macro_rules! around {
    ($($statement:tt)*) => {
        graph! { graph Wrapped(total: &mut u32) { var runs: u32 = 2; $($statement)* } }
    };
}

macro_rules! with_header {
    ($($header:tt)*) => {
        graph! { $($header)* { var runs: u32 = 0; start -> do { self.runs += 3; }; } }
    };
}

#[test]
fn self_is_the_vars_whoever_wrote_it() {
    around! {
        action double { self.runs *= 2; }
        start -> double;
    }
    with_header!(graph Headed(total: &mut u32));

    let (mut wrapped, mut headed) = (Wrapped::new(), Headed::new());
    wrapped.start(&mut 0);
    headed.start(&mut 0);
    assert_eq!((wrapped.vars().runs, headed.vars().runs), (4, 3));
}

#[test]
fn a_graph_in_a_function_sees_the_functions_items() {
    const BONUS: u32 = 7;

    #[derive(State)]
    struct Local;

    impl Behavior<u32> for Local {
        fn on_enter(&mut self, total: &mut u32, _: &mut ThisNode<Self>) {
            *total += 1;
        }
    }

    graph! {
        graph Inside(total: &mut u32) {
            state local = Local;
            start -> local do { *total += BONUS; };
        }
    }

    let mut total = 0;
    Inside::new().start(&mut total);
    assert_eq!(total, 8);
}
