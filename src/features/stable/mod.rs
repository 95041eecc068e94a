//! Adds cells round a drawing until the whole is a still life.

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use crossterm::event::KeyCode;
use torus_life::backwards::{Stabilization, StillLifeSearch};
use torus_life::error::Result;
use torus_life::geometry::Point;
use torus_life::pattern::Cells;
use torus_life::text::counted;

use crate::app::action::{CellChange, DrawAction, TimeAction, UndoStep};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::document::history::Version;
use crate::app::feature::{Actions, Context, Feature};
use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::panels::{Subject, WorldSearch};
use crate::app::view::{CameraAction, Notice, ViewAction};
use crate::paint::widgets::{KeyHint, Painter, Target, draw_hints};
use crate::paint::{Scene, Shade};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "stable",
    default_keys: "",
    description: "Make it stable",
    sentence: "Adds cells until the drawing never changes.",
    keywords: &["stabilize", "stabilise", "still life", "freeze"],
    needs: Needs::Nothing,
    group: Group::Edit,
    listed_after: Some(Command::ClearOutside),
    reads_world: true,
});

const ACCEPT: usize = 0;
const ANOTHER: usize = 1;
const HINTS: [(&str, &str, Target); 3] = [
    ("Enter", "accept", Target::Button(ACCEPT)),
    ("Tab", "another", Target::Button(ANOTHER)),
    ("Esc", "cancel", Target::Command("cancel")),
];

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Stabilizer::default())
}

#[derive(Default)]
struct Stabilizer {
    search: WorldSearch<(StillLifeSearch, Stabilization)>,
    marked: Option<Marked>,
}

/// Cells that are shown in another colour, for as long as the world stays as it is.
struct Marked {
    cells: Cells,
    version: Version,
    meaning: Meaning,
}

enum Meaning {
    /// They would be added. The search for another offer is here, unless it is running.
    Offer(Option<Box<StillLifeSearch>>),
    Blame,
}

impl Stabilizer {
    fn start(&mut self, context: Context) -> Result<Actions> {
        let subject = Subject::of(context, "Draw some cells, and then make them stable")?;
        self.marked = None;
        self.search = WorldSearch::start("Searching for a still life".into(), context, move |limits| {
            let mut search = StillLifeSearch::new(&subject.world()?)?;
            let answer = search.find(limits)?;
            Ok((search, answer))
        });
        Ok(vec![TimeAction::Pause.into()])
    }

    fn has_offer(&self) -> bool {
        matches!(self.marked, Some(Marked { meaning: Meaning::Offer(_), .. }))
    }

    fn ask_for_another(&mut self, context: Context) {
        if let Some(Marked { meaning: Meaning::Offer(search), .. }) = &mut self.marked
            && let Some(mut search) = search.take()
        {
            self.search = WorldSearch::start("Searching for another".into(), context, move |limits| {
                let answer = search.find(limits)?;
                Ok((*search, answer))
            });
        }
    }

    fn accept(&mut self) -> Option<Actions> {
        self.search = WorldSearch::default();
        let added = self.marked.take()?.cells;
        let edit = CellChange {
            label: "making it stable",
            step: UndoStep::Whole,
            cells: added.population() as usize,
            change: Box::new(move |world| world.stamp_cells(&added, Point::ORIGIN)),
        };
        Some(vec![DrawAction::Change(edit).into(), ViewAction::ClearNotice.into()])
    }

    fn finish(&mut self, search: StillLifeSearch, answer: Stabilization, context: Context) -> Actions {
        let version = context.document.history.version();
        let search = Some(Box::new(search));
        let text = match answer {
            Stabilization::Added(cells) if cells.is_empty() => "This is a still life already".into(),
            Stabilization::Added(cells) => {
                let text = format!(
                    "With the {} in the other colour, it never changes",
                    counted(cells.population(), "cell")
                );
                self.marked = Some(Marked { cells, version, meaning: Meaning::Offer(search) });
                text
            }
            Stabilization::Blamed(cells) => {
                self.marked = Some(Marked { cells, version, meaning: Meaning::Blame });
                "No still life holds all the marked cells. Erase one, and try again".into()
            }
            Stabilization::Unknown => match &mut self.marked {
                Some(marked) => {
                    marked.meaning = Meaning::Offer(search);
                    "No other was found".into()
                }
                None if self.search.is_cut_short() => "Stopped before a still life was found".into(),
                None => "The search ran out. There may still be a still life with these cells".into(),
            },
        };

        let mut actions = vec![Notice::lasting(text).into()];
        if let Some(Marked { cells, meaning: Meaning::Blame, .. }) = &self.marked
            && let Some(bounds) = cells.bounds()
        {
            let viewport = context.view.camera.viewport();
            if viewport.cells_per_dot() > 1 || !viewport.whole_cells().encloses(bounds) {
                actions.push(CameraAction::PointOut(bounds).into());
            }
        }
        actions
    }
}

impl Feature for Stabilizer {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        match command {
            COMMAND => return Some(self.start(context)),
            Command::Cancel if self.search.is_running() => self.search.cut_short(),
            Command::Cancel if self.marked.is_some() => self.marked = None,
            _ => return None,
        }
        Some(Ok(vec![ViewAction::Redraw.into()]))
    }

    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        let Event::Key(key) = *event else { return None };
        if key == Key::plain(KeyCode::Enter) {
            self.click(ACCEPT, context)
        } else if key == Key::plain(KeyCode::Tab) {
            self.click(ANOTHER, context)
        } else {
            None
        }
    }

    fn click(&mut self, button: usize, context: Context) -> Option<Actions> {
        if !self.has_offer() {
            return None;
        }
        if button == ACCEPT {
            return self.accept();
        }
        self.ask_for_another(context);
        Some(vec![ViewAction::ClearNotice.into()])
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        self.marked.take_if(|marked| marked.version != context.document.history.version());
        let mut actions = Actions::new();
        match self.search.update(context, &mut actions) {
            Some(Ok((search, answer))) => return Ok(self.finish(search, answer, context)),
            Some(Err(error)) => actions.push(Notice::error(error).into()),
            None => {}
        }
        Ok(actions)
    }

    fn mark_scene(&self, scene: &mut Cow<Scene>, context: Context) {
        if let Some(marked) = &self.marked {
            scene.to_mut().mark_in_world(&marked.cells, context.world().topology(), Shade::Held);
        }
    }

    fn draw_hints(&self, painter: &mut Painter, context: Context) -> bool {
        if self.search.draw(painter, context) {
            return true;
        }
        if self.has_offer() {
            let hints = HINTS.map(|(keys, label, target)| KeyHint { keys: keys.into(), label, target });
            draw_hints(painter, context.view.camera.layout().hints, hints.into());
        }
        self.has_offer()
    }
}
