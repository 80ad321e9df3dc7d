//! Waiting for a task. `GetTask` changes nothing, so it is repeated after a failure that may pass.

use std::time::{Duration, SystemTime};

use tokio::time::Instant;

use super::client::{CallError, Received};
use super::{Client, OddState, Task};
use crate::error::{Code, Error, Result};
use crate::http::Failure;

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(2);
/// Failed polls in a row that end a wait. An agent that asks us to slow down has not failed.
const MAX_FAILURES: usize = 10;
/// For a task that has not been seen yet.
const FIRST_ATTEMPTS: u32 = 3;
const RESUME: &str = "the task goes on; follow it with `frontdoor task get --wait` and its id";

impl Client {
    /// [`Self::get`], repeated soon after a gateway's failure or a broken connection.
    pub async fn get_patiently(&self, id: &str, history: Option<u32>) -> Result<Received<Task>> {
        let mut attempts = 1;
        loop {
            let error = match self.get(id, history).await {
                Ok(task) => return Ok(task),
                Err(error) => error,
            };
            let pause = error.asked_pause().unwrap_or(FIRST_POLL * 2 * attempts);
            let is_absent = matches!(error, CallError::Transport(Failure::Connect(_)));
            let is_soon = pause <= SLOWEST_POLL && Instant::now() + pause < self.deadline;
            if attempts == FIRST_ATTEMPTS || is_absent || !is_soon || !error.may_pass() {
                return Err(self.explain(error));
            }
            tokio::time::sleep(pause).await;
            attempts += 1;
        }
    }

    /// Polls until the task ends or pauses: every `interval`, or else after 100 ms, doubling to 2 s.
    pub async fn wait(
        &self,
        mut task: Received<Task>,
        history: Option<u32>,
        interval: Option<Duration>,
        mut on_poll: impl FnMut(&Received<Task>),
    ) -> Result<Received<Task>> {
        let mut pause = interval.unwrap_or(FIRST_POLL);
        let mut last_failure: Option<CallError> = None;
        let mut failures = 0;
        while task.value.status.state.is_in_flight() {
            let id = task.value.id.clone();
            if OddState::of(&task.json) == Some(OddState::Missing) {
                return Err(Error::new(Code::Protocol, format!("Cannot tell whether task {id} has ended."))
                    .cause(OddState::Missing)
                    .hint("the agent must give every task a state; `frontdoor task get` and the id shows what this one holds"));
            }
            on_poll(&task);
            let asked_for = last_failure.as_ref().and_then(CallError::asked_pause).unwrap_or_default();
            tokio::time::sleep_until(self.deadline.min(Instant::now() + pause.max(asked_for))).await;
            let polled = match Instant::now() < self.deadline {
                true => self.get(&id, history).await,
                false => Err(CallError::Transport(Failure::Timeout(Duration::ZERO))),
            };
            match polled {
                Ok(newer) => {
                    task = newer;
                    last_failure = None;
                    failures = 0;
                }
                Err(CallError::Transport(Failure::Timeout(_))) => return Err(self.out_of_time(&task, last_failure)),
                Err(error) if error.may_pass() => {
                    failures += usize::from(!matches!(error.status(), Some(429 | 503)));
                    if failures == MAX_FAILURES {
                        return Err(Error::new(Code::Unreachable, format!("Lost touch with task {id}."))
                            .cause(format!("{failures} polls in a row failed; the last: {}", self.cause_of(error)))
                            .hint(RESUME));
                    }
                    last_failure = Some(error);
                }
                Err(other) => return Err(self.explain(other)),
            }
            pause = interval.unwrap_or((pause * 2).min(SLOWEST_POLL));
        }
        Ok(task)
    }

    fn out_of_time(&self, task: &Received<Task>, last_failure: Option<CallError>) -> Error {
        let message = format!("Task {} was still {} when the time ran out.", task.value.id, task.value.status.state);
        let error = Error::new(Code::Timeout, message).hint(RESUME);
        match (last_failure, OddState::of(&task.json)) {
            (Some(failure), _) => error.cause(format!("the last poll failed: {}", self.cause_of(failure))),
            (None, Some(odd)) => error.cause(odd).hint("the agent must use A2A's states, such as TASK_STATE_COMPLETED"),
            (None, None) => error,
        }
    }

    fn cause_of(&self, error: CallError) -> String {
        self.explain(error).details().cause.clone().unwrap_or_default()
    }
}

impl CallError {
    fn status(&self) -> Option<u16> {
        match self {
            Self::Rpc(_, response) | Self::Unreadable(_, response) => Some(response.status),
            Self::Transport(_) | Self::Local(_) => None,
        }
    }

    /// A JSON-RPC error under 500 is the agent's own answer. Cloudflare reports an origin's trouble from 520 up.
    fn may_pass(&self) -> bool {
        match self {
            Self::Transport(failure @ (Failure::Connect(_) | Failure::Broken(_))) => {
                failure.certificate_fix().is_none()
            }
            Self::Unreadable(_, response) if response.status == 500 => true,
            _ => matches!(self.status(), Some(408 | 429 | 502..=504 | 520..=530)),
        }
    }

    fn asked_pause(&self) -> Option<Duration> {
        let (Self::Rpc(_, response) | Self::Unreadable(_, response)) = self else { return None };
        response.retry_after(SystemTime::now()).or(matches!(response.status, 429 | 503).then_some(SLOWEST_POLL))
    }
}
