//! What an agent did in one run.

use std::collections::HashSet;
use std::time::Duration;

use crate::emissar::a2a::rpc::Method;
use crate::emissar::a2a::{TaskState, Version};
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::limits::POSTS_PER_MINUTE;
use crate::emissar::contract::{Answer, Fault};
use crate::emissar::mock::script::Mishap;
use crate::verify::Cause;

#[derive(Default)]
pub struct Transcript {
    pub calls: Vec<Call>,
    /// Requests that were no call that Front Door serves.
    pub unreadable: Option<String>,
    pub ending: Ending,
    /// From the agent's start.
    pub ended: Duration,
    pub output: String,
    /// What a completed task held.
    pub result: Option<Answer>,
    pub signatures: Vec<Signature>,
}

pub struct Call {
    /// From the agent's start.
    pub at: Duration,
    pub method: Method,
    pub task_id: Option<String>,
    pub message_id: Option<String>,
    pub mishap: Option<Mishap>,
    /// The task's id and state.
    pub outcome: Result<(String, TaskState), Fault>,
}

/// Of a message that the mock looked at.
pub enum Signature {
    Checked(Verification),
    /// The diagnosis of one that failed, or with `true` of one that was taken all the same.
    Diagnosed(bool, Vec<Cause>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Ending {
    /// It exited 0.
    Done,
    Failed,
    #[default]
    Killed,
}

pub struct Pace {
    pub interval: Duration,
    /// How many calls its first minute would have.
    pub per_minute: f64,
}

const SHOWN_CALLS: usize = 8;

impl Transcript {
    pub fn polls(&self) -> impl Iterator<Item = &Call> + Clone {
        self.calls.iter().filter(|call| call.method == Method::Get)
    }

    pub fn messages(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.method == Method::Send)
    }

    pub fn mishaps(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.mishap.is_some())
    }

    /// How many it started.
    pub fn tasks(&self) -> usize {
        HashSet::<_>::from_iter(self.messages().filter_map(|call| Some(&call.outcome.as_ref().ok()?.0))).len()
    }

    pub fn was_told(&self, state: TaskState) -> bool {
        self.calls.iter().any(|call| call.told() == Some(state))
    }

    /// The last state that it was told, and since when it has known that.
    pub fn last_told(&self) -> Option<(TaskState, Duration)> {
        let mut told = self.calls.iter().rev().filter_map(|call| Some((call.told()?, call.at))).peekable();
        let state = told.peek()?.0;
        told.take_while(|(earlier, _)| *earlier == state).last()
    }

    /// Goes by the later half of its wait, since a backoff starts fast. `None` with fewer than two polls.
    pub fn pace(&self) -> Option<Pace> {
        let is_waiting = |call: &&Call| call.told().is_none_or(|state| !state.has_ended());
        let waited = self.polls().take_while(is_waiting).count();
        let times = Vec::from_iter(self.polls().take(waited + 1).map(|call| call.at));
        let (first, last) = times.first().zip(times.get(1..)?.last())?;
        let later = &times[times.partition_point(|at| *at < (*first + *last) / 2).min(times.len() - 2)..];
        let interval = (*last - later[0]) / (later.len() - 1) as u32;
        let rest = Duration::from_secs(60).saturating_sub(*last - self.calls[0].at);
        let so_far = self.calls.iter().filter(|call| call.at <= *last).count();
        Some(Pace { interval, per_minute: so_far as f64 + rest.as_secs_f64() / interval.as_secs_f64().max(1e-4) })
    }

    pub fn has_passed_limit(&self) -> bool {
        self.calls.get(POSTS_PER_MINUTE).is_some_and(|call| call.at - self.calls[0].at < Duration::from_secs(60))
    }

    /// Such as `SendMessage → working; GetTask ×3 → working; exit 0`.
    pub fn outline(&self) -> String {
        let word = |call: &Call| {
            let result = match (&call.outcome, call.mishap) {
                (_, Some(mishap)) => format!("injected {}", mishap.name()),
                (Ok((_, state)), _) => state.to_string(),
                (Err(fault), _) => fault.reason.name().into(),
            };
            let is_new = call.method == Method::Send && call.task_id.is_none();
            (format!("{}{}", call.method.name(Version::V1), if is_new { " (new task)" } else { "" }), result)
        };
        let words = Vec::from_iter(self.calls.iter().map(word));
        let mut steps = Vec::from_iter(words.chunk_by(|one, next| one == next).map(|same| {
            let times = if same.len() > 1 { format!(" ×{}", same.len()) } else { String::new() };
            format!("{}{times} → {}", same[0].0, same[0].1)
        }));
        if steps.len() > SHOWN_CALLS {
            steps.splice(SHOWN_CALLS - 1..steps.len() - 1, ["…".into()]);
        }
        let ending = match self.ending {
            Ending::Done => "exit 0",
            Ending::Failed => "it said that it failed",
            Ending::Killed => "it was ended",
        };
        format!("{}; {ending}", steps.join("; "))
    }
}

impl Call {
    fn told(&self) -> Option<TaskState> {
        let has_arrived = !matches!(self.mishap, Some(Mishap::LoseAnswer(_)));
        self.outcome.as_ref().ok().filter(|_| has_arrived).map(|(_, state)| *state)
    }
}

impl Pace {
    /// A poll a second is the limit itself, and a timer is a little early now and then.
    pub fn is_under_limit(&self) -> bool {
        self.interval >= Duration::from_millis(950) && self.per_minute < 1.25 * POSTS_PER_MINUTE as f64
    }
}
