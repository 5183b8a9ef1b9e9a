//! The player in rust-fsm.

use super::{Context, Event};
use crate::driver::Driven;

// rust-fsm has no guards, payloads or hooks: the guard picks the input, and
// the caller acts on the output, as in its documentation.
rust_fsm::state_machine! {
    cd(Empty)
    Empty => { OpenClose => Open [OpenDrawer], CdDetected => Stopped [Store] },
    Open(OpenClose) => Empty [CloseDrawer],
    Stopped => { Play => Playing [Start], OpenClose => Open [OpenDrawer], Stop => Stopped [Again] },
    Playing => { Stop => Stopped [StopPlaying], Pause => Paused [PausePlaying], OpenClose => Open [OpenPlaying] },
    Paused => { EndPause => Playing [Resume], Stop => Stopped [StopPaused], OpenClose => Open [OpenPaused] },
}

#[derive(Default)]
pub struct Impl(cd::StateMachine);
impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {}
    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        use cd::{Input, Output};
        let (input, tracks) = match *event {
            Event::Play => (Input::Play, 0),
            Event::EndPause => (Input::EndPause, 0),
            Event::Stop => (Input::Stop, 0),
            Event::Pause => (Input::Pause, 0),
            Event::OpenClose => (Input::OpenClose, 0),
            Event::CdDetected { tracks } if ctx.is_playable(tracks) => (Input::CdDetected, tracks),
            Event::CdDetected { .. } => return,
        };
        let Ok(Some(output)) = self.0.consume(&input) else {
            return;
        };
        match output {
            Output::OpenDrawer => ctx.open_drawer(),
            Output::Store => ctx.store_cd_info(tracks),
            Output::CloseDrawer => ctx.close_drawer(),
            Output::Start => {
                ctx.start_playback();
                ctx.enter_playing()
            }
            Output::Again => ctx.stopped_again(),
            Output::StopPlaying => {
                ctx.exit_playing();
                ctx.stop_playback()
            }
            Output::PausePlaying => {
                ctx.exit_playing();
                ctx.pause_playback()
            }
            Output::OpenPlaying => {
                ctx.exit_playing();
                ctx.stop_and_open()
            }
            Output::Resume => {
                ctx.resume_playback();
                ctx.enter_playing()
            }
            Output::StopPaused => ctx.stop_playback(),
            Output::OpenPaused => ctx.stop_and_open(),
        }
    }
}
