//! What the business's system does: answer a turn, relay its own task's state, or break down.

use std::time::Duration;

use super::review::latest_approval;
use super::{Effect, Engine, Transition};
use crate::emissar::a2a::{Artifact, Part, TaskState};
use crate::emissar::contract::answer::{Breakdown, Status};
use crate::emissar::contract::exchange::Remote;
use crate::emissar::contract::review::Reason;
use crate::emissar::contract::{Amount, Answer, Attempt, Exchange, Rules, limits};
use crate::emissar::mock::Event;
use crate::error::Flaw;

#[derive(Debug, Clone)]
pub enum CallResult {
    Answered(Answer),
    Relayed(Relay),
    Failed(Breakdown),
}

/// How the business's own A2A agent says that its task stands.
#[derive(Debug, Clone)]
pub struct Relay {
    pub state: TaskState,
    pub message: Vec<Part>,
    pub artifacts: Vec<Artifact>,
    /// `None` for a direct message.
    pub remote: Option<Remote>,
}

const AGENT_POLL_INTERVAL: Duration = Duration::from_secs(5);

impl Engine<'_> {
    /// The end of the call that is on its way. With none on its way, nothing changes.
    pub fn outcome(&self, step: &mut Transition, outcome: CallResult, attempts: Vec<Attempt>) {
        let Some(call) = step.task.calls.last_mut().filter(|call| call.outcome.is_none()) else { return };
        call.attempts = attempts;
        self.take(step, outcome);
    }

    /// A call that was on its way when the mock stopped. It may have arrived, so it is not sent again.
    pub fn interrupted(&self, step: &mut Transition) {
        let reason = Flaw::new(
            "the mock stopped while this request was on its way",
            "it may have arrived, and it is not sent again",
        );
        self.outcome(step, CallResult::Failed(Breakdown::timed_out(reason)), Vec::new());
    }

    /// A caller's poll. It passes to the business's agent while that is working, but not too often.
    pub fn poll(&self, task: &Exchange) -> Option<Transition> {
        let remote = task.remote.as_ref().filter(|_| waits_for_agent(task))?;
        if remote.asked_at.is_some_and(|at| self.now.since(at) < AGENT_POLL_INTERVAL) {
            return None;
        }
        let mut step = Transition::from(Exchange {
            remote: Some(Remote { asked_at: Some(self.now), ..remote.clone() }),
            ..task.clone()
        });
        step.effects.push(Effect::AskAgent);
        Some(step)
    }

    /// The agent's reply to the poll made during `turn`, unless the task has moved on since.
    pub fn polled(&self, step: &mut Transition, turn: usize, outcome: CallResult) {
        if waits_for_agent(&step.task) && step.task.turn() == turn {
            self.take(step, outcome);
        }
    }

    pub(super) fn release(&self, step: &mut Transition, answer: Answer) {
        let named = |artifact| Artifact { artifact_id: (self.fresh_id)(), ..artifact };
        step.task.artifacts = answer.artifacts.into_iter().map(named).collect();
        self.enter(step, TaskState::Completed, answer.message);
    }

    fn take(&self, step: &mut Transition, outcome: CallResult) {
        if let Some(call) = step.task.calls.last_mut() {
            (call.outcome, call.amount, call.flaw) = match &outcome {
                CallResult::Answered(answer) => (Some(answer.status.to_string()), answer.amount.clone(), None),
                CallResult::Relayed(relay) => (Some(relay.state.to_string()), None, None),
                CallResult::Failed(breakdown) => (Some("failed".into()), None, Some(breakdown.reason.clone())),
            };
            call.failure = call.flaw.as_ref().map(Flaw::to_string);
        }
        match outcome {
            CallResult::Answered(answer) => self.answer(step, answer),
            CallResult::Relayed(relay) => self.relay(step, relay),
            CallResult::Failed(breakdown) => self.enter(step, TaskState::Failed, Some(breakdown.told)),
        }
    }

    fn answer(&self, step: &mut Transition, mut answer: Answer) {
        let pause_or_end = match answer.status {
            Status::InputRequired => {
                Some((TaskState::InputRequired, "The business needs more information. Answer on this task."))
            }
            Status::Rejected => Some((TaskState::Rejected, "The business declined the request.")),
            Status::Completed | Status::NeedsHuman => None,
        };
        if let Some((state, standard)) = pause_or_end {
            return self.enter(step, state, answer.message.or(Some(standard.into())));
        }
        let Some(rules) = self.tenant.skill(&step.task.skill).map(|skill| &skill.rules) else {
            // The skill was withdrawn meanwhile, and its threshold with it: only a person can release this.
            return self.hold_answer(step, Reason::NeedsHuman, answer, None);
        };
        if let Some(amount) = &mut answer.amount {
            amount.currency = amount.currency.take().or_else(|| rules.currency.clone());
        }
        warn_about_amount(step, rules, &answer);
        let approved = latest_approval(&step.task).and_then(|approval| approval.amount.as_ref());
        let is_uncovered =
            |amount| rules.is_over_threshold(amount) && !approved.is_some_and(|approved| approved.covers(amount));
        if answer.status == Status::NeedsHuman {
            self.hold_answer(step, Reason::NeedsHuman, answer, rules.threshold());
        } else if answer.amount.as_ref().is_some_and(is_uncovered) {
            self.hold_answer(step, Reason::AmountOverThreshold, answer, rules.threshold());
        } else {
            self.release(step, answer);
        }
    }

    fn relay(&self, step: &mut Transition, relay: Relay) {
        let task = &mut step.task;
        let (asked_at, context_id) =
            task.remote.take().map(|known| (known.asked_at, known.context_id)).unwrap_or_default();
        task.remote =
            relay.remote.map(|remote| Remote { asked_at, context_id: remote.context_id.or(context_id), ..remote });
        for artifact in relay.artifacts {
            task.artifacts.retain(|earlier| earlier.artifact_id != artifact.artifact_id);
            // One that held only files has nothing to show, but it still replaces its earlier copy.
            if !artifact.parts.is_empty() {
                task.artifacts.push(artifact);
            }
        }
        task.artifacts.drain(..task.artifacts.len().saturating_sub(limits::ARTIFACTS));
        let state = if relay.state.is_in_flight() { TaskState::Working } else { relay.state };
        self.settle(step, state, relay.message);
    }
}

fn waits_for_agent(task: &Exchange) -> bool {
    task.state == TaskState::Working && task.remote.is_some() && !task.is_calling() && task.pending_review().is_none()
}

fn warn_about_amount(step: &mut Transition, rules: &Rules, answer: &Answer) {
    let Some(amount) = &answer.amount else { return };
    let fields = step.task.fields(step.task.turn());
    let asked = rules.amount_field.as_ref().and_then(|name| Amount::read(fields.get(name)?));
    let doubts = rules.doubts(asked.as_ref(), amount).into_iter();
    step.events.extend(doubts.map(|doubt| Event::warning(Some(&step.task.id), doubt.to_string())));
}
