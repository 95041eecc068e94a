//! Actions that are too slow for the event loop, because the world is large.
//!
//! Such an action is applied to *forks* of the document and the view in another thread. Meanwhile the screen shows the
//! world as it was, and takes actions on the view. When the forks come back they are joined, and Esc just forgets them.

use std::sync::{Arc, Mutex};

use torus_life::error::{Error, Result};

use super::App;
use super::action::{Action, Before};
use super::document::{Document, Playback};
use super::task::{Task, lock};
use super::view::{Camera, View};

struct Forks {
    document: Document,
    view: View,
    result: Result<()>,
}

#[derive(Clone)]
pub(super) struct Job {
    /// Shared with any bookmark, so that the job goes on while the Esc that stopped it may yet be taken back.
    task: Arc<Mutex<Task<Forks>>>,
    label: &'static str,
    /// The camera and playback at the fork, to tell what the job has changed from what the user has.
    camera: Camera,
    playback: Playback,
}

impl App {
    pub(super) fn set_job(&mut self, job: Option<Job>) {
        self.document.job_label = job.as_ref().map(|job| job.label);
        self.job = job;
        self.view.redraw();
    }

    pub(super) fn start_job(&mut self, label: &'static str, action: Action) {
        let mut document = self.document.fork();
        let mut view = self.view.fork();
        let task = self.document.tasks.spawn("Changing the world", move |_| {
            let result = action.apply(&mut document, &mut view);
            Ok(Forks { document, view, result })
        });
        let task = Arc::new(Mutex::new(task));
        self.set_job(Some(Job { task, label, camera: self.view.camera, playback: self.document.playback }));
    }

    /// Takes over the result of the job, if that has finished.
    pub(super) fn finish_job(&mut self) -> Result<()> {
        let Some(job) = self.job.clone() else { return Ok(()) };
        let Some(finished) = lock(&job.task).poll() else { return Ok(()) };
        self.set_job(None);
        let forks = finished.map_err(Error::world)?;
        let before = Before::new(&self.document, &self.view, None);
        self.document.join(forks.document, &job.playback, self.view.now);
        self.view.join(forks.view, &job.camera);
        before.restore_invariants(&mut self.document, &mut self.view);
        forks.result?;
        self.answer_requests()
    }

    pub(super) fn cancel_job(&mut self) {
        self.set_job(None);
        self.view.tool.set_drag(None);
    }
}
