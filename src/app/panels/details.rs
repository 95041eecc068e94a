//! What a list shows of one pattern: a preview, and a few words.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use torus_life::catalog::Entry;
use torus_life::engine::Universe;
use torus_life::geometry::Size;
use torus_life::pattern::Pattern;
use torus_life::rule::Rule;
use torus_life::text::{counted, printable};

use super::Preview;
use crate::app::feature::Actions;
use crate::app::setup::{self, DEFAULT_DENSITY, Soup};
use crate::app::task::{Task, Tasks};
use crate::app::view::ViewAction;
use crate::paint::Zoom;
use crate::paint::widgets::{Painter, bold, draw_fitted, fg, prose, spread};
use crate::picture::PictureKind;
use crate::storage::{self, Input};

/// Building the world for a larger pattern would hold up the keys.
const MAX_PREVIEW_BYTES: usize = 2 << 20;
/// A photograph of this size has a dot for each cell beside a list, in a window of 80x24.
const PICTURE_ROOM: Size = Size::new(72, 40);

#[derive(Default)]
pub(crate) struct Details {
    pub preview: Option<Preview>,
    /// The pattern's kind, size and credit.
    pub facts: String,
    pub description: String,
    /// The file to describe, while it is being read.
    path: PathBuf,
    reading: Task<ReadFile>,
}

struct ReadFile {
    pattern: Pattern,
    /// A photograph would be gone after one generation, so it is shown standing still.
    plays: bool,
}

impl Details {
    pub fn text(description: &str) -> Self {
        Self { description: printable(description), ..Self::default() }
    }

    pub fn of_entry(entry: &Entry, now: Instant) -> Self {
        let size = if entry.is_periodic() { setup::largest_phase(entry) } else { None };
        Self::of_pattern(&entry.pattern, entry.category.singular(), &entry.credit(), size, now)
    }

    /// The details are blank until [`Self::poll`] finds that the file has been read.
    pub fn of_file(path: &Path, tasks: &Tasks) -> Self {
        let own_path = path.to_path_buf();
        let reading = tasks.spawn("Reading", move |context| {
            let input = storage::read_named(&storage::expand_home(&own_path), &context.environment.rules)?;
            let plays = !matches!(&input, Input::Picture(picture) if picture.kind != PictureKind::PixelArt);
            Ok(ReadFile { pattern: input.into_pattern(PICTURE_ROOM), plays })
        });
        Self { path: path.into(), reading, ..Self::default() }
    }

    /// Takes the file once it has been read. Returns whether the details have changed.
    pub fn poll(&mut self, now: Instant) -> bool {
        *self = match self.reading.poll() {
            Some(Ok(file)) => Self::of_read_file(&file, &self.path, now),
            Some(Err(error)) => Self::text(&error),
            None => return false,
        };
        true
    }

    /// A name that only repeats that of the file is left out.
    fn of_read_file(ReadFile { pattern, plays }: &ReadFile, path: &Path, now: Instant) -> Self {
        let name = pattern.name().filter(|&name| path.file_stem().is_none_or(|stem| stem != name));
        let cells = counted(pattern.population(), "cell");
        let kind = name.map_or(cells.clone(), |name| format!("{name} · {cells}"));
        let mut details = Self::of_pattern(pattern, &kind, pattern.author().unwrap_or_default(), None, now);
        if !plays && let Some(preview) = &mut details.preview {
            preview.next_step = None;
        }
        details
    }

    pub fn of_soup(seed: u64, now: Instant) -> Self {
        let preview =
            Preview::of_soup(Soup::new(seed, DEFAULT_DENSITY), Rule::default(), Size::new(40, 20), now).ok();
        Self { preview, ..Self::text("Cells scattered at random, different every time.") }
    }

    /// The preview, with the words under it. `aside` stands to the right of the `name`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, name: &str, aside: &str) {
        let palette = painter.palette;
        let [stage, heading, description, facts] =
            Layout::vertical([Fill(1), Length(1), Max(2), Max(2)]).areas(area);
        if let Some(preview) = &self.preview
            && stage.width > 1
            && stage.height > 1
        {
            draw_fitted(painter, stage.into(), &preview.world, preview.area, Zoom::DRAWING);
        }
        let name = Span::styled(name, bold(palette.text));
        let aside = Span::styled(aside, fg(palette.faint));
        painter.line(spread(name, aside, heading.width), heading);
        painter.render(prose(&self.description, fg(palette.text)), description);
        painter.render(prose(&self.facts, fg(palette.faint)), facts);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.preview.as_ref()?.next_step
    }

    pub fn tick(&mut self, now: Instant) -> Actions {
        let has_changed = self.preview.as_mut().is_some_and(|preview| preview.animate(now));
        if has_changed { vec![ViewAction::Redraw.into()] } else { Actions::new() }
    }

    /// A rule other than Life takes the place of `kind`.
    fn of_pattern(
        pattern: &Pattern,
        kind: &str,
        credit: &str,
        repeating_size: Option<Size>,
        now: Instant,
    ) -> Self {
        let rule = pattern.rule();
        let kind = if rule.is_life() { kind.into() } else { rule.label() };
        let facts = [kind, pattern.bounds().unwrap_or_default().size().to_string(), credit.into()];
        let preview = if pattern.cells.bytes() <= MAX_PREVIEW_BYTES {
            Universe::from_pattern(pattern).and_then(|world| Preview::new(world, repeating_size, now)).ok()
        } else {
            None
        };
        Self {
            preview,
            facts: facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · "),
            ..Self::text(pattern.comments().next().unwrap_or_default())
        }
    }
}
