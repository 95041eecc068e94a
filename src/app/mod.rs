//! The state of the full screen, and how events change it.
//!
//! [`App::update`] turns an event into actions and carries them out. It does no I/O and reads no clock, so
//! behaviour is tested without a terminal or a wait.

pub(crate) mod action;
pub(crate) mod command;
pub(crate) mod document;
mod escape;
pub(crate) mod feature;
pub(crate) mod files;
mod input;
mod job;
pub(crate) mod keymap;
pub(crate) mod message;
mod mouse;
pub(crate) mod panels;
mod quitting;
mod run_command;
pub(crate) mod settings;
pub(crate) mod setup;
mod show;
pub(crate) mod speed;
pub(crate) mod task;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tick;
pub(crate) mod view;
pub(crate) mod viewing_time;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use action::Before;
use action::{Action, ShapeAction};
use command::Command;
use document::{Activity, Document};
use escape::BeforeEscape;
use feature::OverlaySlot;
use feature::{Actions, AppAction, Context, Feature, Overlay, PictureOffer};
use files::Files;
use job::Job;
use keymap::Keymap;
use message::{Effect, Event};
use mouse::Mouse;
use panels::Question;
use quitting::Interruption;
use settings::Settings;
use show::UserWorld;
use torus_life::error::Result;
use torus_life::pattern::Pattern;
use view::Display;
use view::{Notice, Request, View, ViewAction};

use crate::paint::widgets::Targets;

pub(crate) struct App {
    /// The world, its history and its playback.
    document: Document,
    view: View,
    features: Vec<Box<dyn Feature>>,
    overlay: OverlaySlot,
    mouse: Mouse,
    files: Files,
    job: Option<Job>,
    /// An action on at least so many bytes of cells is done as a job.
    min_job_bytes: usize,
    /// What has to wait for a job or a replay to end, in order.
    waiting: VecDeque<AppAction>,
    user_world: UserWorld,
    before_escape: BeforeEscape,
    interruption: Interruption,
    effects: Vec<Effect>,
}

impl App {
    /// `keymap` must have the commands of the `features`.
    pub fn new(
        document: Document,
        features: Vec<Box<dyn Feature>>,
        keymap: Keymap,
        settings: &Settings,
        display: Display,
        now: Instant,
    ) -> Self {
        Self {
            view: View::new(&document, settings, Arc::new(keymap), display, now),
            document,
            features,
            overlay: OverlaySlot::default(),
            mouse: Mouse::default(),
            files: Files::default(),
            job: None,
            min_job_bytes: settings.min_job_bytes,
            waiting: VecDeque::new(),
            user_world: UserWorld::Shown,
            before_escape: BeforeEscape::default(),
            interruption: Interruption::None,
            effects: Vec::new(),
        }
    }

    pub fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.view.now = now;
        if let Err(error) = self.react_to(event) {
            self.waiting.clear();
            self.document.playback.pause();
            self.view.show(Notice::error(error.to_string()));
        }
        self.take_effects()
    }

    fn react_to(&mut self, event: Event) -> Result<()> {
        self.receive(event)?;
        self.poll_tasks()?;
        self.catch_up()?;
        self.update_features()
    }

    /// Takes whatever tasks have finished.
    fn poll_tasks(&mut self) -> Result<()> {
        self.finish_job()?;
        let context = Context::new(&self.document, &self.view);
        let mut news = vec![self.files.poll(context)];
        news.extend(self.features.iter_mut().map(|feature| feature.poll(context)));
        news.push(self.overlay.get_mut().and_then(|overlay| overlay.poll(context)));
        if self.files.take_failure_to_keep() && !self.was_forced_to_quit() {
            self.interruption = Interruption::Warned;
        }
        for actions in news.into_iter().flatten() {
            self.view.redraw();
            self.perform(actions)?;
        }
        Ok(())
    }

    /// Tasks come first, so that a write is started even if the program is to end.
    fn take_effects(&mut self) -> Vec<Effect> {
        let tasks = self.document.tasks.take_new().into_iter().map(Effect::Start);
        tasks.chain(self.effects.drain(..)).collect()
    }

    /// When the app next wants an [`Event::Tick`]; `None` if nothing happens until the user acts.
    pub fn wake_at(&self) -> Option<Instant> {
        let other = match self.overlay() {
            Some(overlay) => overlay.wake_at(),
            None => self.features.iter().filter_map(|feature| feature.wake_at()).min(),
        };
        tick::next_tick_at(&self.document, &self.view).into_iter().chain(other).min()
    }

    pub fn needs_frame(&self) -> bool {
        !self.view.frame.is_current
    }

    /// Comes before each frame is drawn.
    pub fn prepare_frame(&mut self) -> Vec<Effect> {
        self.apply(ViewAction::PrepareFrame).ok();
        let context = Context::new(&self.document, &self.view);
        for feature in &mut self.features {
            feature.prepare_frame(context);
        }
        self.files.record_frame(context);
        // During a replay the picture stays as it is, marks and all.
        if !self.document.is_replaying() {
            let mut scene = Cow::Borrowed(self.view.frame.scene_on_screen());
            for feature in &self.features {
                feature.mark_scene(&mut scene, context);
            }
            let marked = if let Cow::Owned(scene) = scene { Some(scene) } else { None };
            self.view.frame.set_feature_marks(marked);
        }
        self.take_effects()
    }

    /// Takes the clickable areas of the frame that was just drawn.
    pub fn set_targets(&mut self, targets: Targets) {
        self.mouse.set_targets(targets);
    }

    /// Adds a feature that has no commands, and is wanted only in some runs of the program.
    pub fn add_feature(&mut self, feature: impl Feature + 'static) {
        self.features.push(Box::new(feature));
    }

    pub fn features(&self) -> &[Box<dyn Feature>] {
        &self.features
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(&self.document, &self.view)
    }

    pub fn overlay(&self) -> Option<&dyn Overlay> {
        self.overlay.get()
    }

    pub fn is_recording(&self) -> bool {
        self.files.is_recording()
    }

    /// Says that the world has come from this file, as `pattern`.
    pub fn set_path(&mut self, path: PathBuf, pattern: Option<&Pattern>) -> Result<()> {
        let context = Context::new(&self.document, &self.view);
        let notice = pattern.and_then(|pattern| self.files.note_read(&path, pattern, context));
        self.files.remember_path(path, &self.document);
        notice.map_or(Ok(()), |notice| self.apply(notice))
    }

    /// Says that this picture was the last file to be opened.
    pub fn set_picture_path(&mut self, path: PathBuf) {
        self.files.note_last_path(path);
    }

    /// Hands a picture to the feature that previews it. A show has none.
    pub fn offer_picture(&mut self, offer: &PictureOffer) -> Result<()> {
        match self.ask_features(|feature, context| feature.take_picture(offer, context)) {
            Some(actions) => self.perform(actions),
            None => self.apply(Notice::error("A picture cannot be opened here")),
        }
    }

    /// The way to change the document or the view. After an error both are still sound.
    pub fn apply(&mut self, action: impl Into<Action>) -> Result<()> {
        self.change(action.into())?;
        self.answer_requests()
    }

    /// A slow action only begins here, as a job.
    fn change(&mut self, action: Action) -> Result<()> {
        let before = Before::new(&self.document, &self.view, Some(&action));
        if !action.redraws_by_itself() {
            self.view.redraw();
        }
        if action.pauses() {
            self.document.playback.pause();
        }
        if let Some(activity @ Activity::Job(_)) = self.document.activity() {
            if matches!(action, Action::Cancel) {
                self.cancel_job();
                return Ok(());
            }
            if !action.can_interrupt(activity) {
                self.cancel_job();
            }
        }
        let result = match action.cost(&self.document, &self.view) {
            Some(cost) if cost.bytes >= self.min_job_bytes => {
                self.start_job(cost.label, action);
                Ok(())
            }
            _ => action.apply(&mut self.document, &mut self.view),
        };
        before.restore_invariants(&mut self.document, &mut self.view);
        result
    }

    fn answer_requests(&mut self) -> Result<()> {
        for request in std::mem::take(&mut self.view.requests) {
            match request {
                Request::Copy(copied) => self.effects.push(Effect::Copy(copied)),
                Request::Keep(session) => files::keep(*session, &self.document.tasks),
                Request::Remember(preferences) => files::remember(preferences, &self.document.tasks),
                Request::ConfirmReshape { question, topology } => {
                    let on_yes = ShapeAction::Reshape(topology).into();
                    self.perform_one(AppAction::open(Question::new("Change size", &question, on_yes)))?;
                }
            }
        }
        Ok(())
    }

    /// Does what has waited, until the document is busy again or the clipboard is awaited.
    fn catch_up(&mut self) -> Result<()> {
        while self.document.activity().is_none()
            && !matches!(self.effects.last(), Some(Effect::ReadClipboard))
            && let Some(action) = self.waiting.pop_front()
        {
            // What this action leaves waiting comes before the rest.
            let rest = std::mem::take(&mut self.waiting);
            self.view.redraw();
            self.perform_one(action)?;
            self.waiting.extend(rest);
        }
        Ok(())
    }

    /// Features wait while an overlay is open, which may be about the world as it is.
    fn update_features(&mut self) -> Result<()> {
        // An action may begin or end a show, which replaces the features.
        let mut index = 0;
        while self.overlay.get().is_none()
            && let Some(feature) = self.features.get_mut(index)
        {
            let actions = feature.update(Context::new(&self.document, &self.view))?;
            self.perform(actions)?;
            index += 1;
        }
        Ok(())
    }

    fn perform(&mut self, actions: Actions) -> Result<()> {
        for action in actions {
            self.perform_one(action)?;
        }
        Ok(())
    }

    fn perform_one(&mut self, action: AppAction) -> Result<()> {
        if self.document.activity().is_some_and(|activity| action.must_wait(activity)) {
            self.waiting.push_back(action);
            return Ok(());
        }
        let context = Context::new(&self.document, &self.view);
        let next = match action {
            AppAction::Apply(action) => return self.apply(action),
            AppAction::Submit(action) => return self.submit(action),
            AppAction::Key(key) => return self.handle_key(key),
            AppAction::Input(event) => return self.handle(event),
            AppAction::Command(Command::Quit) => return self.quit(),
            AppAction::Command(command) => self.actions_for(command)?,
            AppAction::File(action) => self.files.apply(action, context)?,
            AppAction::OfferPicture(offer) => return self.offer_picture(&offer),
            AppAction::OpenOverlay(overlay) => self.overlay.open(overlay, context),
            AppAction::CloseOverlay => self.overlay.close(context),
            AppAction::BeginShow(show) => return self.begin_show(show),
            AppAction::EndShow if self.end_show()? => return Ok(()),
            AppAction::EndShow => vec![Effect::Quit.into()],
            AppAction::Effect(effect) => {
                self.effects.push(effect);
                return Ok(());
            }
        };
        self.perform(next)
    }

    fn actions_for(&mut self, command: Command) -> Result<Actions> {
        if !self.is_show()
            && let Some(overlay) = self.overlay.reopen(command, Context::new(&self.document, &self.view))
        {
            return Ok(vec![AppAction::OpenOverlay(overlay)]);
        }
        match self.ask_features(|feature, context| feature.command(command, context)) {
            Some(actions) => actions,
            None => Ok(run_command::actions_for(command, self.context(), &self.files)),
        }
    }

    fn submit(&mut self, action: Action) -> Result<()> {
        if let Err(error) = self.change(action) {
            return self.with_overlay(|overlay, _| overlay.refused(&error));
        }
        self.perform_one(AppAction::CloseOverlay)?;
        self.answer_requests()
    }

    /// The answer of the first feature that has one.
    fn ask_features<T>(&mut self, mut ask: impl FnMut(&mut dyn Feature, Context) -> Option<T>) -> Option<T> {
        let context = Context::new(&self.document, &self.view);
        self.features.iter_mut().find_map(|feature| ask(feature.as_mut(), context))
    }

    /// Lets the overlay, if there is one, handle something, and does what it asks.
    fn with_overlay(&mut self, handle: impl FnOnce(&mut dyn Overlay, Context) -> Actions) -> Result<()> {
        let context = Context::new(&self.document, &self.view);
        let actions = self.overlay.get_mut().map(|overlay| handle(overlay, context));
        self.perform(actions.unwrap_or_default())
    }
}
