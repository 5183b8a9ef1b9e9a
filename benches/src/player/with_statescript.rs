//! The player in statescript.

use statescript::prelude::*;

use super::{Context, Event};

graph! {
    pub machine Impl(ctx: &mut Context) {
        input Event;

        state empty;
        state open;
        state stopped;
        state playing { enter { ctx.enter_playing(); } exit { ctx.exit_playing(); } }
        state paused;

        start -> empty;
        empty | stopped -> open on Event::OpenClose do { ctx.open_drawer(); };
        empty -> stopped on Event::CdDetected { tracks } if ctx.is_playable(*tracks)
            do { ctx.store_cd_info(*tracks); };
        open -> empty on Event::OpenClose do { ctx.close_drawer(); };
        stopped -> playing on Event::Play do { ctx.start_playback(); };
        stopped -> stopped on Event::Stop do { ctx.stopped_again(); };
        playing -> paused on Event::Pause do { ctx.pause_playback(); };
        paused -> playing on Event::EndPause do { ctx.resume_playback(); };
        playing | paused -> stopped on Event::Stop do { ctx.stop_playback(); };
        playing | paused -> open on Event::OpenClose do { ctx.stop_and_open(); };
    }
}

crate::driver::drive!(events);
