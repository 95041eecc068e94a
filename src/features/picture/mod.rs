//! The preview of a picture: its cells as they will be, with the few things that can be changed about them.

mod conversion;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use crossterm::event::KeyCode;
use torus_life::geometry::Size;

use crate::app::action::{TimeAction, ToolAction, WorldAction};
use crate::app::command::Command;
use crate::app::feature::{Actions, AppAction, Context, Feature, Hint, Overlay, PictureOffer};
use crate::app::keymap::Key;
use crate::app::panels::Freeze;
use crate::app::setup::WorldOptions;
use crate::app::task::Task;
use crate::app::view::Notice;
use crate::app::viewing_time;
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;
use crate::picture::{Picture, PictureKind, Threshold, Treatment};
use conversion::{Conversion, room_in_window};

/// A key or a step of the wheel moves the threshold by so many percent.
const THRESHOLD_STEP: i64 = 5;

const HINTS: &[Hint] = &[
    ("Enter", "open", KeyCode::Enter),
    ("Tab", "stamp", KeyCode::Tab),
    ("i", "invert", KeyCode::Char('i')),
    ("d", "dither", KeyCode::Char('d')),
    ("f", "fit", KeyCode::Char('f')),
    ("←→", "threshold", KeyCode::Right),
    ("Esc", "cancel", KeyCode::Esc),
];

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Pictures)
}

struct Pictures;

impl Feature for Pictures {
    fn take_picture(&mut self, offer: &PictureOffer, context: Context) -> Option<Actions> {
        Some(vec![AppAction::open(PicturePreview::new(offer, context))])
    }
}

#[derive(Clone, Copy)]
enum Destination {
    NewWorld,
    Stamp,
}

struct PicturePreview {
    picture: Arc<Picture>,
    options: WorldOptions,
    /// What the user has asked for.
    treatment: Treatment,
    is_for_light_theme: bool,
    /// The latest that is ready, which may be for an earlier treatment.
    shown: Option<Conversion>,
    converting: Task<Conversion>,
    /// Chosen before the cells were ready.
    destination: Option<Destination>,
    freeze: Freeze,
}

impl PicturePreview {
    fn new(offer: &PictureOffer, context: Context) -> Self {
        let picture = offer.picture.clone();
        let given = context.document.factory.options();
        let options = if offer.is_argument { given } else { WorldOptions { rule: None, at: None, ..given } };
        let usual = match options.fixed_size() {
            Some(size) => picture.treatment_for_world(size),
            None => picture.usual_treatment(room_in_window(context)),
        };
        let treatment = Treatment { threshold: offer.threshold, is_inverted: offer.is_inverted, ..usual };
        Self {
            picture,
            options,
            treatment,
            is_for_light_theme: false,
            shown: None,
            converting: Task::default(),
            destination: None,
            freeze: Freeze::default(),
        }
    }

    fn room(&self, context: Context) -> Size {
        self.options.fixed_size().unwrap_or_else(|| room_in_window(context))
    }

    /// Whether fitting it makes a difference, and its own size is possible too.
    fn can_switch_fit(&self, context: Context) -> bool {
        let own_size = self.picture.size_in(None);
        self.picture.size_in(Some(self.room(context))) != own_size
            && self.options.fixed_size().is_none_or(|size| size.holds(own_size))
    }

    fn move_threshold(&mut self, steps: i64) {
        let place = (self.treatment.threshold.percent() + THRESHOLD_STEP / 2) / THRESHOLD_STEP + steps;
        self.treatment.threshold = Threshold::from_percent(place * THRESHOLD_STEP);
    }

    /// Brings the cells up to date, one conversion at a time, and sends them on once they are.
    fn advance(&mut self, context: Context) -> Actions {
        // On a light theme a photograph would be its own negative. The terminal may tell of its background late.
        let is_light = context.view.appearance.theme.is_light();
        if self.picture.kind == PictureKind::Photograph && is_light != self.is_for_light_theme {
            self.is_for_light_theme = is_light;
            self.treatment.is_inverted = !self.treatment.is_inverted;
        }
        let shrunk_to = self.too_small_world(context);
        if self.treatment.room.is_some() {
            self.treatment.room = Some(shrunk_to.unwrap_or(self.room(context)));
        }
        let Some(shown) = self.shown.as_ref().filter(|shown| shown.treatment == self.treatment) else {
            if !self.converting.is_pending() {
                let (picture, treatment, options) = (self.picture.clone(), self.treatment, self.options);
                self.converting = context
                    .tasks
                    .spawn("Converting the picture", move |_| Conversion::new(&picture, treatment, &options));
            }
            return Actions::new();
        };
        match self.destination.take() {
            Some(Destination::NewWorld) => vec![
                AppAction::CloseOverlay,
                WorldAction::OpenAsItIs(shown.pattern.clone()).into(),
                TimeAction::Linger(viewing_time::FOR_PICTURE).into(),
            ],
            Some(Destination::Stamp) => {
                let mut actions =
                    vec![AppAction::CloseOverlay, ToolAction::Hold(shown.pattern.clone()).into()];
                if let Some(world) = shrunk_to {
                    actions.push(Notice::info(format!("Shrunk to fit this world of {world} cells")).into());
                }
                actions
            }
            None => Actions::new(),
        }
    }

    /// The size of the world, if a picture that is scaled anyway must be scaled further to be stamped on it.
    fn too_small_world(&self, context: Context) -> Option<Size> {
        if self.treatment.room.is_none() || !matches!(self.destination, Some(Destination::Stamp)) {
            return None;
        }
        let size = self.picture.size_in(Some(self.room(context)));
        context.world().size().filter(|world| !world.holds(size))
    }
}

impl Overlay for PicturePreview {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        view::draw(self, painter, space, context);
    }

    fn hints(&self) -> &'static [Hint] {
        HINTS
    }

    fn opened(&mut self, context: Context) -> Actions {
        let mut actions = self.freeze.begin(context);
        actions.extend(self.advance(context));
        actions
    }

    fn closed(&mut self) -> Actions {
        self.freeze.end()
    }

    fn restored(&mut self, context: Context) -> Actions {
        self.opened(context)
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match key.code {
            KeyCode::Enter => self.destination = Some(Destination::NewWorld),
            KeyCode::Tab => self.destination = Some(Destination::Stamp),
            KeyCode::Char('i') => self.treatment.is_inverted = !self.treatment.is_inverted,
            KeyCode::Char('d') => self.treatment.is_dithered = !self.treatment.is_dithered,
            KeyCode::Char('f') if self.can_switch_fit(context) => {
                self.treatment.room = match self.treatment.room {
                    Some(_) => None,
                    None => Some(self.room(context)),
                };
            }
            KeyCode::Left | KeyCode::Down | KeyCode::Char('-') => self.move_threshold(-1),
            KeyCode::Right | KeyCode::Up | KeyCode::Char('+') => self.move_threshold(1),
            _ => {
                // A walk through a folder goes on past a picture.
                if let Some(command @ (Command::NextFile | Command::PreviousFile)) =
                    context.keymap.command(key)
                {
                    return vec![AppAction::CloseOverlay, AppAction::Command(command)];
                }
            }
        }
        self.advance(context)
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.move_threshold(-steps as i64);
        self.advance(context)
    }

    /// Each place on the slider is a button, whose number is its percentage.
    fn click_button(&mut self, percent: usize, context: Context) -> Actions {
        self.treatment.threshold = Threshold::from_percent(percent as i64);
        self.advance(context)
    }

    fn poll(&mut self, context: Context) -> Option<Actions> {
        match self.converting.poll() {
            Some(Ok(conversion)) => {
                self.shown = Some(conversion);
                Some(self.advance(context))
            }
            Some(Err(error)) => Some(vec![AppAction::CloseOverlay, Notice::error(error).into()]),
            // The window may have changed its size.
            None => Some(self.advance(context)).filter(|actions| !actions.is_empty()),
        }
    }
}
