//! Copying cells, and taking up patterns to stamp.

use std::sync::Arc;

use super::held::HeldPattern;
use super::{Editor, Notice, Request};
use crate::command::Command;
use crate::error::Result;
use crate::pattern::{Pattern, check_memory};
use crate::text::counted;

/// tmux drops a sequence of over 1 MiB, and base64 makes four bytes of every three.
const MAX_COPY_BYTES: usize = 750_000;

impl Editor {
    /// Copies the selection, or else the whole world.
    pub(super) fn copy(&mut self) -> Result<()> {
        let world = self.world();
        let cells = world.extract(self.selection().unwrap_or(self.camera.framing(world).world))?;
        if cells.is_empty() {
            self.notify("There are no cells to copy");
            return Ok(());
        }
        let (count, pattern) =
            (counted(cells.population(), "cell"), Pattern::from_cells(cells, world.rule()));
        let text = (pattern.population() < MAX_COPY_BYTES as u64)
            .then(|| pattern.to_snippet())
            .transpose()?
            .filter(|text| text.len() <= MAX_COPY_BYTES);
        let (paste, save) = (self.keys.of(Command::Paste), self.keys.of(Command::Save));
        self.notify(match text {
            Some(_) => format!("Copied {count} as RLE; {paste} pastes, {save} saves"),
            None => {
                format!("Copied {count} for {paste}; too large for the system clipboard, but {save} saves")
            }
        });
        self.requests.extend(text.map(Request::Copy));
        self.tool.clipboard = Some(Arc::new(pattern));
        self.tool.deselect();
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        self.copy()?;
        self.erase("cutting", area)
    }

    pub(super) fn paste(&mut self) -> Result<()> {
        match self.tool.clipboard.clone() {
            Some(pattern) => return self.hold(&pattern),
            None => self.notify("Nothing is copied yet. Your terminal's own paste takes any pattern text"),
        }
        Ok(())
    }

    /// An empty world takes the pattern's rule. Any other keeps its own, and the difference is pointed out.
    pub(super) fn hold(&mut self, pattern: &Pattern) -> Result<()> {
        if pattern.cells.is_empty() {
            self.show(Notice::error("That pattern has no cells"));
            return Ok(());
        }
        check_memory(pattern.cells.bytes() / size_of::<u64>())?;
        self.notice = None;
        match pattern.rule.filter(|rule| !rule.acts_like(&self.world().rule())) {
            Some(rule) if self.world().bounds().is_none() => {
                self.history.convert("the change of rule", |world| world.with_rule(rule))?;
                self.notify(format!("The empty world takes this pattern's rule, {}", rule.label()));
            }
            Some(rule) => {
                let (theirs, own, key) =
                    (rule.label(), self.world().rule().label(), self.keys.of(Command::PickRule));
                self.show(Notice::error(format!(
                    "Made for {theirs}, but this world runs {own}; {key} changes it"
                )));
            }
            None => pattern.warnings().take(1).for_each(|warning| self.show(Notice::error(warning))),
        }
        self.camera.aim(self.history.world());
        self.tool.hold(HeldPattern::new(pattern.name().unwrap_or("pattern"), pattern.cells.clone(), None));
        Ok(())
    }

    pub(super) fn hold_soup(&mut self) -> Result<()> {
        let patch = self.factory.soup_patch(self.history.world().rule())?;
        self.hold(&patch)
    }

    pub(super) fn next_phase(&mut self) -> Result<()> {
        match self.tool.held().map(|held| held.next_phase(self.world())).transpose()? {
            Some(Some(next)) => self.tool.hold(next),
            Some(None) => self.notify("It would die out"),
            None => self.notify(format!(
                "Nothing is held; {} then Tab holds a pattern",
                self.keys.of(Command::PickPattern)
            )),
        }
        Ok(())
    }
}
