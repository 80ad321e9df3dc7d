//! One task, from its first message until it has ended: every call that smoke makes.

use std::time::{Duration, SystemTime};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::ledger::Moment;
use super::pace::{Purpose, WINDOW};
use super::{Progress, Smoke};
use crate::check::Finding;
use crate::check::Outcome::Fail;
use crate::emissar::a2a::client::{CallError, Reply};
use crate::emissar::a2a::{self, Client, Object, Part, Role, Task, TaskState};
use crate::emissar::checks::amounts;
use crate::emissar::config::{ConnectorKind, Message, Skill};
use crate::emissar::contract::review::{Choice, Decision, Phase, Status};
use crate::emissar::contract::{Money, Reason, Ruling, fields, limits};
use crate::error::{Code, Error, Result};
use crate::random;

pub(super) struct Conversation<'a> {
    pub smoke: &'a Smoke<'a>,
    pub task: Option<Task>,
    /// The review that holds the task, as the queue showed it.
    pub review: Option<Value>,
    /// Our own, so that a task can be found in the queue even if its first answer was lost.
    context_id: String,
    fields: Object,
    /// Whether the task can be `working` only because it is under review.
    works_only_in_review: bool,
    was_held: bool,
    decided: Vec<Value>,
    is_answer_lost: bool,
    /// What `--effects` has counted for the task.
    acts: u64,
    /// An amount that the task held earlier, and that a later message replaced.
    replaced: Option<f64>,
    /// The first warning of the check, which goes on to look for worse.
    pub doubt: Option<Finding>,
}

const NAME: &str = "frontdoor smoke";
const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(2);
/// A task cannot be canceled while it is on its way to the system, which may take the longest budget.
const CLOSING_TIME: Duration = Duration::from_secs(*limits::TIMEOUT_SECONDS.end() + 5);

impl<'a> Conversation<'a> {
    pub fn new(smoke: &'a Smoke<'a>) -> Self {
        Self {
            smoke,
            task: None,
            review: None,
            context_id: random::uuid(),
            fields: Object::new(),
            works_only_in_review: true,
            was_held: false,
            decided: Vec::new(),
            is_answer_lost: false,
            acts: 0,
            replaced: None,
            doubt: None,
        }
    }

    /// For the next task of the same check.
    pub fn start_anew(&mut self) {
        *self = Self { doubt: self.doubt.take(), ..Self::new(self.smoke) };
    }

    /// Whether no system of the user's stands behind the task's answer.
    pub fn is_made_up(&self, skill: &Skill) -> bool {
        let is_canned = self.smoke.store.is_some() && matches!(skill.connector.kind, ConnectorKind::Canned(_));
        is_canned || self.task.as_ref().is_some_and(|task| task.metadata.get("demoData").is_some_and(|it| it == true))
    }

    /// Whether the task's review comes after the business's answer.
    pub fn is_answer_held(&self, skill: &Skill) -> bool {
        let is_over_threshold = || matches!(skill.rules.apply(&self.fields), Ruling::OverThreshold(_));
        let is_late = |review: &Value| review["phase"] != Phase::BeforeBackend.to_string();
        self.state().is_in_flight()
            && self.review.as_ref().map_or_else(|| !is_over_threshold() || !self.decided.is_empty(), is_late)
    }

    pub async fn settle_and_account(&mut self, skill: &Skill) -> Progress {
        self.settle().await?;
        self.account(skill).await
    }

    /// Holds the task, as it now stands, to what the business did and said.
    pub async fn account(&mut self, skill: &Skill) -> Progress {
        let moment = Moment {
            skill,
            fields: &self.fields,
            state: self.task.as_ref().map(|task| task.status.state),
            is_answer_held: self.is_answer_held(skill),
            amount: self.answered_amount().await,
            told: json!(self.task.as_ref().map(|task| (task.status_text(), &task.artifacts))),
            replaced: self.replaced,
            is_made_up: self.is_made_up(skill),
        };
        if moment.is_made_up && (moment.is_answer_held || self.state() == TaskState::Completed) {
            self.smoke.made_up.borrow_mut().insert(skill.id.clone());
        }
        match self.smoke.ledger.audit(&moment, &mut self.acts).await.map_err(|error| self.smoke.abort(error))? {
            // Its own reason says more, and the count is added to that.
            Some(_) if self.state() == TaskState::Failed => {}
            Some(mut finding) if finding.outcome == Fail => {
                finding.detail.extend(self.doubt.take().map(|earlier| format!("; also, {}", earlier.detail)));
                return Err(finding);
            }
            other => self.doubt = self.doubt.take().or(other),
        }
        Ok(())
    }

    pub fn acts(&self) -> u64 {
        self.acts
    }

    /// A caller is never told it. A private mock knows it, and a reviewer sees it.
    async fn answered_amount(&self) -> Option<Money> {
        match self.smoke.store {
            Some(store) => store.task(self.id()).await.ok()??.task.calls.pop()?.amount,
            None => Money::deserialize(&self.review.as_ref()?["calls"].as_array()?.last()?["amount"]).ok(),
        }
    }

    pub fn state(&self) -> TaskState {
        self.task.as_ref().map(|task| task.status.state).unwrap_or_default()
    }

    pub fn id(&self) -> &str {
        self.task.as_ref().map_or("", |task| &task.id)
    }

    /// Starts the task, or continues it.
    pub async fn send(&mut self, skill: &Skill, message: &Message) -> Result<()> {
        let data = (message.text.is_none() || !message.fields.is_empty()).then(|| Part::data(message.fields.clone()));
        let metadata = [(fields::SKILL, skill.id.as_str()), ("agentName", NAME)];
        let sent = a2a::Message {
            role: Role::User,
            parts: message.text.iter().map(Part::text).chain(data).collect(),
            message_id: random::uuid(),
            task_id: self.task.as_ref().map(|task| task.id.clone()),
            context_id: self.task.is_none().then(|| self.context_id.clone()),
            metadata: metadata.into_iter().map(|(name, value)| (name.into(), value.into())).collect(),
        };
        let signs = message.signed != Some(false);
        let reply = self.call(Purpose::Checking, signs, async |client| client.send(&sent, false).await).await;
        self.is_answer_lost = reply.as_ref().is_err_and(|error| error.details().a2a_code.is_none());
        let Reply::Task(task) = reply? else {
            return Err(Error::new(Code::Protocol, "The answer was a message, and a Front Door answers with a task.")
                .hint("check --url"));
        };
        if let Some(name) = skill.rules.amount_field.as_ref().filter(|name| message.fields.contains_key(*name)) {
            self.replaced = self.fields.get(name).and_then(amounts::number).or(self.replaced);
        }
        self.fields.extend(message.fields.clone());
        self.works_only_in_review = !matches!(skill.connector.kind, ConnectorKind::A2a(_))
            || matches!(skill.rules.apply(&self.fields), Ruling::OverThreshold(_));
        self.was_held |= task.value.status.state.is_in_flight() && self.works_only_in_review;
        self.see(task.value);
        Ok(())
    }

    /// Waits until the task has ended, waits for the caller, or is under review.
    pub async fn settle(&mut self) -> Result<()> {
        let (started, mut pause) = (Instant::now(), FIRST_POLL);
        while self.state().is_in_flight() && self.review.is_none() {
            match &self.smoke.queue {
                Ok(queue) => {
                    let mut found = None;
                    queue.each("pending", self.id(), |review, _| found.replace(review).is_some()).await?;
                    self.review = found;
                }
                Err(_) if self.works_only_in_review => break,
                Err(_) => {}
            }
            if self.review.is_some() {
                break;
            }
            if started.elapsed() >= self.smoke.timeout {
                let message = format!("Task {} was still working when the time ran out.", self.id());
                return Err(Error::new(Code::Timeout, message).hint("allow more time with --timeout"));
            }
            self.smoke.pace.sleep(Purpose::Checking, pause).await?;
            pause = SLOWEST_POLL.min(pause * 2);
            self.refresh(Purpose::Checking).await?;
        }
        Ok(())
    }

    /// Decides the task's review. `false` means that it had none left to decide.
    pub async fn decide(&mut self, choice: Choice, note: Option<&str>) -> Result<bool> {
        self.settle().await?;
        let (queue, Some(review)) = (self.smoke.queue.as_ref().map_err(Error::clone)?, self.review.take()) else {
            return Ok(false);
        };
        let id = review["id"].as_str().map_or_else(|| review["id"].to_string(), Into::into);
        let decision = Decision { note: note.map(Into::into), ..Decision::new(choice, NAME) };
        let is_ours = match self.smoke.pace.post(Purpose::Checking, async || queue.decide(&id, &decision).await).await?
        {
            Err(error) if error.is(Code::ReviewClosed) => false,
            other => other.map(|_| true)?,
        };
        self.decided.extend(is_ours.then(|| review["id"].clone()));
        self.refresh(Purpose::Checking).await?;
        Ok(is_ours)
    }

    pub async fn cancel(&mut self, purpose: Purpose) -> Result<()> {
        let task = self.call(purpose, true, async |client| client.cancel(self.id()).await).await?;
        self.see(task.value);
        Ok(())
    }

    /// Who else has decided a review of the task, as `mock serve --auto-approve` or a quick person does.
    pub async fn overtaken_by(&self) -> Option<String> {
        let mut other = None;
        let look = |review: Value, _| {
            let is_decided = [Status::Approved, Status::Rejected].iter().any(|it| review["status"] == it.to_string());
            if is_decided && !self.decided.contains(&review["id"]) {
                other = Some(review["reviewer"].as_str().unwrap_or("another reviewer").to_owned());
            }
            true
        };
        if let (Ok(queue), Some(task)) = (&self.smoke.queue, &self.task) {
            // Listing decided reviews is our own addition to the queue, so it may fail or show none.
            queue.each("all", &task.id, look).await.ok();
        }
        let has_moved_on = !self.state().is_in_flight() && self.state() != TaskState::Canceled;
        other.or_else(|| (self.was_held && self.decided.is_empty() && has_moved_on).then(|| "another reviewer".into()))
    }

    /// Cancels the task unless it has ended, which also closes its review.
    pub async fn close(&mut self) -> Progress {
        match self.end().await {
            Err(error) if self.task.is_some() && (self.state().is_in_flight() || self.is_answer_lost) => Err(Fail
                .because(
                    format!("task {} may be left under review: {error}", self.id()),
                    format!("run `frontdoor task cancel {}`", self.id()),
                )),
            _ => Ok(()),
        }
    }

    async fn end(&mut self) -> Result<()> {
        if self.task.is_none() && self.is_answer_lost {
            self.find_lost_task().await?;
        }
        let started = Instant::now();
        while self.task.is_some() && !self.state().has_ended() {
            let is_busy = |error: &Error| {
                [Reason::TaskNotCancelable, Reason::Conflict].iter().any(|it| error.details().code == it.name())
            };
            match self.cancel(Purpose::Closing).await {
                Err(error) if is_busy(&error) && started.elapsed() < CLOSING_TIME => {}
                other => return other,
            }
            self.refresh(Purpose::Closing).await?;
            if !self.state().has_ended() {
                self.smoke.pace.sleep(Purpose::Closing, SLOWEST_POLL).await?;
            }
        }
        Ok(())
    }

    async fn find_lost_task(&mut self) -> Result<()> {
        let (queue, mut found) = (self.smoke.queue.as_ref().map_err(Error::clone)?, None);
        let look = |review: Value, _| {
            found = review["taskId"].as_str().filter(|_| review["contextId"] == *self.context_id).map(String::from);
            found.is_none()
        };
        queue.each("pending", "", look).await?;
        if let Some(id) = found {
            let task = self.call(Purpose::Closing, true, async |client| client.get(&id, Some(0)).await).await?;
            self.see(task.value);
        }
        Ok(())
    }

    async fn refresh(&mut self, purpose: Purpose) -> Result<()> {
        let task = self.call(purpose, true, async |client| client.get(self.id(), Some(0)).await).await?;
        self.see(task.value);
        Ok(())
    }

    fn see(&mut self, task: Task) {
        (self.task, self.review) = (Some(task), None);
    }

    /// Others at this address share the rate limit. A call that it refuses has had no effect, so it is made again.
    async fn call<T>(
        &self,
        purpose: Purpose,
        signs: bool,
        call: impl AsyncFn(&Client) -> Result<T, CallError>,
    ) -> Result<T> {
        let Smoke { client, pace, timeout, .. } = self.smoke;
        let time = if purpose == Purpose::Closing { CLOSING_TIME } else { *timeout };
        let (started, signer) = (Instant::now(), client.signer.as_ref().filter(|_| signs));
        let fresh = || Client { deadline: Instant::now() + time, signer: signer.cloned(), ..client.clone() };
        loop {
            match pace.post(purpose, async || call(&fresh()).await).await? {
                Err(CallError::Rpc(error, response))
                    if error.reason == Reason::RateLimited.name() && started.elapsed() < time =>
                {
                    let wait = response.retry_after(SystemTime::now()).unwrap_or(WINDOW);
                    pace.wait_for_limit(purpose, wait.clamp(FIRST_POLL, WINDOW)).await?;
                }
                other => return other.map_err(|error| client.explain(error)),
            }
        }
    }
}
