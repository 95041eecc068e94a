//! Searches for an earlier generation, and makes it the start of the run.

#[cfg(test)]
mod tests;

use torus_life::backwards::{Kind, Past, PastSearch};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::text::counted;

use crate::app::action::{LeadUp, TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature};
use crate::app::panels::{Subject, WorldSearch};
use crate::app::view::Notice;
use crate::paint::widgets::Painter;
use crate::storage::{Ending, EndingKind};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "parent",
    default_keys: "B",
    description: "Parent: an earlier generation",
    sentence: "Searches for a pattern that turns into this one.",
    keywords: &["past", "backwards", "reverse", "predecessor", "eden"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Parents::default())
}

#[derive(Default)]
struct Parents {
    search: WorldSearch<Lineage>,
    /// What the last search found. The next goes on from it, and may go back on its choices.
    lineage: Option<Lineage>,
    /// How often the key was pressed again during the search.
    presses_ahead: u32,
}

/// A target, and all that has been found of its past.
struct Lineage {
    search: PastSearch,
    past: Past,
    /// How many generations back the last search was to go.
    wanted: u64,
    target_name: String,
    /// How many generations after the target had been seen.
    seen_after: u64,
}

impl Lineage {
    fn starts_with(&self, world: &Universe) -> bool {
        let start = &self.past.start;
        (world.generation() == 0 || self.past.generations == 0)
            && (world.rule(), world.topology()) == (start.rule(), start.topology())
            && world.bounds() == start.bounds()
            && world.population() == start.population()
            && world.cells() == start.cells()
    }

    fn lead_up(&self) -> Result<LeadUp> {
        let generations = self.past.generations;
        Ok(LeadUp {
            label: "the earlier generation",
            name: format!("Past of {}", self.target_name),
            start: self.past.start.try_clone()?,
            ending: Ending { generation: generations, kind: EndingKind::Near },
            seen_after: self.seen_after,
        })
    }
}

impl Parents {
    fn start(&mut self, context: Context) -> Result<Actions> {
        let goes_on =
            |lineage: &Lineage| context.selection().is_none() && lineage.starts_with(context.world());
        self.search = match self.lineage.take().filter(goes_on) {
            Some(lineage) => Self::go_further(lineage, context),
            None => Self::begin(context)?,
        };
        Ok(vec![TimeAction::Pause.into()])
    }

    fn begin(context: Context) -> Result<WorldSearch<Lineage>> {
        let subject =
            Subject::of(context, "Draw or type how things should end, and then search for their past")?;
        let history = &context.document.history;
        let mut target_name = history.provenance().notes.name.clone().unwrap_or("the drawing".into());
        // The future that has been seen is this world's only if nothing was left out, and nothing drawn later.
        let generation = context.world().generation();
        let mut seen_after = history.span().end().saturating_sub(generation);
        if context.selection().is_some() {
            target_name = "the selection".into();
            seen_after = 0;
        } else if history.edit_generations().any(|edit| edit > generation) {
            seen_after = 0;
        }
        Ok(WorldSearch::start("Searching for an earlier generation".into(), context, move |limits| {
            let mut search = PastSearch::new(&subject.world()?)?;
            let past = search.reach(1, limits)?;
            Ok(Lineage { search, past, wanted: 1, target_name, seen_after })
        }))
    }

    fn go_further(mut lineage: Lineage, context: Context) -> WorldSearch<Lineage> {
        lineage.wanted = lineage.past.generations + 1;
        let label = format!("Searching {} back", counted(lineage.wanted, "generation"));
        WorldSearch::start(label, context, move |limits| {
            lineage.past = lineage.search.reach(lineage.wanted, limits)?;
            Ok(lineage)
        })
    }

    fn finish(&mut self, lineage: Lineage, context: Context) -> Result<Actions> {
        let again = context.keymap.label(COMMAND);
        let play = context.keymap.label(Command::PlayPause);
        let Past { kind, generations, .. } = lineage.past;
        let back = counted(generations, "generation");
        let text = match kind {
            Kind::Found => format!("{back} back. {play} plays into what was there, {again} goes further"),
            Kind::Impossible if generations == 0 => "A Garden of Eden: nothing can come before this".into(),
            Kind::Impossible => format!("It is proved that no past of this ending is longer than {back}"),
            Kind::Unknown if self.search.is_cut_short() => format!("Stopped; {again} searches on"),
            Kind::Unknown => {
                format!("The search ran out. There may still be an earlier generation: {again} tries on")
            }
        };

        let mut actions = Actions::new();
        // Even a search that got no further may have found a smaller start.
        if generations > 0 && (kind == Kind::Found || !lineage.starts_with(context.world())) {
            actions.push(WorldAction::LeadUp(Box::new(lineage.lead_up()?)).into());
        }
        // A notice hides the timeline, which has just grown.
        actions.push(if kind == Kind::Found { Notice::info(text) } else { Notice::lasting(text) }.into());
        if kind == Kind::Found && self.presses_ahead > 0 && !self.search.is_cut_short() {
            self.presses_ahead -= 1;
            actions.push(AppAction::Command(COMMAND));
        } else {
            self.presses_ahead = 0;
        }
        self.lineage = Some(lineage);
        Ok(actions)
    }
}

impl Feature for Parents {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        match command {
            COMMAND if self.search.is_running() => self.presses_ahead += 1,
            COMMAND => return Some(self.start(context)),
            Command::Cancel if self.search.is_running() => self.search.cut_short(),
            _ => return None,
        }
        Some(Ok(Actions::new()))
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        let mut actions = Actions::new();
        match self.search.update(context, &mut actions) {
            Some(Ok(lineage)) => return self.finish(lineage, context),
            Some(Err(error)) => actions.push(Notice::error(error).into()),
            None => {}
        }
        if !self.search.is_running() && !actions.is_empty() {
            self.presses_ahead = 0;
        }
        Ok(actions)
    }

    fn draw_hints(&self, painter: &mut Painter, context: Context) -> bool {
        self.search.draw(painter, context)
    }
}
