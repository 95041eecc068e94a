//! The census as a list, from which the view can be sent to each object.

use crossterm::event::KeyCode;
use rand::Rng;

use super::Overlay;
use super::list::steps_for;
use crate::analysis::Census;
use crate::app::{App, Command, Effect, Key};
use crate::error::Result;

pub(crate) struct CensusList {
    /// `None` while it is being counted.
    pub census: Option<Census>,
    pub selected: usize,
    job: u64,
    /// How many of the selected object have been visited.
    visits: usize,
}

impl CensusList {
    pub(super) fn shift(&mut self, steps: isize) {
        let rows = self.census.as_ref().map_or(0, |census| census.entries.len());
        self.selected = self.selected.saturating_add_signed(steps).min(rows.saturating_sub(1));
        self.visits *= usize::from(steps == 0);
    }
}

impl App {
    pub(in crate::app) fn open_census(&mut self) -> Result<()> {
        if self.world().rule().states() > 2 {
            self.tell("A census needs a rule with two states");
            return Ok(());
        }
        self.playback.stop();
        let list = match self.last_census.take() {
            Some(list) => list,
            None => {
                let job = self.random.next_u64();
                self.effects.push(Effect::Count { job, world: self.world().snapshot()? });
                CensusList { census: None, selected: 0, job, visits: 0 }
            }
        };
        self.overlay = Some(Overlay::Census(list));
        Ok(())
    }

    pub(in crate::app) fn receive_census(&mut self, job: u64, result: Result<Census, String>) {
        match (&mut self.overlay, result) {
            (Some(Overlay::Census(list)), Ok(census)) if list.job == job => list.census = Some(census),
            (Some(Overlay::Census(list)), Err(error)) if list.job == job => {
                self.overlay = None;
                self.complain(error);
            }
            _ => {}
        }
    }

    pub(super) fn press_in_census(&mut self, key: Key, command: Option<Command>) {
        let Some(Overlay::Census(list)) = &mut self.overlay else { return };
        let entry = list.census.as_ref().and_then(|census| census.entries.get(list.selected));
        match (key.code, command, entry) {
            (KeyCode::Enter, _, Some(entry)) => {
                let visit = list.visits % entry.places.len();
                let (place, which) = (
                    entry.places[visit],
                    format!("{} {} of {}", entry.name().unwrap_or(entry.apgcode()), visit + 1, entry.count()),
                );
                list.visits += 1;
                self.close_overlay();
                self.point_out(place);
                self.show_notice(
                    &format!("{which}; {} then Enter shows the next", self.key_for(Command::Census)),
                    false,
                    None,
                );
            }
            (_, Some(Command::Census), _) => self.close_overlay(),
            (_, Some(Command::CursorUp), _) => list.shift(-1),
            (_, Some(Command::CursorDown), _) => list.shift(1),
            _ => list.shift(steps_for(key).unwrap_or(0)),
        }
    }
}
