//! The barrage in statescript.

use statescript::{Done, Repeat, Timer, prelude::*};

use super::{Context, MISSILES};

#[derive(State)]
#[state(exits = Done)]
pub struct Missile {
    distance: u32,
}

impl Behavior<Context> for Missile {
    fn on_enter(&mut self, ctx: &mut Context, _: &mut ThisNode<Self>) {
        ctx.launch();
    }

    fn on_update(&mut self, ctx: &mut Context, _: &mut ThisNode<Self>) {
        self.distance = ctx.fly(self.distance);
    }

    fn on_check(&mut self, _: &mut Context, _: &ThisNode<Self>) -> Option<Done> {
        (self.distance == 0).then_some(Done::Done)
    }
}

graph! {
    pub graph Impl(ctx: &mut Context) {
        state volley = Repeat::millis(150).times(MISSILES.into());
        #[pool(8)]
        state missiles(distance: u32) = Missile { distance };
        action impact { ctx.impact(); }
        state reload = Timer::secs(1);

        start -> volley;
        volley.Fired -> missiles(ctx.range());
        missiles.Done -> impact;
        volley.Done -> reload;
    }
}

crate::driver::drive!(graph);
