//! Takes back an Esc that turns out to have been the first byte of a mouse report.
//!
//! Esc has to act at once, and the rest of a report may be any time in coming. So what it changes is noted, until
//! other input shows that it was a key.

use std::collections::VecDeque;

use crossterm::event::KeyCode;
use torus_life::error::Result;

use super::App;
use super::action::{Action, Before};
use super::document::Playback;
use super::feature::AppAction;
use super::job::Job;
use super::keymap::Key;
use super::message::Event;
use super::mouse::Drag;
use super::show::SetAside;
use super::view::{Camera, Tool, ViewAction};

pub(super) const ESCAPE: Key = Key::plain(KeyCode::Esc);
/// The second byte of a report, which may pass as a key too.
const BRACKET: Key = Key::plain(KeyCode::Char('['));

/// All that [`Action::Cancel`] can change.
struct Bookmark {
    revision: u64,
    tool: Tool,
    camera: Camera,
    playback: Playback,
    job: Option<Job>,
}

#[derive(Default)]
pub(super) struct BeforeEscape {
    had_overlay: bool,
    /// `None` if the document was busy and has gone on, so that what it was like is no longer true.
    bookmark: Option<Bookmark>,
    stopped: Option<Stopped>,
    show: Option<SetAside>,
}

/// What an Esc dropped as it stopped a job or a replay.
struct Stopped {
    waiting: VecDeque<AppAction>,
    drag: Option<Drag>,
}

impl App {
    /// Sees each event before it acts.
    pub(super) fn watch_for_escape(&mut self, event: &Event) {
        match event {
            Event::Key(ESCAPE) => {
                let bookmark = if self.document.activity().is_none() { Some(self.bookmark()) } else { None };
                self.before_escape = BeforeEscape {
                    had_overlay: self.overlay().is_some(),
                    bookmark,
                    ..BeforeEscape::default()
                };
            }
            Event::Key(BRACKET) => {}
            Event::Key(_) | Event::Mouse(_) | Event::Paste(_) | Event::Resize(_) => {
                self.before_escape = BeforeEscape::default();
            }
            _ => {}
        }
    }

    /// Stops a job or a replay, and forgets what waited for it.
    pub(super) fn stop_activity(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        self.before_escape = BeforeEscape {
            bookmark: Some(self.bookmark()),
            stopped: Some(Stopped { waiting, drag: self.mouse.drag.take() }),
            ..BeforeEscape::default()
        };
        self.apply(Action::Cancel)
    }

    /// What had been noted was about the show's world, and not the user's.
    pub(super) fn note_ended_show(&mut self, show: SetAside) {
        let bookmark = Some(self.bookmark());
        self.before_escape = BeforeEscape { bookmark, show: Some(show), ..BeforeEscape::default() };
    }

    pub(super) fn take_back_escape(&mut self) -> Result<()> {
        let before = std::mem::take(&mut self.before_escape);
        let is_escape = |action: &AppAction| matches!(action, AppAction::Input(Event::Key(ESCAPE)));
        if let Some(place) = self.waiting.iter().rposition(is_escape) {
            self.waiting.truncate(place);
            return Ok(());
        }
        if let Some(bookmark) = before.bookmark
            && self.document.activity().is_none()
        {
            let is_same_world = self.document.revision == bookmark.revision;
            self.return_to(bookmark);
            if let Some(stopped) = before.stopped
                && is_same_world
            {
                self.waiting = stopped.waiting;
                self.mouse.drag = stopped.drag;
            }
        }
        if let Some(show) = before.show {
            self.resume_show(show);
            return Ok(());
        }
        for feature in &mut self.features {
            feature.take_back_cancel();
        }
        if before.had_overlay && self.overlay.restore() {
            self.apply(ViewAction::ClearNotice)?;
            self.with_overlay(|overlay, context| overlay.restored(context))?;
        }
        Ok(())
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark {
            revision: self.document.revision,
            tool: self.view.tool.clone(),
            camera: self.view.camera,
            playback: self.document.playback,
            job: self.job.clone(),
        }
    }

    fn return_to(&mut self, bookmark: Bookmark) {
        let before = Before::new(&self.document, &self.view, None);
        let is_same_world = self.document.revision == bookmark.revision;
        let drag = self.view.tool.drag();
        self.view.tool = bookmark.tool;
        self.view.tool.set_drag(drag);
        self.view.camera = bookmark.camera;
        // A world that has played on may have paused by itself since.
        if is_same_world || !bookmark.playback.is_playing() {
            self.document.playback = bookmark.playback;
            self.document.playback.restart_clock(self.view.now);
        }
        if is_same_world {
            self.set_job(bookmark.job);
        } else {
            self.view.tool.note_world_changed(false);
        }
        self.view.redraw();
        before.restore_invariants(&mut self.document, &mut self.view);
    }
}
