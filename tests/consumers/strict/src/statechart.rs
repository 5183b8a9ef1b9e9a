//! Blocks, regions, history and running to completion, public and documented.

use core::time::Duration;
use statescript::{Timer, prelude::*};

/// No running.
pub const RUN: Tag = Tag::new("move.run");

/// A context that borrows.
#[derive(Debug)]
pub struct Agent<'a> {
    /// The enemy in sight.
    pub sight: &'a Option<u8>,
    /// The shots that are left.
    pub ammo: u32,
}

impl Agent<'_> {
    fn reload(&mut self) -> Result<u32, u8> {
        self.ammo = self.ammo.checked_add(2).ok_or(0)?;
        Ok(self.ammo)
    }
}

/// The input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    /// An enemy has come.
    Enemy(u8),
    /// A friend waves.
    Wave,
}

graph! {
    /// Patrols, and fights what it sees.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[graph(settle, held = 2, timed)]
    pub machine Sentry(me: &mut Agent<'_>) -> Result<u32, u8> {
        /// How long it rests.
        param nap: Duration;
        var waves: u32 = 0;
        var raised: Option<Sense> = None;
        input Sense;
        pull self.raised.take();

        /// Nothing is in sight.
        state calm {
            state patrol;
            state rest;
            #[cfg(any())]
            state absent;
            start -> patrol;
            patrol -> rest after 20s;
            rest -> patrol after (self.nap);
            rest -> combat(*id) & draw on Sense::Enemy(id);
            _ on Sense::Wave do { self.waves += 1; };
        }

        #[parallel]
        #[bans(RUN)]
        state combat(target: u8) {
            exit(reason) { self.waves += u32::from(reason == Reason::Disabled); }

            state legs {
                state chase;
                state hold;
                start -> chase;
                chase -> hold if *me.sight == Some(combat.target);
            }
            state arms {
                #[keep]
                state draw = Timer::millis(400);
                state aim;
                choice fire: Option<u32> = me.ammo.checked_sub(1);
                choice reload: Result<u32, u8> = { Ok(me.reload()? + 1) };
                start -> aim;
                draw.Done -> aim;
                aim -> fire after 300ms in hold & !chase;
                fire.Some(left) -> aim do { me.ammo = left; };
                fire.None -> reload;
                reload.Ok(_) -> draw;
                reload.Err(code) -> halt(Err(code));
            }
        }

        start -> calm;
        calm -> combat(*id) on Sense::Enemy(id);
        calm -> halt(Ok(u32::from(id))) if let Some(id @ 200..) = *me.sight;
        combat -> calm.resume_deep after 3s while me.sight.is_none();
        defer combat on Sense::Wave for 5s;
        jump Doze -> rest;
    }
}

#[test]
fn a_wave_is_answered_after_the_fight() {
    let mut me = Agent {
        sight: &Some(7),
        ammo: 2,
    };
    let mut sentry = Sentry::new(Duration::from_secs(5));
    sentry.start(&mut me);
    sentry.advance(&mut me, Duration::from_secs(21));
    sentry.send(&mut me, &Sense::Enemy(7));
    sentry.send(&mut me, &Sense::Wave);
    sentry.advance(&mut me, Duration::from_millis(700));
    assert!(sentry.is_banned(RUN) && sentry.is_active(SentryState::Hold) && me.ammo == 1);

    me.sight = &None;
    sentry.update(&mut me, Duration::ZERO);
    sentry.advance(&mut me, Duration::from_secs(3));
    assert_eq!(
        (sentry.leaf(), sentry.vars().waves),
        (Some(SentryState::Rest), 1)
    );
}
