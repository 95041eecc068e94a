//! Help: the rule and the first keys, then every key.

mod flow;
mod rule;
#[cfg(test)]
mod tests;
mod view;

use crossterm::event::KeyCode;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CLOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::Key;
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

pub(super) const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "help",
    default_keys: "? F1",
    description: "Help",
    sentence: "Shows the rule, and the keys.",
    keywords: &["keys", "manual", "shortcuts"],
    needs: Needs::Nothing,
    group: Group::Program,
    listed_after: Some(Command::Record),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |_| Ok(vec![AppAction::open(Help::default())]))
}

#[derive(Default)]
struct Help {
    /// How many pages there are depends on the window, so this is taken modulo that.
    page: isize,
    was_playing: bool,
}

impl Overlay for Help {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        view::draw(painter, self.page, space, context);
    }

    fn hints(&self) -> &'static [Hint] {
        &[("←→", "more", KeyCode::Right), CLOSE]
    }

    fn opened(&mut self, context: Context) -> Actions {
        self.was_playing = context.document.playback.is_playing();
        if self.was_playing { vec![TimeAction::Pause.into()] } else { Actions::new() }
    }

    fn closed(&mut self) -> Actions {
        if self.was_playing { vec![TimeAction::Play.into()] } else { Actions::new() }
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => vec![AppAction::Command(Command::Quit)],
            (KeyCode::Left | KeyCode::Up | KeyCode::PageUp | KeyCode::BackTab, _) => self.scroll(-1, context),
            (KeyCode::Right | KeyCode::Down | KeyCode::PageDown | KeyCode::Tab, _) => self.scroll(1, context),
            (_, None | Some(COMMAND | Command::Toggle)) => vec![AppAction::CloseOverlay],
            // The world is seen to be paused, whatever it was before.
            (_, Some(Command::PlayPause)) => vec![AppAction::CloseOverlay, TimeAction::Play.into()],
            // Help names keys, so pressing one does what it says.
            (_, Some(command)) => vec![AppAction::CloseOverlay, AppAction::Command(command)],
        }
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        self.page += steps;
        Actions::new()
    }
}
