//! Steering a running mock: its script, its clock and its memory, and hearing each call that it gets.

use std::net::IpAddr;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::calls::Refused;
use super::engine::call::Operation;
use super::script::{Mishap, Script};
use super::{Event, Mock};
use crate::emissar::a2a::rpc::Method;
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::{Exchange, Fault, Reason, limits};
use crate::error::Result;
use crate::http::Request;

/// A call to the A2A endpoint that could be read, and what became of it.
pub struct Heard {
    pub came: Instant,
    pub method: Method,
    pub task_id: Option<String>,
    pub message_id: Option<String>,
    /// Of a message that the mock looked at.
    pub verification: Option<Verification>,
    pub mishap: Option<Mishap>,
    pub outcome: Result<Exchange, Fault>,
}

/// The clock goes no further than this in all.
const MAX_AHEAD: Duration = Duration::from_secs(3_650 * 86_400);

impl Mock {
    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives how far ahead it now is.
    pub(super) fn advance(&self, by: Duration) -> Result<Duration, String> {
        if !self.store.is_in_memory() {
            return Err(
                "this mock keeps its tasks on disk, where a time to come would stay; start it with --in-memory".into(),
            );
        }
        let ahead = self.clock.ahead().saturating_add(by);
        if ahead > MAX_AHEAD {
            return Err("the clock can be ten years ahead at most".into());
        }
        self.clock.advance(by);
        Ok(ahead)
    }

    /// Gives the number of tasks that it had.
    pub(super) async fn reset(&self) -> Result<usize> {
        *self.script() = Script::default();
        let tasks = self.store.reset().await?;
        self.clock.reset();
        *self.rate.lock().unwrap_or_else(PoisonError::into_inner) = Default::default();
        self.directories.forget();
        self.recent.forget();
        Ok(tasks)
    }

    /// [`Self::call`], as the script has it. What the mishap does to the answer is left to the caller.
    pub(super) async fn call_as_scripted(
        self: &Arc<Self>,
        from: IpAddr,
        request: &Request,
        mut operation: Operation,
    ) -> (Result<Exchange, Refused>, Option<Mishap>) {
        let came = Instant::now();
        let (method, task_id, message_id) = match &operation {
            Operation::Send(message) => (Method::Send, message.task_id.clone(), Some(message.message_id.clone())),
            Operation::Get(id) => (Method::Get, Some(id.clone()), None),
            Operation::Cancel(id) => (Method::Cancel, Some(id.clone()), None),
        };
        let asks_for_skills = self.script().asks_for_skills();
        let skill = match (&task_id, &operation) {
            _ if !asks_for_skills => None,
            (Some(id), _) => self.store.task(id).await.ok().flatten().map(|stored| stored.task.skill),
            (None, Operation::Send(message)) => message.skill.as_ref().and_then(|name| name.as_str()).map(String::from),
            (None, _) => None,
        };
        let mishap = self.script().take_fault(method, skill.as_deref());
        if let (Some(Mishap::StepUp), Operation::Send(message)) = (mishap, &mut operation) {
            message.needs_step_up = true;
        }
        let mut verification = None;
        let outcome = match mishap.and_then(refusal) {
            Some(fault) => Err(Refused { number: self.recent.refuse(&fault, request, None, self.clock.now()), fault }),
            None => self.call_seeing(from, request, Ok(operation), &mut verification).await,
        };
        if let Some(mishap) = mishap {
            let task_id = outcome.as_ref().map(|task| task.id.clone()).ok().or(task_id.clone());
            let task_id = task_id.map(|id| limits::cut(&id, limits::ID_CHARS).to_owned());
            self.injected(task_id, mishap.name(), format!("{}: {}", method.name(Default::default()), mishap.effect()));
        }
        if let Some(listener) = &self.options.hears_calls {
            let outcome = outcome.as_ref().cloned().map_err(|refused| refused.fault.clone());
            listener.send(Heard { came, method, task_id, message_id, verification, mishap, outcome }).ok();
        }
        (outcome, mishap)
    }

    /// Marks it as the test's doing, in the log and on the task's timeline.
    pub(super) fn injected(&self, task_id: Option<String>, fault: &'static str, detail: String) {
        task_id.iter().for_each(|id| self.recent.note_injection(id, self.clock.now(), format!("{fault}; {detail}")));
        self.events.emit(Event::Injected { task_id, fault, detail });
    }
}

/// For the mishaps that come before the mock acts.
fn refusal(mishap: Mishap) -> Option<Fault> {
    let reason = match mishap {
        Mishap::LoseAnswer(_) | Mishap::Delay(_) | Mishap::StepUp => return None,
        Mishap::Drop | Mishap::ServerError(_) => Reason::Internal,
        Mishap::RateLimit(_) => Reason::RateLimited,
        Mishap::DailyLimit => Reason::DailyWriteLimit,
        Mishap::Conflict => Reason::Conflict,
    };
    Some(reason.because(format!("An injected fault: the mock {}.", mishap.effect())))
}
