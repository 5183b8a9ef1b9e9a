//! The channelled spell in statescript.

use statescript::{Done, Tick, Timer, prelude::*};

use super::{BALANCED, Context, Event, HEAT_PER_FLARE, OVERHEATED};

#[derive(ExitEvents)]
pub enum BeamExit {
    Overheated,
}

#[derive(Ports)]
pub enum BeamEvent {
    Flared,
}

#[derive(State)]
#[state(exits = BeamExit, events = BeamEvent)]
pub struct Beam {
    pub heat: u32,
}

impl Behavior<Context> for Beam {
    fn on_enter(&mut self, ctx: &mut Context, _: &mut ThisNode<Self>) {
        ctx.ignite();
    }

    fn on_update(&mut self, ctx: &mut Context, node: &mut ThisNode<Self>) {
        let before = self.heat;
        self.heat += ctx.focus();
        if before / HEAT_PER_FLARE != self.heat / HEAT_PER_FLARE {
            node.emit(BeamEvent::Flared);
        }
    }

    fn on_check(&mut self, _: &mut Context, _: &ThisNode<Self>) -> Option<BeamExit> {
        (self.heat >= OVERHEATED).then_some(BeamExit::Overheated)
    }

    fn on_exit(&mut self, ctx: &mut Context, _: Reason) {
        ctx.douse();
    }
}

#[derive(State)]
#[state(input = Event)]
pub enum Stance {
    Siphon,
    Ward,
}

impl Behavior<Context> for Stance {
    fn on_input(&mut self, _: &mut Context, event: &Event, _: &mut ThisNode<Self>) -> bool {
        *self = match (event, &*self) {
            (Event::Swap, Self::Siphon) => Self::Ward,
            (Event::Swap, Self::Ward) => Self::Siphon,
            _ => return false,
        };
        true
    }
}

#[derive(State)]
#[state(exits = Done)]
pub struct Stagger {
    pub balance: u32,
}

impl Behavior<Context> for Stagger {
    fn on_enter(&mut self, ctx: &mut Context, _: &mut ThisNode<Self>) {
        self.balance = ctx.stumble();
    }

    fn on_update(&mut self, ctx: &mut Context, _: &mut ThisNode<Self>) {
        self.balance += ctx.steady();
    }

    fn on_check(&mut self, _: &mut Context, _: &ThisNode<Self>) -> Option<Done> {
        (self.balance >= BALANCED).then_some(Done::Done)
    }
}

graph! {
    pub graph Impl(ctx: &mut Context) {
        input Event;

        state cast = Timer::millis(500);
        listen cancel = Event::Cancel;
        action refund { ctx.refund(); }
        state channel = Timer::secs(4.0);
        state beam = Beam { heat: 0 };
        action flare { ctx.flare(); }
        state stance = Stance::Siphon;
        state siphon { enter { ctx.open_siphon(); } update { ctx.siphon(); } exit { ctx.close_siphon(); } }
        state ward { enter { ctx.raise_ward(); } exit { ctx.lower_ward(); } }
        watch in_range = ctx.is_in_range();
        state damage = Tick::millis(250);
        action deal { ctx.deal(); }
        state grace = Timer::millis(600);
        listen hit = Event::Hit { force } if ctx.breaks_focus(*force);
        state stagger = Stagger { balance: 0 };
        state recovery = Timer::secs(1.0);

        start -> cast;
        cast.subgraph -> cancel;
        cancel.Heard -> cast.abort;
        cast.on_abort -> refund;
        cast.Done -> channel;

        channel.subgraph -> beam, stance, in_range, hit;
        beam.Flared -> flare;
        beam.Overheated -> channel.abort;
        stance.Siphon -> siphon;
        stance.Ward -> ward;
        in_range.true -> damage;
        damage.Fired -> deal;
        in_range.false -> grace;
        grace.Done -> channel.abort;
        hit.Heard -> channel.abort;

        channel.on_abort -> stagger;
        channel.Done -> recovery;
    }
}

crate::driver::drive!(graph, send);
