//! The hero as one machine with regions.

use statescript::prelude::*;

use super::{Context, Event, KNOCKDOWN};

graph! {
    pub machine Impl(ctx: &mut Context) {
        input Event;

        #[parallel]
        state alive {
            state legs {
                state stand { update { ctx.rest(); } }
                state run { update { ctx.stride(); } }
                state leap { enter { ctx.leap(); } exit { ctx.land(); } }

                start -> stand;
                stand -> run in !aim & !exhausted if ctx.wants_to_move();
                run -> stand in exhausted;
                run -> stand if !ctx.wants_to_move();
                stand | run -> leap on Event::Jump in !exhausted;
                leap -> stand after 600ms;
            }
            state arms {
                state lowered;
                state aim { update { ctx.steady(); } }
                state fire { enter { ctx.shoot(); } }
                state reload { exit { ctx.chamber(); } }

                start -> lowered;
                lowered -> aim in !leap if ctx.sees_target();
                aim -> lowered in leap;
                aim -> fire after 300ms in stand;
                fire -> reload after 100ms;
                reload -> lowered after 800ms;
            }
            state lungs {
                state fresh;
                state winded { update { ctx.pant(); } }
                state exhausted { enter { ctx.gasp(); } update { ctx.pant(); } }

                start -> fresh;
                fresh -> winded in run if ctx.is_tired();
                winded -> exhausted if ctx.is_spent();
                winded -> fresh in !run if !ctx.is_tired();
                exhausted -> winded in stand if ctx.has_recovered();
            }
        }
        state down { enter { ctx.fall(); } }

        start -> alive;
        alive -> down on Event::Hit { force } if *force > KNOCKDOWN;
        down -> alive after 1s;
    }
}

crate::driver::drive!(machine, send);
