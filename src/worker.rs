//! A thread that does blocking work for async callers, taking all waiting jobs at once.

use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::oneshot;

use crate::error::{Code, Error, Result};

/// Dropping it finishes the waiting jobs. Each job has a request waiting on it, so the server's limit bounds the queue.
pub struct Worker<J, T>(Option<(JobSender<J, T>, JoinHandle<()>)>);

type JobSender<J, T> = mpsc::Sender<Job<J, T>>;
type Job<J, T> = (J, oneshot::Sender<Result<T>>);

const MAX_BATCH: usize = 256;
/// After a batch of so many, the next waits a moment to fill. A sync costs as much for one job as for twenty.
const BUSY: usize = 3;
const LINGER: Duration = Duration::from_micros(400);

impl<J: Send + 'static, T: Send + 'static> Worker<J, T> {
    /// `work` gives one result for each job, in order.
    pub fn start(name: &str, mut work: impl FnMut(Vec<J>) -> Vec<Result<T>> + Send + 'static) -> Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job<J, T>>();
        let serve = move || {
            let mut is_busy = false;
            while let Ok(first) = jobs.recv() {
                if is_busy {
                    std::thread::sleep(LINGER);
                }
                let (batch, replies): (Vec<_>, Vec<_>) =
                    std::iter::once(first).chain(jobs.try_iter()).take(MAX_BATCH).unzip();
                is_busy = batch.len() >= BUSY;
                for (reply, result) in replies.into_iter().zip(work(batch)) {
                    reply.send(result).ok();
                }
            }
        };
        let thread = std::thread::Builder::new().name(name.into()).spawn(serve).map_err(stopped)?;
        Ok(Self(Some((sender, thread))))
    }

    pub async fn run(&self, job: J) -> Result<T> {
        let (reply, result) = oneshot::channel();
        if let Some((sender, _)) = &self.0 {
            sender.send((job, reply)).ok();
        }
        result.await.map_err(stopped)?
    }
}

impl<J, T> Drop for Worker<J, T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// Runs one slow job, such as an fsync, where it holds up no other.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(stopped)?
}

fn stopped(why: impl std::fmt::Display) -> Error {
    Error::new(Code::Internal, "A thread that writes to the disk is not running.").cause(why).hint("restart the server")
}
