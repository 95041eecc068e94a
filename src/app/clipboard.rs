//! Copying and pasting, within the program and through the terminal.

use super::{App, Command, Effect, Mode};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::text::counted;

/// Terminals drop or cut off longer texts for the clipboard.
const MAX_COPY_BYTES: usize = 1 << 20;

impl App {
    /// Copies the selection, or else the whole world.
    pub(super) fn copy(&mut self) {
        let cells = self.world().wrapped_cells(self.selection().unwrap_or(self.framing().world));
        if cells.is_empty() {
            return self.tell("There are no cells to copy");
        }
        let (count, pattern) =
            (counted(cells.population(), "cell"), Pattern::from_cells(cells, self.world().rule()));
        let text = (pattern.population() < MAX_COPY_BYTES as u64)
            .then(|| pattern.to_snippet())
            .filter(|text| text.len() <= MAX_COPY_BYTES);
        let (paste, save) = (self.key_for(Command::Paste), self.key_for(Command::Save));
        self.tell(match text {
            Some(_) => format!("Copied {count} as RLE; {paste} pastes, {save} saves"),
            None => {
                format!("Copied {count} for {paste}; too large for the system clipboard, but {save} saves")
            }
        });
        self.effects.extend(text.map(Effect::Copy));
        self.clipboard = Some(pattern);
        if self.selection().is_some() {
            self.mode = Mode::Drawing;
        }
    }

    pub(super) fn cut(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        self.copy();
        self.erase("cutting", area)
    }

    pub(super) fn paste_clipboard(&mut self) -> Result<()> {
        match self.clipboard.clone() {
            Some(pattern) => return self.hold(&pattern),
            None => self.tell("Nothing is copied yet. Your terminal's own paste takes any pattern text"),
        }
        Ok(())
    }

    /// Text from the terminal is never taken as keys.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        if matches!(self.mode, Mode::Screensaver(_)) || self.paste_into_overlay(text) {
            return Ok(());
        }
        self.release_pointer()?;
        match text.parse() {
            Ok(pattern) => {
                self.close_overlay();
                return self.hold(&pattern);
            }
            Err(error) => self.complain(format!("Cannot paste: {error}")),
        }
        Ok(())
    }
}
