//! The squad as one machine with blocks.

use statescript::prelude::*;

use super::{Context, FLANK_STEPS, LAST_SECTOR, MAGAZINE, RALLY_CALLS};

graph! {
    pub machine Impl(ctx: &mut Context) {
        state advance {
            update { ctx.scan(); }

            state march(steps: u16) { update { ctx.march(); march.steps -= 1; } }
            state scout {
                enter { ctx.take_cover(); }
                exit { ctx.leave_cover(); }

                state look(sector: u8) { enter { ctx.turn_to(look.sector); } update { ctx.look(); } }
                state report { enter { ctx.report(); } }

                start -> look(0);
                look -> look(look.sector + 1) after 200ms if look.sector < LAST_SECTOR;
                look -> report after 200ms;
                report -> march(ctx.leg_length()) after 300ms;
            }

            start -> march(ctx.leg_length());
            march -> scout if march.steps == 0;
        }

        state assault(enemy: u16) {
            enter { ctx.engage(assault.enemy); }
            exit { ctx.disengage(); }

            state flank(steps: u16) { update { ctx.flank(assault.enemy); flank.steps -= 1; } }
            state firefight {
                update { ctx.suppress(assault.enemy); }

                state aim { update { ctx.aim(); } }
                state fire(rounds: u8) { update { ctx.shoot(); fire.rounds -= 1; } exit { ctx.cease_fire(); } }
                state reload { enter { ctx.reload(); } }

                start -> aim;
                aim -> fire(MAGAZINE) after 250ms;
                fire -> won if ctx.is_enemy_down() do { ctx.claim(assault.enemy); };
                fire -> reload if fire.rounds == 0;
                reload -> aim after 600ms;
            }
            // With this, `claim` runs before `assault` is left, as it does in the nested form.
            choice won;

            start -> flank(FLANK_STEPS);
            flank -> firefight if flank.steps == 0;
            won -> advance;
        }

        state regroup(calls: u16) { update { ctx.rally(); regroup.calls -= 1; } exit { ctx.take_heart(); } }

        start -> advance;
        advance -> assault(ctx.nearest_enemy()) if ctx.sees_enemy();
        assault -> regroup(RALLY_CALLS) if ctx.is_shaken();
        regroup -> advance if regroup.calls == 0;
    }
}

crate::driver::drive!(machine);
