//! The guards as one machine with blocks.

use statescript::prelude::*;

use super::Context;

graph! {
    pub machine Impl(ctx: &mut Context) {
        state patrol {
            enter { ctx.enter_patrol(); }
            update { ctx.look_around(); }
            exit { ctx.exit_patrol(); }

            state walk { enter { ctx.pick_waypoint(); } update { ctx.walk(); } exit { ctx.halt(); } }
            state wait { enter { ctx.enter_wait(); } update { ctx.idle(); } }

            start -> walk;
            walk -> wait if ctx.has_arrived();
            wait -> walk after 1500ms;
        }
        state combat {
            enter { ctx.draw_weapon(); }
            update { ctx.face_target(); }
            exit { ctx.sheathe_weapon(); }

            state chase { enter { ctx.enter_chase(); } update { ctx.chase(); } }
            state wind_up { enter { ctx.raise_weapon(); } update { ctx.aim(); } }
            state strike { enter { ctx.strike(); } exit { ctx.lower_weapon(); } }
            state recover { update { ctx.breathe(); } }

            start -> chase;
            chase -> wind_up if ctx.is_near();
            wind_up -> strike after 300ms;
            strike -> recover after 100ms;
            recover -> chase after 500ms;
        }
        state flee { enter { ctx.enter_flee(); } update { ctx.run_away(); } exit { ctx.heal(); } }

        start -> patrol;
        _ except flee -> flee if ctx.is_hurt();
        patrol -> combat if ctx.is_close();
        combat -> patrol if ctx.is_far();
        flee -> patrol after 2s;
    }
}

crate::driver::drive!(machine);
