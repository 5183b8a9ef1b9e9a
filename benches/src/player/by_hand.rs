//! The baseline: a `match` on the state, then one on the event.
//!
//! Matching on the event first, or on the pair, takes fewer instructions but
//! more time: the state is predictable and the event is not.

use super::{Context, Event, State};
use crate::driver::Driven;

#[derive(Clone, Copy, Debug, Default)]
pub struct Impl(State);

impl Driven for Impl {
    type Context = Context;

    #[inline]
    fn start(&mut self, _: &mut Context) {
        self.0 = State::Empty;
    }

    #[inline]
    fn send(&mut self, ctx: &mut Context, event: &Event) {
        self.0 = match self.0 {
            State::Empty => match *event {
                Event::OpenClose => {
                    ctx.open_drawer();
                    State::Open
                }
                Event::CdDetected { tracks } if ctx.is_playable(tracks) => {
                    ctx.store_cd_info(tracks);
                    State::Stopped
                }
                _ => return,
            },
            State::Open => match *event {
                Event::OpenClose => {
                    ctx.close_drawer();
                    State::Empty
                }
                _ => return,
            },
            State::Stopped => match *event {
                Event::Play => {
                    ctx.start_playback();
                    ctx.enter_playing();
                    State::Playing
                }
                Event::OpenClose => {
                    ctx.open_drawer();
                    State::Open
                }
                Event::Stop => {
                    ctx.stopped_again();
                    State::Stopped
                }
                _ => return,
            },
            State::Playing => match *event {
                Event::Stop => {
                    ctx.exit_playing();
                    ctx.stop_playback();
                    State::Stopped
                }
                Event::Pause => {
                    ctx.exit_playing();
                    ctx.pause_playback();
                    State::Paused
                }
                Event::OpenClose => {
                    ctx.exit_playing();
                    ctx.stop_and_open();
                    State::Open
                }
                _ => return,
            },
            State::Paused => match *event {
                Event::EndPause => {
                    ctx.resume_playback();
                    ctx.enter_playing();
                    State::Playing
                }
                Event::Stop => {
                    ctx.stop_playback();
                    State::Stopped
                }
                Event::OpenClose => {
                    ctx.stop_and_open();
                    State::Open
                }
                _ => return,
            },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::Listener;

    #[test]
    fn four_events_in_five_are_valid() {
        let mut player = Impl::default();
        let mut valid = 0;
        for event in &Context::standard_events() {
            let mut ctx = Context::default();
            player.send(&mut ctx, event);
            valid += u32::from(ctx.trace.0 != 0);
        }
        assert!((795_000..805_000).contains(&valid), "{valid}");
    }
}
