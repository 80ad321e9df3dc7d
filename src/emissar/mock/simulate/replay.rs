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
use crate::emissar::contract::exchange::{Call, Terms};
use crate::emissar::contract::review::{Choice, Decision, Review, Status};
use crate::emissar::contract::{Answer, Exchange, Fault};
use crate::emissar::mock::connectors;
use crate::emissar::mock::engine::{Arrival, CallResult, Engine, Incoming, ORDERED_STEP_UP, Relay, Transition};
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
    /// The skill's, in the configuration in use. They stand for those of a call that does not say its own.
    current: Option<Terms>,
}

/// One of the caller's messages.
struct Sent<'a> {
    /// `None` if it drew a step-up, and so was not kept.
    message: Option<&'a Message>,
    check: &'a Verification,
    /// A test ordered that step-up.
    was_ordered: bool,
}

pub(super) fn replay(record: &Exchange, draft: &Tenant, current: Option<&Tenant>) -> Replayed {
    let current = current.and_then(|tenant| tenant.skill(&record.skill)).map(Skill::terms);
    let engine = Engine { tenant: draft, now: record.created_at, fresh_id: &random::uuid };
    Replay { record, engine, current }.run()
}

/// In their order, and never none.
fn sent(record: &Exchange) -> Vec<Sent<'_>> {
    let first = &record.caller.verification;
    let mut turns = record.turns();
    let mut sent = Vec::new();
    let mut has_begun = false;
    for change in &record.states {
        let is_step_up = change.state == TaskState::AuthRequired && (change.verification.is_some() || !has_begun);
        let check = change.verification.as_ref().unwrap_or(first);
        if is_step_up {
            let told = record.messages.iter().find(|message| Some(&message.message_id) == change.message_id.as_ref());
            let was_ordered = told.and_then(Message::text).is_some_and(|text| text == ORDERED_STEP_UP);
            sent.push(Sent { message: None, check, was_ordered });
        } else if change.verification.is_some() || !has_begun {
            sent.extend(turns.next().map(|message| Sent { message: Some(message), check, was_ordered: false }));
            has_begun = true;
        }
    }
    sent.extend(turns.map(|message| Sent { message: Some(message), check: first, was_ordered: false }));
    if sent.is_empty() {
        sent.push(Sent { message: None, check: first, was_ordered: false });
    }
    sent
}

impl Replay<'_> {
    fn run(&self) -> Replayed {
        let mut task: Option<Exchange> = None;
        for sent in sent(self.record) {
            let (turns, reviews) = task.as_ref().map_or((0, 0), |task| (task.turn(), task.reviews.len()));
            let step = match self.send(task, &sent) {
                Ok(step) => step,
                Err(fault) => {
                    return stop(Outcome::Refused, reviews, format!("{}: {}", fault.reason.name(), fault.message));
                }
            };
            let next = match (sent.message, step.task.turn() > turns) {
                (Some(_), false) => return self.end(&step.task, true),
                (None, true) => {
                    return stop(
                        Outcome::Unknown,
                        reviews,
                        "A message that drew a step-up would be let in, and it was not kept.",
                    );
                }
                (None, false) => step.task,
                (Some(_), true) => match self.settle(step) {
                    Ok(next) if !next.state.is_paused() => return self.end(&next, false),
                    Ok(next) if !self.was_asked_too(&next) => return self.end(&next, true),
                    Ok(next) => next,
                    Err(stopped) => return stopped,
                },
            };
            task = Some(next);
        }
        self.end(&task.expect("a task has a message"), false)
    }

    fn send(&self, task: Option<Exchange>, sent: &Sent) -> Result<Transition, Fault> {
        let message = sent.message.cloned().unwrap_or_default();
        let incoming = Incoming {
            message_id: message.message_id,
            task_id: None,
            context_id: None,
            skill: Some(self.record.skill.as_str().into()),
            agent_name: None,
            parts: message.parts,
            bytes: 0,
            needs_step_up: sent.was_ordered,
        };
        let history = self.record.caller.assessment.history;
        self.engine.message(task, incoming, Arrival { verification: sent.check.clone(), history, user_agent: None })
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
        let draft = skill.terms();
        let then = recorded.and_then(|it| it.terms.as_ref()).or(self.current.as_ref()).unwrap_or(&draft);
        let is_rerouted = match recorded {
            Some(recorded) if !had_stand_in => {
                then.route != draft.route || (recorded.terms.is_none() && recorded.connector != call.connector)
            }
            _ => self.current.as_ref().is_some_and(|current| current.route != draft.route),
        };
        let is_approved = call.approved_by_reviewer;
        if (is_rerouted || !had_stand_in)
            && let Some(result) = connectors::answer_at_once(self.engine.tenant, &mut step.effects)
        {
            return Ok(Some(result));
        }
        match recorded {
            None => Err("It would be sent to the endpoint, which never saw it, so the answer cannot be known."),
            Some(_) if is_rerouted => Err("It would be sent to another system, so the answer cannot be known."),
            Some(_) if (&then.currency, &then.amount_field) != (&draft.currency, &draft.amount_field) => Err(
                "It would be sent to the endpoint with another `currency` or `amountField`, so the answer cannot be known.",
            ),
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

    /// After its last message, the recorded caller may still have canceled.
    fn end(&self, task: &Exchange, has_left_record: bool) -> Replayed {
        let is_canceled = self.record.state == TaskState::Canceled && !has_left_record && !task.state.has_ended();
        let state = if is_canceled { TaskState::Canceled } else { task.state };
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
