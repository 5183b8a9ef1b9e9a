//! The platoon as one machine with blocks.

use statescript::prelude::*;

use crate::squad::{Context, FLANK_STEPS, LAST_SECTOR, MAGAZINE, RALLY_CALLS};

graph! {
    pub machine Impl(ctx: &mut Context) {
        state muster { update { ctx.rally(); } }

        state advance {
            update { ctx.scan(); }

            state march(steps: u16) { update { ctx.march(); march.steps -= 1; } }
            state ford { update { ctx.wade(); } }
            state scout {
                enter { ctx.take_cover(); }
                exit { ctx.leave_cover(); }

                state look(sector: u8) { enter { ctx.turn_to(look.sector); } update { ctx.look(); } }
                state report { enter { ctx.report(); } }

                start -> look(0);
                look -> look(look.sector + 1) after 200ms if look.sector < LAST_SECTOR;
                look -> report after 200ms;
                report -> rest after 300ms;
            }
            state rest { enter { ctx.sit_down(); } }

            start -> march(ctx.leg_length());
            march -> ford if march.steps == 0;
            ford -> scout after 400ms;
            rest -> march(ctx.leg_length()) after 500ms;
        }

        state assault(enemy: u16) {
            enter { ctx.engage(assault.enemy); }
            exit { ctx.disengage(); }

            state flank(steps: u16) { update { ctx.flank(assault.enemy); flank.steps -= 1; } }
            state firefight {
                update { ctx.suppress(assault.enemy); }

                state aim { update { ctx.aim(); } }
                state fire(rounds: u8) { update { ctx.shoot(); fire.rounds -= 1; } exit { ctx.cease_fire(); } }
                state duck { enter { ctx.take_cover(); } }
                state reload { enter { ctx.reload(); } }
                state clear { update { ctx.clear_jam(); } }
                state peek { update { ctx.look(); } exit { ctx.leave_cover(); } }

                start -> aim;
                aim -> fire(MAGAZINE) after 250ms;
                fire -> mop_up if ctx.is_enemy_down();
                fire -> duck if fire.rounds == 0;
                duck -> reload after 100ms;
                reload -> clear after 600ms if ctx.is_jammed();
                reload -> peek after 600ms;
                clear -> peek after 300ms;
                peek -> aim after 150ms;
            }
            state mop_up { enter { ctx.claim(assault.enemy); } }

            start -> flank(FLANK_STEPS);
            flank -> firefight if flank.steps == 0;
            mop_up -> advance after 200ms;
        }

        state regroup(calls: u16) { update { ctx.rally(); regroup.calls -= 1; } exit { ctx.take_heart(); } }
        state camp { enter { ctx.sit_down(); } }

        start -> muster;
        muster -> advance after 100ms;
        advance -> assault(ctx.nearest_enemy()) if ctx.sees_enemy();
        assault -> regroup(RALLY_CALLS) if ctx.is_shaken();
        regroup -> camp if regroup.calls == 0;
        camp -> muster after 700ms;
    }
}

crate::driver::drive!(machine);
