//! Work in the background: a closure that runs on another thread, and a handle that its owner polls.
//!
//! [`Tasks::spawn`] only notes the closure, so the app itself starts no threads and does no I/O. The event loop hands
//! it to a [`TaskRunner`], and is woken whenever there is something new to poll. A handle that is dropped or replaced
//! cancels its task, so an answer to an old question can never be taken for a new one.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use torus_life::Cancellation;
use torus_life::format::RuleLibrary;

use crate::storage::StateFolder;

/// A task's value, or the words for the user if it failed.
pub(crate) type TaskResult<T> = Result<T, String>;

/// What tasks know of the machine that they run on.
pub(crate) struct Environment {
    pub pattern_folders: Vec<PathBuf>,
    pub rules: RuleLibrary,
    pub state: Option<Mutex<StateFolder>>,
    /// Where a file goes whose name the user has typed.
    pub place_for: Box<dyn Fn(&Path) -> PathBuf + Send + Sync>,
    /// The local time of day, as it is written.
    pub clock: fn() -> String,
    /// The number of the soup before which a search stops.
    pub soup_limit: u64,
}

impl Environment {
    /// The folder for what is kept between runs; `None` for a user with no home.
    pub fn state(&self) -> Option<MutexGuard<'_, StateFolder>> {
        self.state.as_ref().map(lock)
    }
}

/// The tasks of one queue run one after the other, and the program waits for them before it ends. The user hears of
/// their errors even if their handles have been dropped, so a write needs no owner.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Queue(pub &'static str);

impl Queue {
    /// For writing files, and for reading what earlier writes have left.
    pub const FILES: Self = Self("files");
}

/// What a task and its handle both hold.
struct Shared<T, P> {
    cancellation: Cancellation,
    is_handle_dropped: AtomicBool,
    progress: Mutex<Option<P>>,
    result: Mutex<Option<TaskResult<T>>>,
}

/// A task that panics is reported by itself, so a poisoned lock is no further error.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The handle of a task that ends with a `T`, and may report a `P` meanwhile. The default has no task.
pub(crate) struct Task<T, P = ()>(Option<Arc<Shared<T, P>>>);

impl<T, P> Default for Task<T, P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T, P> Task<T, P> {
    /// Whether there is a result still to come or to be taken.
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.0.as_ref().is_some_and(|shared| lock(&shared.result).is_some())
    }

    /// Takes the result, if it is there. The handle then has no task.
    pub fn poll(&mut self) -> Option<TaskResult<T>> {
        let result = lock(&self.0.as_ref()?.result).take()?;
        self.0 = None;
        Some(result)
    }

    /// Takes the latest report, if there is a new one.
    pub fn progress(&self) -> Option<P> {
        lock(&self.0.as_ref()?.progress).take()
    }

    /// Asks the task to stop, but still takes its result, such as the best that it has found.
    pub fn cut_short(&self) {
        if let Some(shared) = &self.0 {
            shared.cancellation.cancel();
        }
    }

    pub fn cancel(&mut self) {
        *self = Self::default();
    }
}

impl<T, P> Drop for Task<T, P> {
    fn drop(&mut self) {
        if let Some(shared) = &self.0 {
            shared.is_handle_dropped.store(true, Ordering::SeqCst);
            shared.cancellation.cancel();
        }
    }
}

/// What a running task is given.
pub(crate) struct TaskContext<'a, P> {
    pub environment: &'a Environment,
    pub cancellation: &'a Cancellation,
    progress: &'a Mutex<Option<P>>,
    wake: &'a dyn Fn(),
}

impl<P> TaskContext<'_, P> {
    /// Replaces any report that has not been taken yet.
    pub fn report(&self, progress: P) {
        *lock(self.progress) = Some(progress);
        (self.wake)();
    }
}

/// Gives a handle its result. If it is dropped without one, for lack of a thread, it gives an error.
struct Sender<T, P> {
    name: &'static str,
    shared: Arc<Shared<T, P>>,
    result: Option<TaskResult<T>>,
}

impl<T, P> Drop for Sender<T, P> {
    fn drop(&mut self) {
        let result = self.result.take().unwrap_or_else(|| Err(format!("{} could not be started", self.name)));
        *lock(&self.shared.result) = Some(result);
    }
}

/// Runs a task, and returns its error if its handle is no longer there to take it.
type Body = Box<dyn FnOnce(&Environment, &dyn Fn()) -> Option<String> + Send>;

/// A task that has not been started.
pub(crate) struct NewTask {
    /// What it does, such as "Counting".
    pub name: &'static str,
    queue: Option<Queue>,
    body: Body,
}

/// The tasks that have not been started. Its clones share them.
#[derive(Clone, Default)]
pub(crate) struct Tasks(Arc<Mutex<Vec<NewTask>>>);

impl Tasks {
    /// The program may end while it runs.
    pub fn spawn<T: Send + 'static, P: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce(&TaskContext<P>) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T, P> {
        self.add(name, None, work)
    }

    /// For a task that has something to save.
    pub fn spawn_in<T: Send + 'static, P: Send + 'static>(
        &self,
        queue: Queue,
        name: &'static str,
        work: impl FnOnce(&TaskContext<P>) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T, P> {
        self.add(name, Some(queue), work)
    }

    fn add<T: Send + 'static, P: Send + 'static>(
        &self,
        name: &'static str,
        queue: Option<Queue>,
        work: impl FnOnce(&TaskContext<P>) -> anyhow::Result<T> + Send + 'static,
    ) -> Task<T, P> {
        let shared = Arc::new(Shared {
            cancellation: Cancellation::default(),
            is_handle_dropped: AtomicBool::new(false),
            progress: Mutex::new(None),
            result: Mutex::new(None),
        });
        let sender = Sender { name, shared: shared.clone(), result: None };
        let body = move |environment: &Environment, wake: &dyn Fn()| {
            let mut sender = sender;
            let Shared { cancellation, is_handle_dropped, progress, .. } = &*sender.shared;
            let context = TaskContext { environment, cancellation, progress, wake };
            let result = match panic::catch_unwind(AssertUnwindSafe(|| work(&context))) {
                Ok(result) => result.map_err(|error| format!("{error:#}")),
                Err(_) => Err(format!("{name} failed through a bug")),
            };
            if is_handle_dropped.load(Ordering::SeqCst) {
                return result.err();
            }
            sender.result = Some(result);
            None
        };
        lock(&self.0).push(NewTask { name, queue, body: Box::new(body) });
        Task(Some(shared))
    }

    pub fn take_new(&self) -> Vec<NewTask> {
        std::mem::take(&mut lock(&self.0))
    }
}

/// What a runner tells the event loop.
pub(crate) enum TaskNews {
    /// Some handle has a result or a report.
    Ready,
    /// A task in a queue has failed, and has no handle to take the error.
    Failed(String),
}

type Run = Box<dyn FnOnce() + Send>;

/// The thread of one queue.
struct Worker {
    runs: mpsc::Sender<Run>,
    thread: JoinHandle<()>,
}

impl Worker {
    fn start(queue: Queue) -> Option<Self> {
        let (runs, waiting) = mpsc::channel::<Run>();
        let work = move || {
            for run in waiting {
                run();
            }
        };
        let thread = thread::Builder::new().name(queue.0.into()).spawn(work).ok()?;
        Some(Self { runs, thread })
    }
}

/// Gives a thread to each queue, and to each task that is in none.
pub(crate) struct TaskRunner {
    environment: Arc<Environment>,
    tell: Arc<dyn Fn(TaskNews) + Send + Sync>,
    workers: HashMap<Queue, Worker>,
}

impl TaskRunner {
    pub fn new(environment: Environment, tell: impl Fn(TaskNews) + Send + Sync + 'static) -> Self {
        // Started at once, so that the world can still be kept when no more threads are to be had.
        let workers = Worker::start(Queue::FILES).map(|worker| (Queue::FILES, worker)).into_iter().collect();
        Self { environment: Arc::new(environment), tell: Arc::new(tell), workers }
    }

    /// Returns the task's thread, if it has one of its own.
    pub fn start(&mut self, NewTask { name, queue, body }: NewTask) -> Option<JoinHandle<()>> {
        let environment = self.environment.clone();
        let tell = self.tell.clone();
        let run = move || {
            let wake = || tell(TaskNews::Ready);
            match body(&environment, &wake) {
                Some(error) if queue.is_some() => tell(TaskNews::Failed(error)),
                _ => wake(),
            }
        };
        let Some(queue) = queue else {
            let thread = thread::Builder::new().name(name.into()).spawn(run).ok();
            if thread.is_none() {
                (self.tell)(TaskNews::Ready);
            }
            return thread;
        };
        match self.workers.remove(&queue).or_else(|| Worker::start(queue)) {
            Some(worker) => {
                worker.runs.send(Box::new(run)).ok();
                self.workers.insert(queue, worker);
            }
            None => (self.tell)(TaskNews::Failed(format!("{name} could not be started"))),
        }
        None
    }

    /// Returns once every queue is empty. A task that runs until it is cancelled must have been.
    pub fn wait(&mut self) {
        for (_, Worker { runs, thread }) in self.workers.drain() {
            drop(runs);
            thread.join().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;

    fn runner() -> (TaskRunner, Receiver<TaskNews>) {
        let (sender, news) = mpsc::channel();
        let environment = crate::app::testing::environment_in(tempfile::tempdir().unwrap().path());
        (TaskRunner::new(environment, move |news| sender.send(news).unwrap()), news)
    }

    #[test]
    fn a_panic_arrives_as_an_error() {
        let (mut runner, news) = runner();
        let tasks = Tasks::default();
        let mut task: Task<()> = tasks.spawn("Counting", |_| panic!("on purpose"));
        assert!(task.poll().is_none());
        runner.start(tasks.take_new().remove(0));
        assert!(matches!(news.recv(), Ok(TaskNews::Ready)));
        assert_eq!(task.poll(), Some(Err("Counting failed through a bug".into())));
        assert!(!task.is_pending());
    }

    #[test]
    fn a_dropped_handle_cancels_its_task_whose_error_is_still_told_if_it_is_in_a_queue() {
        let (mut runner, news) = runner();
        let tasks = Tasks::default();
        let task: Task<(), u32> = tasks.spawn_in(Queue::FILES, "Searching", |context| {
            context.report(7);
            while !context.cancellation.is_cancelled() {
                thread::yield_now();
            }
            anyhow::bail!("the disk is full")
        });
        runner.start(tasks.take_new().remove(0));
        assert!(matches!(news.recv(), Ok(TaskNews::Ready)));
        assert_eq!((task.progress(), task.progress()), (Some(7), None));

        drop(task);
        runner.wait();
        assert!(matches!(news.try_recv(), Ok(TaskNews::Failed(error)) if error == "the disk is full"));
    }

    #[test]
    fn a_queue_keeps_its_order_and_outlives_a_panic() {
        let (mut runner, news) = runner();
        let tasks = Tasks::default();
        let done = Arc::new(Mutex::new(Vec::new()));
        for number in 0..20 {
            let done = done.clone();
            let _: Task<()> = tasks.spawn_in(Queue::FILES, "Saving", move |_| {
                assert_ne!(number, 3, "on purpose");
                lock(&done).push(number);
                Ok(())
            });
        }
        for task in tasks.take_new() {
            runner.start(task);
        }
        runner.wait();
        assert_eq!(*lock(&done), (0..20).filter(|&number| number != 3).collect::<Vec<_>>());
        assert!(
            news.try_iter().any(
                |news| matches!(news, TaskNews::Failed(error) if error == "Saving failed through a bug")
            )
        );
    }
}
