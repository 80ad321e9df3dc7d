//! What the console shows and the database may not hold: refused requests, why signatures failed, and injected faults.
//!
//! Only the newest are kept, in memory and cut to size, so a flood cannot use the mock up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;

use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::limits::{ID_CHARS, cut, shortened};
use crate::emissar::contract::{Exchange, Fault, Reason, fields};
use crate::http::{Headers, Request};
use crate::time::Time;
use crate::verify::Cause;

#[derive(Default)]
pub(super) struct Recent {
    refusals: Mutex<VecDeque<Arc<RefusedCall>>>,
    /// By task, and the number of turns that it then had.
    findings: Mutex<VecDeque<(String, usize, Check)>>,
    /// By task: when, and what.
    injections: Mutex<VecDeque<(String, Time, String)>>,
    changes: AtomicU64,
}

pub(super) struct RefusedCall {
    /// From 1, in order of arrival.
    pub number: u64,
    pub at: Time,
    pub fault: Fault,
    /// `None` if it was refused before anyone looked at its caller.
    pub check: Option<Check>,
    pub method: Option<String>,
    pub skill: Option<String>,
    pub task_id: Option<String>,
    pub headers: String,
    /// The start of its message, or of a body that is not JSON. The other params may hold credentials.
    pub excerpt: String,
    count: AtomicU64,
}

pub(super) struct Check {
    pub verification: Verification,
    pub finding: Option<SignatureCauses>,
}

/// What is wrong with a signature: the verifier's causes, until the diagnosis has better ones.
#[derive(Clone)]
pub(super) struct SignatureCauses(Arc<Mutex<Vec<Cause>>>);

pub(super) const KEPT: usize = 500;
const EXCERPT_CHARS: usize = 3_000;
const BURST: Duration = Duration::from_secs(60);

impl Recent {
    /// Keeps a refusal, and gives its number. A burst over the rate limit is one entry, or it would bury the rest.
    pub fn refuse(&self, fault: &Fault, request: &Request, check: Option<Check>, at: Time) -> u64 {
        let is_burst = |last: &Arc<RefusedCall>| {
            fault.reason == Reason::RateLimited && last.fault == *fault && at.since(last.at) < BURST
        };
        let burst = lock(&self.refusals).back().cloned().filter(is_burst);
        let number = match burst {
            Some(first) => {
                first.count.fetch_add(1, Ordering::Relaxed);
                first.number
            }
            None => {
                let refusal = RefusedCall::new(at, fault.clone(), &request.headers, &request.body, check);
                let mut refusals = lock(&self.refusals);
                let number = refusals.back().map_or(1, |last| last.number + 1);
                keep(&mut refusals, RefusedCall { number, ..refusal }.into());
                number
            }
        };
        self.touch();
        number
    }

    /// Newest first.
    pub fn refusals(&self) -> Vec<Arc<RefusedCall>> {
        lock(&self.refusals).iter().rev().cloned().collect()
    }

    /// Keeps what was wrong with the signature of a message that a task took all the same.
    pub fn doubt(&self, task: &Exchange, check: Check) {
        keep(&mut lock(&self.findings), (task.id.clone(), task.turn(), check));
        self.touch();
    }

    /// Of the message that got this `verification`, and left the task with so many turns.
    pub fn causes(&self, task_id: &str, turns: usize, verification: &Verification) -> Vec<Cause> {
        let is_its = |(id, after, check): &&(String, usize, Check)| {
            id == task_id && *after == turns && check.verification == *verification
        };
        lock(&self.findings).iter().rfind(is_its).map(|(.., check)| check.causes()).unwrap_or_default()
    }

    pub fn note_injection(&self, task_id: &str, at: Time, what: String) {
        keep(&mut lock(&self.injections), (task_id.into(), at, what));
        self.touch();
    }

    pub fn injections(&self, task_id: &str) -> Vec<(Time, String)> {
        lock(&self.injections)
            .iter()
            .filter(|(id, ..)| id == task_id)
            .map(|(_, at, what)| (*at, what.clone()))
            .collect()
    }

    pub fn forget(&self) {
        lock(&self.refusals).clear();
        lock(&self.findings).clear();
        lock(&self.injections).clear();
        self.touch();
    }

    /// Says that something outside the database has changed, so that open pages are drawn again.
    pub fn touch(&self) {
        self.changes.fetch_add(1, Ordering::Release);
    }

    pub fn revision(&self) -> u64 {
        self.changes.load(Ordering::Acquire)
    }
}

impl RefusedCall {
    fn new(at: Time, fault: Fault, headers: &Headers, body: &[u8], check: Option<Check>) -> Self {
        let mut headers = headers.clone();
        headers.redact_credentials();
        let lines = headers.iter().map(|(name, value)| format!("{name}: {}\n", String::from_utf8_lossy(value)));
        let call = serde_json::from_slice::<Value>(body).unwrap_or_default();
        let (params, message) = (&call["params"], &call["params"]["message"]);
        let name = |value: &Value| value.as_str().map(|text| cut(text, ID_CHARS).to_owned());
        let skill_in_data = || message["parts"].as_array()?.iter().find_map(|part| name(&part["data"][fields::SKILL]));
        let excerpt = match (&call, message) {
            (Value::Null, _) => String::from_utf8_lossy(body).into(),
            (_, Value::Null) => String::new(),
            _ => message.to_string(),
        };
        Self {
            number: 0,
            at,
            fault,
            check,
            method: name(&call["method"]),
            skill: name(&message["metadata"][fields::SKILL]).or_else(skill_in_data),
            task_id: name(&message["taskId"]).or_else(|| name(&params["id"])),
            headers: shortened(&lines.collect::<String>(), EXCERPT_CHARS),
            excerpt: shortened(&excerpt, EXCERPT_CHARS),
            count: 1.into(),
        }
    }

    /// How many requests it stands for.
    pub fn count(&self) -> u64 {
        self.count.load(Ordering::Relaxed)
    }

    pub fn verification(&self) -> Option<&Verification> {
        Some(&self.check.as_ref()?.verification)
    }

    pub fn causes(&self) -> Vec<Cause> {
        self.check.as_ref().map(Check::causes).unwrap_or_default()
    }
}

impl Check {
    fn causes(&self) -> Vec<Cause> {
        self.finding.as_ref().map(SignatureCauses::causes).unwrap_or_default()
    }
}

impl SignatureCauses {
    pub fn new(causes: Vec<Cause>) -> Self {
        Self(Arc::new(Mutex::new(causes)))
    }

    pub fn replace(&self, causes: Vec<Cause>) {
        *lock(&self.0) = causes;
    }

    pub fn causes(&self) -> Vec<Cause> {
        lock(&self.0).clone()
    }
}

fn keep<T>(list: &mut VecDeque<T>, newest: T) {
    if list.len() == KEPT {
        list.pop_front();
    }
    list.push_back(newest);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_refusals_are_kept_and_a_rate_limited_burst_is_one() {
        let recent = Recent::default();
        for reason in [Reason::ParseError, Reason::RateLimited] {
            for _ in 0..KEPT + 10 {
                recent.refuse(
                    &reason.because("no"),
                    &Request { body: vec![b'x'; 5_000].into(), ..Request::default() },
                    None,
                    Time::now(),
                );
            }
        }
        let kept = recent.refusals();
        assert_eq!((kept.len(), kept[0].number, kept[0].count(), kept[1].count()), (KEPT, 511, 510, 1));
        assert_eq!(kept[1].excerpt.chars().count(), EXCERPT_CHARS + 1);
    }
}
