//! The beam in statescript.

use statescript::{Timer, prelude::*};

use crate::channel::with_statescript::{Beam, Stagger};
use crate::channel::{Context, Event};

graph! {
    pub graph Impl(ctx: &mut Context) {
        input Event;

        state cast = Timer::millis(500);
        listen cancel = Event::Cancel;
        action refund { ctx.refund(); }
        state beam = Beam { heat: 0 };
        action flare { ctx.flare(); }
        listen hit = Event::Hit { force } if ctx.breaks_focus(*force);
        state stagger = Stagger { balance: 0 };
        state recovery = Timer::secs(1);

        start -> cast;
        cast.subgraph -> cancel;
        cancel.Heard -> cast.abort;
        cast.on_abort -> refund;
        cast.Done -> beam;

        beam.subgraph -> hit;
        beam.Flared -> flare;
        hit.Heard -> beam.abort;
        beam.on_abort -> stagger;
        beam.Overheated -> recovery;
    }
}

crate::driver::drive!(graph, send);
