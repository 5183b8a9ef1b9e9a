//! The player in smlang.

use super::{Context, Event};
use crate::driver::Driven;

// smlang's entry and exit hooks cannot see the temporary context, so the
// actions into and out of Playing call them.
smlang::statemachine! {
    temporary_context: &mut Context,
    transitions: {
        *Empty + OpenClose / open_drawer = Open,
        Empty + CdDetected(u8) [is_playable] / store_cd_info = Stopped,
        Open + OpenClose / close_drawer = Empty,
        Stopped + Play / start_playback = Playing,
        Stopped + OpenClose / open_drawer = Open,
        Stopped + Stop / stopped_again = Stopped,
        Playing + Stop / stop_playing = Stopped,
        Playing + Pause / pause_playing = Paused,
        Playing + OpenClose / open_playing = Open,
        Paused + EndPause / resume_playback = Playing,
        Paused + Stop / stop_playback = Stopped,
        Paused + OpenClose / stop_and_open = Open,
    }
}

macro_rules! actions {
    ($($name:ident: $($call:ident),+;)*) => {$(
        #[inline]
        fn $name(&mut self, ctx: &mut Context) -> Result<(), ()> { $(ctx.$call();)+ Ok(()) }
    )*};
}

pub struct Logic;
impl StateMachineContext for Logic {
    #[inline]
    fn is_playable(&self, ctx: &mut Context, tracks: &u8) -> Result<bool, ()> {
        Ok(ctx.is_playable(*tracks))
    }
    #[inline]
    fn store_cd_info(&mut self, ctx: &mut Context, tracks: u8) -> Result<(), ()> {
        ctx.store_cd_info(tracks);
        Ok(())
    }
    actions! {
        open_drawer: open_drawer;
        close_drawer: close_drawer;
        start_playback: start_playback, enter_playing;
        stopped_again: stopped_again;
        stop_playing: exit_playing, stop_playback;
        pause_playing: exit_playing, pause_playback;
        open_playing: exit_playing, stop_and_open;
        resume_playback: resume_playback, enter_playing;
        stop_playback: stop_playback;
        stop_and_open: stop_and_open;
    }
}

pub struct Impl(StateMachine<Logic>);
impl Default for Impl {
    fn default() -> Self {
        Self(StateMachine::new(Logic))
    }
}
impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {}
    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        // The macro owns its event type.
        let event = match *event {
            Event::Play => Events::Play,
            Event::EndPause => Events::EndPause,
            Event::Stop => Events::Stop,
            Event::Pause => Events::Pause,
            Event::OpenClose => Events::OpenClose,
            Event::CdDetected { tracks } => Events::CdDetected(tracks),
        };
        let _ = self.0.process_event(ctx, event);
    }
}
