//! What the calling agent does: send a message, or cancel.

use serde_json::Value;

use super::callers::Admission;
use super::{Arrival, Effect, Engine, Incoming, Transition};
use crate::emissar::a2a::{Part, Role, TaskState};
use crate::emissar::config::{ConnectorKind, Skill};
use crate::emissar::contract::caller::{Caller, Tally, Verification};
use crate::emissar::contract::exchange::{Call, Measured};
use crate::emissar::contract::limits::{self, json_bytes};
use crate::emissar::contract::review::Status;
use crate::emissar::contract::{Envelope, Exchange, Fault, Money, Reason, Ruling};
use crate::emissar::mock::Event;

/// What the calling agent is told of a step-up that a test ordered, and no rule.
pub const ORDERED_STEP_UP: &str = "This skill needs more proof. Sign the request with Web Bot Auth, covering \
                                   content-digest. Then send the whole request again on this task.";

impl Engine<'_> {
    /// A message that starts a task or, given one, continues it.
    pub fn message(&self, task: Option<Exchange>, message: Incoming, arrival: Arrival) -> Result<Transition, Fault> {
        let skill = match &task {
            Some(task) => self.skill_of_follow_up(task, &message)?,
            None => self.named_skill(message.skill.as_ref())?,
        };
        let Admission { assessment, demand } = self.admit(&skill.rules, &arrival, task.as_ref())?;
        let caller = Caller {
            declared_name: message.agent_name,
            user_agent: arrival.user_agent,
            verification: arrival.verification,
            assessment,
        };
        let mut step = Transition::from(match task {
            Some(task) => {
                check_room(&task, message.bytes)?;
                continued(task, &caller)
            }
            None => self.new_task(skill, message.context_id, caller.clone()),
        });

        if let Some(demand) = demand.or(message.needs_step_up.then(|| ORDERED_STEP_UP.into())) {
            // The request is neither kept nor sent, so it is no turn.
            step.spent = Some(0);
            self.settle(&mut step, TaskState::AuthRequired, vec![Part::text(demand)]);
            keep_check(&mut step.task, caller.verification);
            return Ok(step);
        }
        step.spent = Some(message.bytes);
        let turn = self.message_on(&step.task, Role::User, message.message_id, message.parts);
        step.task.messages.push(turn);
        let turn = step.task.turn();
        if turn == 1 {
            step.tallies.push(Tally::Created);
        }
        step.events.push(Event::Message {
            task_id: step.task.id.clone(),
            skill: skill.id.clone(),
            turn,
            caller: caller.verification.clone(),
        });
        self.apply_rules(&mut step, skill);
        if turn > 1 {
            keep_check(&mut step.task, caller.verification);
        }
        Ok(step)
    }

    pub fn cancel(&self, task: Exchange) -> Result<Transition, Fault> {
        if task.state.has_ended() {
            return Err(Reason::TaskNotCancelable.because(format!("The task has already ended: it is {}.", task.state)));
        }
        if task.is_calling() {
            return Err(Reason::TaskNotCancelable
                .because("The request is on its way to the business. Poll GetTask for the outcome."));
        }
        let mut step = Transition::from(task);
        if step.task.remote.is_some() {
            step.effects.push(Effect::CancelAgent);
        }
        self.close_review(&mut step, Status::Canceled, None);
        self.enter(&mut step, TaskState::Canceled, Some("The calling agent canceled the task.".into()));
        Ok(step)
    }

    /// Takes the latest turn through the skill's rules, to the connector if none stops it.
    pub(super) fn apply_rules(&self, step: &mut Transition, skill: &Skill) {
        let (amount, is_over_threshold) = match skill.rules.apply(&step.task.fields(step.task.turn())) {
            Ruling::Incomplete { missing, unusable_amount } => {
                let missing =
                    (!missing.is_empty()).then(|| format!("Missing required fields: {}.", missing.join(", ")));
                let unusable = unusable_amount.map(|name| {
                    format!("The field {name} must be a number from 0, or a plain decimal such as \"1200.50\".")
                });
                let asked: Vec<_> = missing.into_iter().chain(unusable).collect();
                return self.enter(
                    step,
                    TaskState::InputRequired,
                    Some(format!("{} Answer with a data part on this task.", asked.join(" "))),
                );
            }
            Ruling::OverLimit { amount, limit } => {
                step.tallies.push(Tally::Rejected);
                return self.enter(
                    step,
                    TaskState::Rejected,
                    Some(format!("{amount} is over this skill's limit of {limit}.")),
                );
            }
            Ruling::OverThreshold(amount) => (Some(amount), true),
            Ruling::Passes(amount) => (amount, false),
        };
        match self.approval_covers(&step.task, skill, amount.as_ref()) {
            Some(true) => self.call(step, skill, amount, true),
            None if !is_over_threshold => self.call(step, skill, amount, false),
            earlier => self.hold_request(step, skill, amount, earlier.is_some()),
        }
    }

    fn call(&self, step: &mut Transition, skill: &Skill, amount: Option<Money>, approved_by_reviewer: bool) {
        let (threshold, limit) = (skill.rules.threshold(), skill.rules.limit());
        let is_webhook = matches!(skill.connector.kind, ConnectorKind::Webhook(_));
        step.task.calls.push(Call {
            turn: step.task.turn(),
            connector: skill.connector.name.clone(),
            at: self.now,
            approved_by_reviewer,
            measured: (threshold.is_some() || limit.is_some()).then_some(Measured { amount, threshold, limit }),
            terms: Some(skill.terms()),
            webhook_id: is_webhook.then(|| format!("msg_{}", (self.fresh_id)().replace('-', ""))),
            attempts: Vec::new(),
            outcome: None,
            amount: None,
            failure: None,
            flaw: None,
        });
        let note = step
            .task
            .reviews
            .last()
            .filter(|review| review.turn == step.task.turn())
            .and_then(|review| review.note.clone());
        self.enter(step, TaskState::Working, note);
        let envelope = Envelope::new(&self.tenant.id, &step.task, &skill.rules, approved_by_reviewer, self.now);
        step.effects.push(Effect::Call(envelope.into()));
    }

    fn named_skill(&self, name: Option<&Value>) -> Result<&Skill, Fault> {
        name.and_then(Value::as_str).and_then(|id| self.tenant.skill(id)).ok_or_else(|| {
            let problem = match name {
                Some(name) => format!("There is no skill {}", limits::cut(&name.to_string(), limits::ID_CHARS)),
                None => "The message names no skill, in `metadata.skill` or in a data part".into(),
            };
            let offered: Vec<_> = self.tenant.skills.iter().map(|skill| skill.id.as_str()).collect();
            Reason::SkillRequired.because(format!("{problem}. The skills are: {}.", offered.join(", ")))
        })
    }

    fn skill_of_follow_up(&self, task: &Exchange, message: &Incoming) -> Result<&Skill, Fault> {
        let problem = if message.context_id.as_ref().is_some_and(|id| *id != task.context_id) {
            "`contextId` is not this task's. Repeat the task's own, or leave it out.".into()
        } else if message.skill.as_ref().is_some_and(|name| name.as_str() != Some(&task.skill)) {
            format!("This task is for the skill {}. Start a new task for another.", task.skill)
        } else if task.turns().any(|turn| turn.message_id == message.message_id) {
            "This `messageId` was already used on the task. GetTask shows what became of that message.".into()
        } else {
            let withdrawn = || Reason::Unsupported.because(format!("The skill {} is no longer offered.", task.skill));
            return self.tenant.skill(&task.skill).ok_or_else(withdrawn);
        };
        Err(Reason::InvalidParams.because(problem))
    }

    fn new_task(&self, skill: &Skill, context_id: Option<String>, caller: Caller) -> Exchange {
        Exchange {
            id: (self.fresh_id)(),
            context_id: context_id.unwrap_or_else(self.fresh_id),
            skill: skill.id.clone(),
            state: TaskState::Submitted,
            created_at: self.now,
            updated_at: self.now,
            states: Vec::new(),
            caller,
            messages: Vec::new(),
            artifacts: Vec::new(),
            reviews: Vec::new(),
            calls: Vec::new(),
            demo_data: matches!(skill.connector.kind, ConnectorKind::Demo),
            remote: None,
        }
    }
}

/// Puts a message's signature check with the state that the message has just led to.
fn keep_check(task: &mut Exchange, verification: Verification) {
    if let Some(change) = task.states.last_mut() {
        change.verification = Some(verification);
    }
}

/// The signature check stays that of the first turn; the assessment is made afresh.
fn continued(mut task: Exchange, latest: &Caller) -> Exchange {
    if task.turn() == 0 {
        task.caller = latest.clone();
    }
    let caller = &mut task.caller;
    caller.assessment = latest.assessment.clone();
    caller.declared_name = caller.declared_name.take().or_else(|| latest.declared_name.clone());
    caller.user_agent = caller.user_agent.take().or_else(|| latest.user_agent.clone());
    task
}

/// Whether the task waits for a message, and has room for one of this size.
fn check_room(task: &Exchange, bytes: usize) -> Result<(), Fault> {
    let problem = if task.state.has_ended() {
        format!("The task has ended: it is {}. Start a new one.", task.state)
    } else if task.pending_review().is_some() {
        "A person is reviewing the task. Poll GetTask for the decision.".into()
    } else if !task.state.is_paused() {
        "The task is being processed. Poll GetTask for the outcome.".into()
    } else if task.turn() >= limits::TURNS {
        format!("The task is full: it has had {} messages. Start a new one.", limits::TURNS)
    } else if task.turns().map(|turn| json_bytes(&turn.parts)).sum::<usize>() + bytes > limits::TASK_BYTES {
        format!("The task is full: its parts may take {} bytes in all. Start a new one.", limits::TASK_BYTES)
    } else {
        return Ok(());
    };
    Err(Reason::Unsupported.because(problem))
}
