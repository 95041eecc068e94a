//! The system's clipboard. It has a thread, because whoever holds the clipboard may be slow to hand it over.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// The keys wait meanwhile, so that they act on what was pasted.
const MAX_WAIT: Duration = Duration::from_millis(500);

type Job = Box<dyn FnOnce(&mut arboard::Clipboard) + Send>;

/// Nothing is opened until it is first used.
#[derive(Default)]
pub(super) struct Clipboard {
    worker: Option<Worker>,
    /// What it held when it was last written or read.
    known: Option<String>,
}

impl Clipboard {
    /// Returns whether that has worked.
    pub fn set_text(&mut self, text: String) -> bool {
        let own = text.clone();
        let is_set = self.with_clipboard(|clipboard| clipboard.set_text(own).ok()).is_some();
        if is_set {
            self.known = Some(text);
        }
        is_set
    }

    /// The text that another program has put there since the last call.
    pub fn new_text(&mut self) -> Option<String> {
        let text = self.with_clipboard(|clipboard| clipboard.get_text().ok())?;
        if self.known.as_ref() == Some(&text) {
            return None;
        }
        self.known = Some(text.clone());
        Some(text)
    }

    fn with_clipboard<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut arboard::Clipboard) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        // Over ssh, this machine's clipboard is not the one in front of the user.
        if std::env::var_os("SSH_CONNECTION").is_some() {
            return None;
        }
        let (sender, answer) = mpsc::channel();
        let jobs = &self.worker.get_or_insert_with(Worker::start).jobs;
        jobs.send(Box::new(move |clipboard| _ = sender.send(job(clipboard)))).ok()?;
        answer.recv_timeout(MAX_WAIT).ok()?
    }
}

/// On X11 a copy lasts only as long as its owner. Closing hands it to the desktop, so the program waits for that.
impl Drop for Clipboard {
    fn drop(&mut self) {
        if let Some(Worker { jobs, ended }) = self.worker.take() {
            drop(jobs);
            ended.recv_timeout(MAX_WAIT).ok();
        }
    }
}

struct Worker {
    jobs: Sender<Job>,
    ended: Receiver<()>,
}

impl Worker {
    /// Without a clipboard or a thread, every job is dropped undone.
    fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (end, ended) = mpsc::channel();
        let work = move || {
            if let Ok(mut clipboard) = arboard::Clipboard::new() {
                for job in queue {
                    job(&mut clipboard);
                }
            }
            end.send(()).ok();
        };
        std::thread::Builder::new().name("clipboard".into()).spawn(work).ok();
        Self { jobs, ended }
    }
}
