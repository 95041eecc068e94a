//! The tick: it steps the world when a generation is due, and does whatever else comes with time.

use std::time::Instant;

use torus_life::engine::Work;
use torus_life::error::Result;

use super::command::Command;
use super::document::Document;
use super::view::{Request, View};
use crate::storage::EndingKind;

/// When the next tick is wanted; `None` if nothing happens until the user acts.
pub(super) fn next_tick_at(document: &Document, view: &View) -> Option<Instant> {
    let is_searching = wants_verdict(document, view) && document.has_verdict_work();
    let times = [
        next_step_at(document, view),
        is_searching.then_some(view.now),
        document.autosave_due_at(),
        view.next_fade_at(),
    ];
    times.into_iter().flatten().min()
}

pub(super) fn tick(document: &mut Document, view: &mut View) -> Result<()> {
    let now = view.now;
    let is_due = |time: Option<Instant>| time.is_some_and(|time| time <= now);
    view.fade();
    if is_due(document.autosave_due_at()) {
        autosave(document, view)?;
    }

    let mut work = Work::ZERO;
    if is_due(next_step_at(document, view)) {
        let was_playing = document.playback.is_playing();
        work = document.step(now)?;
        let has_paused = document.playback.next_step_at(now).is_none();
        if has_paused {
            view.redraw();
            if was_playing {
                note_ending(document, view)?;
            }
        }
    }

    if wants_verdict(document, view) {
        if document.search_for_verdict(work)? {
            view.redraw();
        }
        if let Some(generation) = document.take_verdict_to_pause_at() {
            document.go_to(generation, now)?;
            view.redraw();
        }
    }
    Ok(())
}

/// Says why playing has paused, or starts again, if the run has come to its ending.
fn note_ending(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(ending) = document.history.provenance().ending else { return Ok(()) };
    if ending.generation != document.world().generation() {
        return Ok(());
    }
    let [play, reset] = [Command::PlayPause, Command::Reset].map(|command| view.keymap.label(command));
    match ending.kind {
        EndingKind::Near | EndingKind::Far => {
            // It is shown in one bright colour, without trails or a cursor on it.
            view.frame.forget_ages();
            view.camera.hide_cursor();
            view.notify(format!(
                "This is the ending that you gave. {play} plays on, {reset} goes back to the start"
            ));
        }
        EndingKind::Stop => view.notify(format!("The pattern's script stops here; {play} plays on")),
        EndingKind::Loop => {
            document.history.seek_keyframe(*document.history.span().start())?;
            document.playback.play(view.now);
        }
    }
    Ok(())
}

/// The world holds still while the pointer paints or selects, and during a job.
fn next_step_at(document: &Document, view: &View) -> Option<Instant> {
    if view.tool.is_dragging() || document.job_label.is_some() {
        return None;
    }
    document.playback.next_step_at(view.now)
}

/// Without a status line there is nowhere to show a verdict.
fn wants_verdict(document: &Document, view: &View) -> bool {
    (view.camera.has_bars() || document.playback.waits_for_verdict()) && document.job_label.is_none()
}

/// Stores what has been drawn since the last time.
pub(super) fn autosave(document: &mut Document, view: &mut View) -> Result<()> {
    if let Some(session) = document.take_autosave(view.now)? {
        view.requests.push(Request::Keep(Box::new(session)));
    }
    Ok(())
}
