//! Items with blocks, regions, pools and each other form that `items` lacks.

use statescript::{Timer, prelude::*};

#[derive(Clone)]
pub struct Ping;

pub const SHOTS: usize = 3;

graph! {
    #[graph(settle, held = 2)]
    pub machine Sentry(ammo: &mut u32) {
        input Ping;
        param post: u8;
        param watch: u8;
        var inbox: Option<Ping> = None;
        pull self.inbox.take();

        state calm {
            state patrol;
            state rest;
            start -> patrol;
            _ -> rest after 20s;
        }
        #[parallel]
        state combat {
            state legs;
            state arms {
                state aim;
                state fire;
                choice load: Option<u32> = ammo.checked_sub(1);
                start -> aim;
                aim -> load after 1s in legs & !rest;
                load.Some(_) -> fire;
                load.None -> aim;
                defer fire on Ping for 200ms;
            }
        }

        start -> calm;
        calm -> legs & arms.resume_deep on Ping;
        combat -> calm.resume after 3s while *ammo == 0;
    }

    /**
        Fires until the ammunition is gone.

        Then it reloads.
    */
    pub graph Volley(ammo: &mut u32) {
        #[pool(SHOTS)]
        state shots = Timer::secs(1);
        until empty = *ammo == 0;
        join both;
        choice reload: Result<u8, ()> = Ok(1);

        start -> shots, empty;
        shots.Done -> both;
        empty.Done -> both;
        both -> reload;
        reload.Ok(_) -> halt;
        reload._ -> halt;
    }
}
