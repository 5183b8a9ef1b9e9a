//! The ability in statescript.

use statescript::{Tick, Timer, prelude::*};

use super::Context;

graph! {
    pub graph Impl(ctx: &mut Context) {
        state wind_up = Timer::secs(1.0);
        state active = Timer::secs(3.0);
        state strong_tick = Tick::millis(250);
        state weak_tick = Tick::millis(500);
        state aura = Timer::secs(10.0);
        state recovery = Timer::secs(2.0);
        condition is_healthy = ctx.is_healthy();
        action apply_buff { ctx.apply_buff(); }
        action remove_buff { ctx.remove_buff(); }
        action strong { ctx.strong(); }
        action weak { ctx.weak(); }
        action drop_aura { ctx.drop_aura(); }

        start -> wind_up;
        wind_up.Done -> active;
        active.subgraph -> apply_buff, is_healthy, aura;
        is_healthy.true -> strong_tick;
        is_healthy.false -> weak_tick;
        strong_tick.Fired -> strong;
        weak_tick.Fired -> weak;
        aura.on_deactivate -> drop_aura;
        active.on_deactivate -> remove_buff;
        active.Done -> recovery;
    }
}

crate::driver::drive!(graph);
