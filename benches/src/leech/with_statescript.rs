//! The leech in statescript.

use statescript::{Tick, Timer, prelude::*};

use crate::channel::{Context, Event};

graph! {
    pub graph Impl(ctx: &mut Context) {
        input Event;

        state channel = Timer::secs(4);
        state siphon { enter { ctx.open_siphon(); } update { ctx.siphon(); } exit { ctx.close_siphon(); } }
        watch in_range = ctx.is_in_range();
        state damage = Tick::millis(250);
        action deal { ctx.deal(); }
        state grace = Timer::millis(600);
        listen hit = Event::Hit { force } if ctx.breaks_focus(*force);
        state recovery = Timer::secs(1);

        start -> channel;
        channel.subgraph -> siphon, in_range, hit;
        in_range.true -> damage;
        damage.Fired -> deal;
        in_range.false -> grace;
        grace.Done -> channel.abort;
        hit.Heard -> channel.abort;
        channel.Done -> recovery;
    }
}

crate::driver::drive!(graph, send);
