//! One task at a business with the skills `refund` and `other`, and all that the engine asked for on the way.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::emissar::a2a::TaskState;
use crate::emissar::config::{Config, Tenant};
use crate::emissar::contract::caller::{History, Tally, Verification};
use crate::emissar::contract::review::{Choice, Decision, Review};
use crate::emissar::contract::{Answer, Exchange, Reason};
use crate::emissar::mock::engine::{Arrival, CallResult, Effect, Engine, Incoming, Transition, Undecidable};
use crate::time::Time;

pub struct Case {
    pub tenant: Tenant,
    pub now: Time,
    /// The sender of the next message.
    pub caller: Arrival,
    pub task: Option<Exchange>,
    pub effects: Vec<Effect>,
    pub tallies: Vec<Tally>,
    pub events: Vec<Value>,
    ids: AtomicU64,
}

pub const MONEY: &str = "amountField = 'amount'\namountLimit = 5000\nreviewAmountOver = 500\ncurrency = 'USD'";

const BUSINESS: &str = "
    tenant = { id = 'acme', name = 'Acme' }
    connectors.ops = { kind = 'webhook', url = 'http://127.0.0.1:9/hook' }
    [callers]
    allow = ['https://allowed.example', 'https://both.example']
    block = ['https://blocked.example', 'https://both.example', 'https://unwanted.example']
    agents = [
        { origin = 'https://provider.example', provider = { id = 'good', name = 'Good' } },
        { origin = 'https://unwanted.example', provider = { id = 'good', name = 'Good' } },
        { origin = 'https://banned.example', provider = { id = 'bad', name = 'Bad', blocked = true } },
        { origin = 'https://sibling.example', provider = { id = 'bad', name = 'Bad' } },
    ]
    [[skills]]
    id = 'other'
    connector = 'ops'
    [[skills]]
    id = 'refund'
    connector = 'ops'
";

/// `rules` are the lines of the skill `refund`.
pub fn tenant(rules: &str) -> Tenant {
    Config::parse(Path::new("test.toml"), format!("{BUSINESS}{rules}")).unwrap().tenant().unwrap()
}

/// `unsigned`, `invalid`, `error`, or the agent at `NAME.example`; `NAME, no body` leaves the body uncovered.
pub fn caller(name: &str) -> Arrival {
    let reason = Some("the reason".into());
    let verification = match name {
        "unsigned" => Verification::Unsigned,
        "invalid" => Verification::Invalid { reason },
        "error" => Verification::Error { reason },
        _ => Verification::Verified {
            agent_host: format!("{}.example", name.trim_end_matches(", no body")),
            keyid: "key-1".into(),
            covers_body: !name.ends_with(", no body"),
        },
    };
    let history = verification.agent_host().map(|_| History { days: 30, ..History::default() });
    Arrival { verification, history, user_agent: None }
}

impl Case {
    pub fn new(rules: &str) -> Self {
        Self::from("unsigned", rules)
    }

    pub fn from(name: &str, rules: &str) -> Self {
        Self {
            tenant: tenant(rules),
            now: "2027-01-05T10:00:00.250Z".parse().unwrap(),
            caller: caller(name),
            task: None,
            effects: Vec::new(),
            tallies: Vec::new(),
            events: Vec::new(),
            ids: AtomicU64::new(0),
        }
    }

    pub fn send(&mut self, data: Value) -> Result<TaskState, Reason> {
        self.send_with(json!({"parts": [{"data": data}]}))
    }

    /// Sends a well-formed message with these members in place of its own.
    pub fn send_with(&mut self, members: Value) -> Result<TaskState, Reason> {
        let id = format!("m-{}", self.ids.fetch_add(1, Ordering::Relaxed));
        let mut message =
            json!({"role": "ROLE_USER", "messageId": id, "parts": [{"data": {}}], "metadata": {"skill": "refund"}});
        message.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
        let (task, caller) = (self.task.clone(), self.caller.clone());
        self.run(|engine| engine.message(task, Incoming::parse(message)?, caller)).map_err(|fault| fault.reason)
    }

    pub fn answer(&mut self, answer: Value) -> TaskState {
        let outcome = CallResult::Answered(Answer::from_value(&answer).unwrap());
        self.feed(|engine, step| engine.outcome(step, outcome, Vec::new()))
    }

    pub fn ask_for_more(&mut self) {
        assert_eq!(self.answer(json!({"status": "input_required"})), TaskState::InputRequired);
    }

    pub fn feed(&mut self, feed: impl FnOnce(&Engine<'_>, &mut Transition)) -> TaskState {
        let mut step = Transition::from(self.task().clone());
        let fed = self.run(|engine| {
            feed(engine, &mut step);
            Ok::<_, ()>(step)
        });
        fed.unwrap()
    }

    pub fn approve(&mut self) -> TaskState {
        self.decide(Decision::new(Choice::Approve, "Sam")).unwrap()
    }

    /// Decides the newest review.
    pub fn decide(&mut self, decision: Decision) -> Result<TaskState, Undecidable> {
        let task = self.task().clone();
        let id = task.reviews.last().map(|review| review.id.clone()).unwrap_or_default();
        self.run(|engine| engine.decide(task, &id, &decision))
    }

    pub fn cancel(&mut self) -> Result<TaskState, Reason> {
        let task = self.task().clone();
        self.run(|engine| engine.cancel(task)).map_err(|fault| fault.reason)
    }

    pub fn run<E>(&mut self, act: impl FnOnce(&Engine<'_>) -> Result<Transition, E>) -> Result<TaskState, E> {
        let fresh_id = || format!("{:032x}", self.ids.fetch_add(1, Ordering::Relaxed));
        let step = act(&Engine { tenant: &self.tenant, now: self.now, fresh_id: &fresh_id })?;
        self.effects.extend(step.effects);
        self.tallies.extend(step.tallies);
        self.events.extend(step.events.iter().map(|event| json!(event)));
        Ok(self.task.insert(step.task).state)
    }

    pub fn task(&self) -> &Exchange {
        self.task.as_ref().unwrap()
    }

    pub fn review(&self) -> &Review {
        self.task().reviews.last().unwrap()
    }

    /// The envelopes that went to the business.
    pub fn sent(&self) -> Vec<Value> {
        let envelope = |effect: &Effect| match effect {
            Effect::Call(envelope) => serde_json::from_slice(&envelope.to_bytes()).ok(),
            _ => None,
        };
        self.effects.iter().filter_map(envelope).collect()
    }

    /// The task as the calling agent sees it.
    pub fn seen(&self) -> Value {
        json!(self.task().to_task(None))
    }

    pub fn told(&self) -> String {
        self.task().to_task(None).status_text().unwrap_or_default()
    }

    /// Where the task stands, with the three meanings of `working` told apart.
    pub fn stage(&self) -> String {
        match self.task().pending_review() {
            Some(review) => review.phase.to_string(),
            None if self.task().is_calling() => "sent".into(),
            None => self.task().state.to_string(),
        }
    }
}
