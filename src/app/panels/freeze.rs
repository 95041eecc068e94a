//! Holding a playing world still while an overlay is open.

use crate::app::action::TimeAction;
use crate::app::feature::{Actions, Context};

#[derive(Default)]
pub(crate) struct Freeze {
    was_playing: bool,
}

impl Freeze {
    pub fn begin(&mut self, context: Context) -> Actions {
        self.was_playing = context.document.playback.is_playing();
        if self.was_playing { vec![TimeAction::Pause.into()] } else { Actions::new() }
    }

    pub fn end(&mut self) -> Actions {
        if std::mem::take(&mut self.was_playing) { vec![TimeAction::Play.into()] } else { Actions::new() }
    }
}
