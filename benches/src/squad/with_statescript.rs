//! The squad in statescript.

use statescript::prelude::*;

use super::{Context, FLANK_STEPS, LAST_SECTOR, MAGAZINE, RALLY_CALLS};

graph! {
    pub machine Scout(ctx: &mut Context) {
        state look(sector: u8) { enter { ctx.turn_to(look.sector); } update { ctx.look(); } }
        state report { enter { ctx.report(); } }

        start -> look(0);
        look -> look(look.sector + 1) after 200ms if look.sector < LAST_SECTOR;
        look -> report after 200ms;
        report -> halt after 300ms;
    }

    pub machine Advance(ctx: &mut Context) {
        state march(steps: u16) { update { ctx.march(); march.steps -= 1; } }
        state scout = Scout::new() with { enter { ctx.take_cover(); } exit { ctx.leave_cover(); } };

        start -> march(ctx.leg_length());
        march -> scout if march.steps == 0;
        scout.Done -> march(ctx.leg_length());
    }

    pub machine Firefight(ctx: &mut Context) {
        state aim { update { ctx.aim(); } }
        state fire(rounds: u8) { update { ctx.shoot(); fire.rounds -= 1; } exit { ctx.cease_fire(); } }
        state reload { enter { ctx.reload(); } }

        start -> aim;
        aim -> fire(MAGAZINE) after 250ms;
        fire -> halt if ctx.is_enemy_down();
        fire -> reload if fire.rounds == 0;
        reload -> aim after 600ms;
    }

    pub machine Assault(ctx: &mut Context) {
        param enemy: u16 = 0;

        state flank(steps: u16) { update { ctx.flank(self.enemy); flank.steps -= 1; } }
        state firefight = Firefight::new() with { update { ctx.suppress(self.enemy); } };

        start -> flank(FLANK_STEPS);
        flank -> firefight if flank.steps == 0;
        firefight.Done -> halt do { ctx.claim(self.enemy); };
    }

    pub machine Impl(ctx: &mut Context) {
        state advance = Advance::new() with { update { ctx.scan(); } };
        state assault(enemy: u16) = Assault::new().with_enemy(enemy) with {
            enter { ctx.engage(assault.vars().enemy); }
            exit { ctx.disengage(); }
        };
        state regroup(calls: u16) { update { ctx.rally(); regroup.calls -= 1; } exit { ctx.take_heart(); } }

        start -> advance;
        advance -> assault(ctx.nearest_enemy()) if ctx.sees_enemy();
        assault -> regroup(RALLY_CALLS) if ctx.is_shaken();
        assault.Done -> advance;
        regroup -> advance if regroup.calls == 0;
    }
}

crate::driver::drive!(machine);
