//! Runs the engine against the database and the network.
//!
//! Every change goes one way: load, step, commit by compare-and-swap, then perform the effects. No
//! lock or transaction is held across a call, and once a change is on its way to the database it
//! runs to its end even if the client that caused it hangs up.

use std::sync::Arc;
use std::time::Duration;

use super::engine::{Arrival, CallResult, Effect, Engine, Incoming, Transition, Undecidable};
use super::recent::Check;
use super::{Event, Mock, Setup, connectors, handoff, notices};
use crate::emissar::config::Connector;
use crate::emissar::contract::caller::{Assessment, History, Verification};
use crate::emissar::contract::review::{Decision, Review, Status};
use crate::emissar::contract::{Exchange, Fault, Reason, limits};
use crate::emissar::store::{Change, Commit, Spending, Stored};
use crate::error::{Code, Error, Result};
use crate::http::Request;
use crate::random;
use crate::time::Time;

/// Why a step did not take effect.
enum SaveError {
    Conflict,
    OverBudget,
    Broken(Error),
}

/// In seconds: about an hour in all.
const SAVE_RETRY_WAITS: [u64; 16] = [1, 1, 1, 2, 2, 4, 4, 15, 30, 60, 120, 240, 480, 900, 900, 900];

impl Mock {
    /// `check` gets what was found out about the caller, also when the message is refused.
    pub(super) async fn send_message(
        self: &Arc<Self>,
        message: Incoming,
        request: &Request,
        check: &mut Option<Check>,
    ) -> Result<Exchange, Fault> {
        let setup = self.setup();
        // The check can take the network, so the task is loaded after it.
        let arrival = self.check_caller(&setup, request, check).await.map_err(|error| self.fault(error.into()))?;
        let stored = match &message.task_id {
            Some(id) => Some(self.load(id).await?),
            None => None,
        };
        let (task, version) = stored.map(|stored| (stored.task, stored.version)).unzip();
        let step = self.engine(&setup).message(task, message, arrival)?;
        self.carry_out(setup, step, version).await.map_err(|setback| self.fault(setback))
    }

    pub(super) async fn get_task(self: &Arc<Self>, id: &str) -> Result<Exchange, Fault> {
        let (setup, Stored { task, version }) = (self.setup(), self.load(id).await?);
        let Some(step) = self.engine(&setup).poll(&task) else { return Ok(task) };
        match self.carry_out(setup, step, Some(version)).await {
            Err(SaveError::Conflict) => Ok(self.load(id).await?.task),
            other => other.map_err(|setback| self.fault(setback)),
        }
    }

    pub(super) async fn cancel_task(self: &Arc<Self>, id: &str) -> Result<Exchange, Fault> {
        let (setup, Stored { task, version }) = (self.setup(), self.load(id).await?);
        let step = self.engine(&setup).cancel(task)?;
        self.carry_out(setup, step, Some(version)).await.map_err(|setback| self.fault(setback))
    }

    /// Applies a decision from anywhere, and returns the task once its connector has answered.
    pub async fn decide(
        self: &Arc<Self>,
        review_id: &str,
        decision: &Decision,
    ) -> Result<Result<Exchange, Undecidable>> {
        // Whatever wins a race against a decision closes the review, so the next round ends the loop.
        loop {
            let Some(Stored { task, version }) = self.store.task_of_review(review_id).await? else {
                return Ok(Err(Undecidable::Unknown));
            };
            let setup = self.setup();
            let step = match self.engine(&setup).decide(task, review_id, decision) {
                Ok(step) => step,
                Err(why) => return Ok(Err(why)),
            };
            match self.carry_out(setup, step, Some(version)).await {
                Ok(task) => return Ok(Ok(task)),
                Err(SaveError::Broken(error)) => return Err(error),
                Err(SaveError::Conflict | SaveError::OverBudget) => {}
            }
        }
    }

    pub(super) async fn fail_interrupted_calls(&self) -> Result<()> {
        let setup = self.setup();
        for id in self.store.calling_tasks().await? {
            self.feed_back(&setup, &id, &|engine, step| engine.interrupted(step)).await?;
        }
        Ok(())
    }

    async fn check_caller(&self, setup: &Setup, request: &Request, check: &mut Option<Check>) -> Result<Arrival> {
        // A signature is made by the real time.
        let now = Time::now();
        let verdict = self.directories.verify(&setup.tenant.callers.keyring, request, now).await;
        let verification = Verification::from(&verdict);
        let finding = self.report_signature(request, verdict, now);
        *check = Some(Check { verification: verification.clone(), finding });
        let history = self.history(verification.agent_host()).await?;
        let user_agent =
            request.headers.text("user-agent").map(|text| limits::cut(&text, limits::DESCRIPTION_CHARS).into());
        Ok(Arrival { verification, history, user_agent })
    }

    /// How the caller of a pending review would be met if it came now.
    pub(super) async fn caller_now(&self, task: &Exchange, review: &Review) -> Result<Option<Assessment>> {
        if review.status != Status::Pending {
            return Ok(None);
        }
        let history = self.history(task.agent_host()).await?;
        Ok(Some(self.engine(&self.setup()).reassess(task, history)))
    }

    /// A verified agent's, up to now.
    async fn history(&self, agent: Option<&str>) -> Result<Option<History>> {
        match agent {
            Some(agent) => self.store.history(agent, self.clock.now()).await.map(Some),
            None => Ok(None),
        }
    }

    async fn load(&self, id: &str) -> Result<Stored, Fault> {
        let stored = self.store.task(id).await.map_err(|error| self.fault(error.into()))?;
        stored.ok_or_else(|| Reason::TaskNotFound.because("There is no task with this id."))
    }

    async fn carry_out(
        self: &Arc<Self>,
        setup: Arc<Setup>,
        mut step: Transition,
        version: Option<i64>,
    ) -> Result<Exchange, SaveError> {
        // An answer that needs no network is saved with the turn, in one write.
        let scripted = self.scripted_answer(&mut step);
        let outcome = scripted.as_ref().map(|(_, outcome)| outcome.clone());
        if let Some(outcome) = outcome.or_else(|| connectors::answer_at_once(&setup.tenant, &mut step.effects)) {
            self.engine(&setup).outcome(&mut step, outcome, Vec::new());
        }
        let mock = self.clone();
        let detached = tokio::spawn(async move {
            let saved = mock.save(&mut step, version).await;
            match scripted {
                Some(answer) if saved.is_err() => mock.script().put_back(answer),
                Some(_) => mock.injected(Some(step.task.id.clone()), "answer", "the connector was not called".into()),
                None => {}
            }
            saved?;
            mock.perform(setup, step).await
        });
        detached.await.unwrap_or_else(|panic| Err(Error::new(Code::Internal, "The mock failed.").cause(panic).into()))
    }

    /// Takes the call out of the step, if a test has given an answer for it.
    fn scripted_answer(&self, step: &mut Transition) -> Option<(Option<String>, CallResult)> {
        let Some(Effect::Call(envelope)) = step.effects.last() else { return None };
        let answer = self.script().take_answer(&envelope.skill)?;
        step.effects.pop();
        let call = step.task.calls.last_mut()?;
        call.connector = Connector::INJECTED.into();
        call.webhook_id = None;
        Some(answer)
    }

    async fn save(&self, step: &mut Transition, from_version: Option<i64>) -> Result<(), SaveError> {
        let spending = step.spent.map(|bytes| Spending { bytes, is_enforced: self.options.limits_rate });
        let orders =
            self.setup().zendesk.as_ref().map(|account| handoff::orders(&account.config, step)).unwrap_or_default();
        let has_orders = !orders.is_empty();
        match self
            .store
            .commit(Change {
                task: &step.task,
                from_version,
                tallies: &step.tallies,
                spending,
                orders,
                at: self.clock.now(),
            })
            .await?
        {
            Commit::Saved { .. } => step.events.drain(..).for_each(|event| self.events.emit(event)),
            Commit::Conflict => return Err(SaveError::Conflict),
            Commit::OverBudget => return Err(SaveError::OverBudget),
        }
        if has_orders {
            self.handoff.wake.notify_one();
        }
        Ok(())
    }

    /// Waits for the effects that decide the answer, then starts those that follow it.
    async fn perform(self: &Arc<Self>, setup: Arc<Setup>, step: Transition) -> Result<Exchange, SaveError> {
        let Transition { task, mut effects, .. } = step;
        let mut result = Ok(None);
        for effect in &effects {
            match effect {
                Effect::Call(envelope) => {
                    let (outcome, attempts) = connectors::call(self, &setup, &task, envelope).await;
                    let feed = move |engine: &Engine<'_>, step: &mut Transition| {
                        engine.outcome(step, outcome.clone(), attempts.clone())
                    };
                    result = self.feed_back_for_good(&setup, &task.id, feed).await;
                }
                Effect::AskAgent => {
                    let outcome = connectors::ask_agent(self, &setup, &task).await;
                    result = self
                        .feed_back(&setup, &task.id, &|engine, step| engine.polled(step, task.turn(), outcome.clone()))
                        .await;
                }
                Effect::CancelAgent => connectors::cancel_agent(self, &setup, &task).await,
                Effect::Review(_) | Effect::Failure => {}
            }
        }
        let (task, failure) = match result {
            Ok(Some(next)) => {
                effects.extend(next.effects);
                (next.task, None)
            }
            other => (task, other.err()),
        };
        notices::send(self, &setup, &task, effects);
        failure.map_or(Ok(task), |error| Err(error.into()))
    }

    /// Applies a result to the task as it is now. `None` means that `mock reset` has forgotten the task.
    async fn feed_back(
        &self,
        setup: &Setup,
        id: &str,
        feed: &(impl Fn(&Engine<'_>, &mut Transition) + Sync),
    ) -> Result<Option<Transition>> {
        while let Some(Stored { task, version }) = self.store.task(id).await? {
            let mut step = Transition::from(task);
            feed(&self.engine(setup), &mut step);
            match self.save(&mut step, Some(version)).await {
                Ok(()) => return Ok(Some(step)),
                Err(SaveError::Broken(error)) => return Err(error),
                Err(SaveError::Conflict | SaveError::OverBudget) => {}
            }
        }
        Ok(None)
    }

    /// The business has acted, so a result that cannot be saved now is kept and saved when the database is back.
    async fn feed_back_for_good(
        self: &Arc<Self>,
        setup: &Arc<Setup>,
        id: &str,
        feed: impl Fn(&Engine<'_>, &mut Transition) + Send + Sync + 'static,
    ) -> Result<Option<Transition>> {
        let result = self.feed_back(setup, id, &feed).await;
        if result.is_err() {
            let (mock, setup, id) = (self.clone(), setup.clone(), id.to_owned());
            tokio::spawn(async move {
                for wait in SAVE_RETRY_WAITS {
                    mock.clock.sleep(Duration::from_secs(wait)).await;
                    match mock.feed_back(&setup, &id, &feed).await {
                        Ok(Some(step)) => return notices::send(&mock, &setup, &step.task, step.effects),
                        Ok(None) => return,
                        Err(error) => mock.events.emit(Event::Error {
                            message: format!("the answer to task {id} is not saved yet. {}", error.with_fix()),
                        }),
                    }
                }
                let message = format!(
                    "the answer to task {id} was never saved, and the business may have acted on it. Mend the database \
                     and restart the mock, which marks the task as interrupted."
                );
                mock.events.emit(Event::Error { message });
            });
        }
        result
    }

    fn engine<'a>(&self, setup: &'a Setup) -> Engine<'a> {
        Engine { tenant: &setup.tenant, now: self.clock.now(), fresh_id: &random::uuid }
    }

    fn fault(&self, setback: SaveError) -> Fault {
        match setback {
            SaveError::Conflict => Reason::Conflict.because("Another request changed the task first, and nothing was sent for this one. Read the task with GetTask."),
            SaveError::OverBudget => Reason::DailyWriteLimit.because("This business's budget of messages for the day is used up. It renews at midnight UTC."),
            SaveError::Broken(error) => {
                self.events.error(&error);
                Reason::Internal.because("The mock could not read or save the task. Its log has the reason.")
            }
        }
    }
}

impl From<Error> for SaveError {
    fn from(error: Error) -> Self {
        Self::Broken(error)
    }
}
