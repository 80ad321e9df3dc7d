//! One recorded task through the engine again, under another configuration.
//!
//! Its messages, its reviewers' decisions and its endpoint's answers are fed in as they were recorded. Where the task
//! needs one that the record does not hold, the replay stops, and never guesses.

use serde::Deserialize;
use serde_json::Value;

use super::Outcome;
use crate::emissar::a2a::{Message, TaskState};
use crate::emissar::config::{Connector, ConnectorKind, Skill, Tenant};
use crate::emissar::contract::answer::{self, Breakdown};
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::exchange::Call;
use crate::emissar::contract::review::{Choice, Decision, Review, Status};
use crate::emissar::contract::{Answer, Exchange, Fault};
use crate::emissar::mock::connectors;
use crate::emissar::mock::engine::{Arrival, CallResult, Engine, Incoming, Relay, Transition};
use crate::error::Flaw;
use crate::random;

pub(super) struct Replayed {
    pub outcome: Outcome,
    pub reviews: usize,
    pub why: String,
    /// The caller was asked something that it never answered, whatever state the record ends in.
    pub has_left_record: bool,
}

struct Replay<'a> {
    record: &'a Exchange,
    engine: Engine<'a>,
    /// Whether the draft sends the skill to another system than the one that answered.
    is_rerouted: bool,
}

pub(super) fn replay(record: &Exchange, draft: &Tenant, current: Option<&Tenant>) -> Replayed {
    let route = |skill: &Skill| (skill.connector.to_string(), skill.tool.clone(), skill.text_argument.clone());
    let [new, old] = [Some(draft), current].map(|tenant| tenant?.skill(&record.skill).map(route));
    let engine = Engine { tenant: draft, now: record.created_at, fresh_id: &random::uuid };
    Replay { record, engine, is_rerouted: old.is_some() && old != new }.run()
}

impl Replay<'_> {
    fn run(&self) -> Replayed {
        let record = self.record;
        let later = record.states.iter().filter(|change| change.state != TaskState::AuthRequired);
        let mut checks = [&record.caller.verification].into_iter().chain(later.flat_map(|it| &it.verification));
        // A task that never got past a step-up has no message, but its caller can still be checked.
        let unkept = Message::default();
        let mut messages = record.turns().chain((record.turn() == 0).then_some(&unkept)).peekable();
        let mut task = None;
        loop {
            let message = messages.next().unwrap_or(&unkept);
            let (turns, reviews) = task.as_ref().map_or((0, 0), |task: &Exchange| (task.turn(), task.reviews.len()));
            let step = match self.send(task, message, checks.next().unwrap_or(&record.caller.verification)) {
                Ok(step) => step,
                Err(fault) => {
                    return stop(Outcome::Refused, reviews, format!("{}: {}", fault.reason.name(), fault.message));
                }
            };
            if step.task.turn() == turns {
                return self.end(&step.task, record.turn() > 0);
            }
            if record.turn() == 0 {
                return stop(Outcome::Unknown, 0, "The caller would be let in, but its request was not kept.");
            }
            let next = match self.settle(step) {
                Ok(next) => next,
                Err(stopped) => return stopped,
            };
            let has_left_record = next.state.is_paused() && !self.was_asked_too(&next);
            if has_left_record || !next.state.is_paused() || messages.peek().is_none() {
                return self.end(&next, has_left_record);
            }
            task = Some(next);
        }
    }

    fn send(&self, task: Option<Exchange>, message: &Message, check: &Verification) -> Result<Transition, Fault> {
        let incoming = Incoming {
            message_id: message.message_id.clone(),
            task_id: None,
            context_id: None,
            skill: Some(self.record.skill.as_str().into()),
            agent_name: None,
            parts: message.parts.clone(),
            bytes: 0,
            needs_step_up: false,
        };
        let history = self.record.caller.assessment.history;
        self.engine.message(task, incoming, Arrival { verification: check.clone(), history, user_agent: None })
    }

    /// Feeds in decisions and answers until the task waits for its caller, or has ended.
    fn settle(&self, mut step: Transition) -> Result<Exchange, Replayed> {
        loop {
            let reviews = step.task.reviews.len();
            if let Some(review) = step.task.pending_review().cloned() {
                let decision = match self.recorded(&review).map(|recorded| recorded.status) {
                    Some(Status::Approved) => Choice::Approve,
                    Some(Status::Rejected) => Choice::Reject,
                    Some(Status::Canceled) => {
                        return Err(stop(Outcome::State(TaskState::Canceled), reviews, "The caller canceled it."));
                    }
                    Some(Status::Pending) | None => {
                        return Err(stop(Outcome::Review, reviews, format!("It is held because {}.", review.why())));
                    }
                };
                let decided = self.engine.decide(step.task, &review.id, &Decision::new(decision, ""));
                step = decided.expect("the review is pending, and nobody is reported");
            } else if step.task.is_calling() {
                match self.answer(&mut step) {
                    Ok(Some(result)) => self.engine.outcome(&mut step, result, Vec::new()),
                    Ok(None) => return Ok(step.task),
                    Err(why) => return Err(stop(Outcome::Unknown, reviews, why)),
                }
            } else {
                return Ok(step.task);
            }
        }
    }

    /// The review in which a person saw the same thing.
    fn recorded(&self, review: &Review) -> Option<&Review> {
        let value = |review: &Review| review.amount.as_ref().map(|amount| amount.value.clone());
        let is_same =
            |other: &&Review| (other.turn, other.phase, value(other)) == (review.turn, review.phase, value(review));
        self.record.reviews.iter().find(is_same)
    }

    /// `None` if the recorded call is still on its way. The error says why nobody can know.
    fn answer(&self, step: &mut Transition) -> Result<Option<CallResult>, &'static str> {
        let (Some(call), Some(skill)) = (step.task.calls.last(), self.engine.tenant.skill(&step.task.skill)) else {
            return Ok(None);
        };
        let recorded = self.record.calls.iter().find(|other| other.turn == call.turn);
        let had_stand_in = match recorded {
            Some(recorded) => [Connector::FORWARD_TO, Connector::INJECTED].contains(&recorded.connector.as_str()),
            None => step.task.demo_data && !self.record.demo_data,
        };
        let is_rerouted =
            self.is_rerouted || recorded.is_some_and(|it| !had_stand_in && it.connector != call.connector);
        let is_approved = call.approved_by_reviewer;
        if (is_rerouted || !had_stand_in)
            && let Some(result) = connectors::answer_at_once(self.engine.tenant, &mut step.effects)
        {
            return Ok(Some(result));
        }
        match recorded {
            None => Err("It would be sent to the endpoint, which never saw it, so the answer cannot be known."),
            Some(_) if is_rerouted => Err("It would be sent to another system, so the answer cannot be known."),
            Some(recorded) if recorded.approved_by_reviewer != is_approved => Err(
                "It would be sent to the endpoint with another `approvedByReviewer`, so the answer cannot be known.",
            ),
            Some(recorded) => {
                Ok(result_of(recorded, !had_stand_in && matches!(skill.connector.kind, ConnectorKind::A2a(_))))
            }
        }
    }

    /// Whether the recorded caller was also left waiting after this turn, and by the same party.
    fn was_asked_too(&self, task: &Exchange) -> bool {
        let turn = task.turn();
        let was_sent = |task: &Exchange| task.calls.iter().any(|call| call.turn == turn);
        let was_paused =
            self.record.turn() > turn || self.record.states.iter().rev().take(2).any(|it| it.state.is_paused());
        was_paused && was_sent(task) == was_sent(self.record)
    }

    /// After its last message, the recorded caller may still have canceled, or been asked to step up.
    fn end(&self, task: &Exchange, has_left_record: bool) -> Replayed {
        let is_callers_doing = matches!(self.record.state, TaskState::Canceled | TaskState::AuthRequired);
        let state = if is_callers_doing && !has_left_record && !task.state.has_ended() {
            self.record.state
        } else {
            task.state
        };
        let why = match task.status_message().and_then(Message::text) {
            _ if state == TaskState::Completed => "It passes the draft's rules.".into(),
            told => told.unwrap_or_default(),
        };
        Replayed { has_left_record, ..stop(Outcome::State(state), task.reviews.len(), why) }
    }
}

/// As much of a recorded answer as the rules look at.
fn result_of(call: &Call, is_relayed: bool) -> Option<CallResult> {
    let outcome = call.outcome.as_deref()?;
    Some(match (&call.failure, answer::Status::deserialize(Value::from(outcome))) {
        (Some(failure), _) => CallResult::Failed(Breakdown {
            told: format!("The endpoint failed: {failure}."),
            reason: Flaw::new(failure, ""),
        }),
        (None, Ok(status)) if !is_relayed => CallResult::Answered(Answer {
            amount: call.amount.clone(),
            ..Answer::new(status, format!("The endpoint answered {status}."))
        }),
        _ => CallResult::Relayed(Relay {
            state: outcome.parse().ok()?,
            message: Vec::new(),
            artifacts: Vec::new(),
            remote: None,
        }),
    })
}

fn stop(outcome: Outcome, reviews: usize, why: impl Into<String>) -> Replayed {
    Replayed { outcome, reviews, why: why.into(), has_left_record: false }
}
