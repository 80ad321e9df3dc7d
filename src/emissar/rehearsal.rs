//! A task made up for one webhook, and what Front Door would do with that webhook's answer.
//!
//! The mock's engine makes the task, so its envelope is a true one. The skill's rules stop nothing
//! here: where they would, there is a warning.

use serde_json::json;
use sha2::{Digest, Sha256};

use super::a2a::{Content, Part, Task};
use super::config::{CallerLists, ConnectorKind, DEFAULT_PORT, Development, Skill, Tenant};
use super::contract::answer::{self, Breakdown};
use super::contract::caller::{History, Verification};
use super::contract::notice::{self, Notice};
use super::contract::review::{Phase, Reason, Review, Status};
use super::contract::{Answer, Callers, Envelope, Exchange, Fault, Rules, Ruling, limits};
use super::mock::Event;
use super::mock::engine::{Arrival, CallResult, Engine, Incoming, Transition};
use crate::error::{Error, Result};
use crate::random;
use crate::time::Time;

/// How the task came about.
pub struct Script {
    /// What the caller sent besides the skill's sample.
    pub parts: Vec<Part>,
    /// The least that this caller satisfies.
    pub caller: Callers,
    /// The key that a signed caller used.
    pub keyid: String,
    pub turn: usize,
    pub task_id: String,
    pub approved: bool,
}

pub struct Rehearsal<'a> {
    tenant: &'a Tenant,
    skill: &'a Skill,
    script: Script,
    /// Its last turn is on its way to the endpoint.
    task: Exchange,
}

impl<'a> Rehearsal<'a> {
    pub fn new(tenant: &'a Tenant, skill: &'a Skill, script: Script) -> Result<Self> {
        let task = play(tenant, skill, &script).map_err(|fault| {
            Error::usage("No envelope can hold this message.")
                .cause(fault.message)
                .hint("send text and JSON objects, within the limits of a task")
        })?;
        let mut rehearsal = Self { tenant, skill, script, task };
        if rehearsal.script.approved {
            rehearsal.task.reviews.push(rehearsal.review(Status::Approved, Phase::BeforeBackend));
        }
        Ok(rehearsal)
    }

    pub fn envelope(&self) -> Envelope {
        Envelope::new(&self.tenant.id, &self.task, &self.skill.rules, self.script.approved, Time::now())
    }

    /// A request over the threshold is held for that; any other because the endpoint asked for a person.
    pub fn notice(&self, kind: notice::Kind) -> Notice {
        let status = if kind == notice::Kind::Opened { Status::Pending } else { Status::Approved };
        let is_held = matches!(self.ruling(), Ruling::OverThreshold(_));
        let review = self.review(status, if is_held { Phase::BeforeBackend } else { Phase::AfterBackend });
        let url = format!("http://127.0.0.1:{DEFAULT_PORT}/reviews/{}", review.id);
        Notice::new(&self.tenant.id, &self.task, &review, url, Time::now())
    }

    /// Each reason why Front Door would never have sent the envelope, or a notice.
    pub fn objections(&self, is_notice: bool) -> Vec<String> {
        let (rules, script) = (&self.skill.rules, &self.script);
        let caller = match (rules.callers, script.caller) {
            (Callers::Signed, Callers::Any) => Some("the skill serves only signed callers"),
            (Callers::Known, Callers::Any | Callers::Signed) => Some("the skill serves only known callers"),
            _ => None,
        };
        let is_pass_through = matches!(self.skill.connector.kind, ConnectorKind::A2a(_) | ConnectorKind::Mcp(_));
        let connector = (is_pass_through && !is_notice).then_some("the skill passes through, and has no webhook");
        // An earlier turn's approval also covers a lower amount.
        let may_be_covered = script.turn > 1 && rules.amount_field.is_some() && rules.threshold().is_some();
        let ruling = match self.ruling() {
            Ruling::Incomplete { unusable_amount: Some(name), .. } => {
                Some(format!("`{name}` is no amount, so it would ask the caller again"))
            }
            Ruling::Incomplete { missing, .. } => Some(format!("it would first ask for {}", missing.join(", "))),
            Ruling::OverLimit { amount, limit } => Some(format!("it rejects {amount}, as over the limit of {limit}")),
            Ruling::OverThreshold(amount) if !script.approved && !is_notice => {
                Some(format!("{amount} waits for a reviewer first, which --approved stands for"))
            }
            Ruling::Passes(_) if script.approved && !may_be_covered => Some(
                "it is marked approved, but has no amount over `reviewAmountOver` that a reviewer would see".into(),
            ),
            _ => None,
        };
        caller.into_iter().chain(connector).map(String::from).chain(ruling).collect()
    }

    /// What the calling agent sees after this answer, and what the mock would warn of.
    pub fn conclude(&self, answer: Result<Answer, Breakdown>) -> (Task, Vec<String>) {
        let mut step = Transition::from(self.task.clone());
        engine(self.tenant).outcome(
            &mut step,
            answer.map_or_else(CallResult::Failed, CallResult::Answered),
            Vec::new(),
        );
        let warnings = step.events.into_iter().filter_map(|event| match event {
            Event::Warning { message, .. } => Some(message),
            _ => None,
        });
        (step.task.to_task(None), warnings.collect())
    }

    fn ruling(&self) -> Ruling {
        self.skill.rules.apply(&self.task.fields(self.task.turn()))
    }

    fn review(&self, status: Status, phase: Phase) -> Review {
        let (reason, amount) = match (phase, self.ruling()) {
            (Phase::AfterBackend, _) => (Reason::NeedsHuman, None),
            (_, Ruling::OverThreshold(amount) | Ruling::OverLimit { amount, .. } | Ruling::Passes(Some(amount))) => {
                (Reason::AmountOverThreshold, Some(amount))
            }
            _ => (Reason::AmountOverThreshold, None),
        };
        Review {
            id: random::uuid(),
            phase,
            status,
            reason,
            amount,
            threshold: self.skill.rules.threshold(),
            turn: self.task.turn(),
            reopened: false,
            held_answer: None,
            opened_at: self.task.updated_at,
            decided_at: (status != Status::Pending).then_some(self.task.updated_at),
            note: None,
            reviewer: None,
            reported: false,
        }
    }
}

/// Sends each turn to a copy of the skill that has no rules, and asks for more after all but the last.
fn play(tenant: &Tenant, skill: &Skill, script: &Script) -> Result<Exchange, Fault> {
    let allow = (script.caller == Callers::Known).then(Development::origin).into_iter().collect();
    let open = Tenant {
        skills: vec![Skill { rules: Rules::default(), ..skill.clone() }],
        callers: CallerLists { allow, ..CallerLists::default() },
        ..tenant.clone()
    };
    let engine = engine(&open);
    let send = |task, turn| {
        let parts = parts(skill, script, turn);
        let message =
            json!({"role": "ROLE_USER", "messageId": random::uuid(), "parts": parts, "metadata": {"skill": skill.id}});
        engine.message(task, Incoming::parse(message)?, arrival(script, turn))
    };
    let mut step = send(None, 1)?;
    for turn in 2..=script.turn {
        engine.outcome(
            &mut step,
            CallResult::Answered(Answer::new(answer::Status::InputRequired, "Go on.")),
            Vec::new(),
        );
        step = send(Some(step.task), turn)?;
    }
    // The context follows from the task's id, so that turns sent by separate commands share it.
    let seed = *Sha256::digest(&script.task_id).first_chunk().expect("a SHA-256 digest is 32 bytes");
    let context_id = uuid::Builder::from_random_bytes(seed).into_uuid().to_string();
    let mut task = Exchange { id: script.task_id.clone(), context_id, demo_data: false, ..step.task };
    for message in &mut task.messages {
        (message.task_id, message.context_id) = (Some(task.id.clone()), Some(task.context_id.clone()));
    }
    Ok(task)
}

/// The first turn holds the sample, and the last what was typed. When they are one, so are their fields.
fn parts(skill: &Skill, script: &Script, turn: usize) -> Vec<Part> {
    let mut parts = if turn == script.turn { script.parts.clone() } else { Vec::new() };
    let mut fields = skill.sample.clone().filter(|_| turn == 1).unwrap_or_default();
    match parts.iter().position(|part| part.as_object().is_some()) {
        Some(index) => {
            fields.extend(parts[index].as_object().cloned().unwrap_or_default());
            parts[index].content = Content::Data(fields.into());
        }
        None if parts.is_empty() || !fields.is_empty() => parts.push(Part::data(fields)),
        None => {}
    }
    parts
}

fn arrival(script: &Script, turn: usize) -> Arrival {
    let user_agent = Some(concat!("frontdoor/", env!("CARGO_PKG_VERSION")).into());
    if script.caller == Callers::Any {
        return Arrival { verification: Verification::Unsigned, history: None, user_agent };
    }
    let (agent_host, tasks) = (Development::origin().host().into(), u32::from(turn > 1));
    let history =
        History { days: limits::HISTORY_DAYS, tasks_today: tasks, tasks_created: tasks, ..History::default() };
    let verification = Verification::Verified { agent_host, keyid: script.keyid.clone(), covers_body: true };
    Arrival { verification, history: Some(history), user_agent }
}

fn engine(tenant: &Tenant) -> Engine<'_> {
    Engine { tenant, now: Time::now(), fresh_id: &random::uuid }
}
