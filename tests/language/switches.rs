//! A switch and a stop run the hooks of the right state, on both sides of the most states for which
//! the runtime makes them.

use crate::support::Log;
use statescript::prelude::*;

macro_rules! tests {
    ($module:ident: $($state:ident)*) => {
        mod $module {
            use super::*;

            graph! {
                machine Dial(log: &mut Log) {
                    state off;
                    $(state $state {
                        enter { log.note(concat!("+", stringify!($state))); }
                        exit(reason) { log.note(format_args!("-{}:{reason:?}", stringify!($state))); }
                    })*
                    start -> off;
                    $(off -> $state if false;)*
                }
            }

            #[test]
            fn each_state_is_switched_to_and_from_and_stopped_while_paused() {
                let (mut dial, log) = (Dial::new(), &mut Log::default());
                for state in &DialState::ALL[1..] {
                    dial.restart(log);
                    for target in [*state, DialState::Off, *state] {
                        dial.switch_to(log, target).unwrap();
                        assert_eq!(dial.state(), Some(target));
                    }
                    dial.pause();
                    dial.stop(log);
                    let expected = format!("+{state} -{state}:Interrupted +{state} -{state}:Disabled");
                    assert_eq!((log.take(), dial.status()), (expected, Status::Halted));
                }
            }
        }
    };
}

tests!(with_32_states: a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd ee);
tests!(with_33_states: a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd ee ff);
