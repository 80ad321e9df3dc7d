//! The guide's last step before traffic: requests through a Front Door, as a calling agent sends them.
//!
//! [`plan`] turns the configuration into [`Case`]s and sends nothing. [`Smoke`] runs each in a
//! `Conversation`, which keeps to the rate limit and leaves no task open.

mod answer;
mod card;
mod conversation;
mod derived;
mod ledger;
mod pace;
mod plan;
mod scenario;

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::time::Duration;

use indexmap::IndexSet;

use conversation::Conversation;
pub use ledger::Ledger;
pub use pace::Pace;
pub use plan::{Case, plan};
use plan::{Probe, Trial};

use super::business::Business;
use crate::check::Outcome::{Fail, Inconclusive, Pass, Warn};
use crate::check::{Check, Finding};
use crate::emissar::a2a::Client;
use crate::emissar::a2a::card::Card;
use crate::emissar::config::Tenant;
use crate::emissar::review::Queue;
use crate::emissar::store::Store;
use crate::error::{Code, Error, Result};

pub struct Smoke<'a> {
    pub tenant: &'a Tenant,
    pub card: Card,
    pub client: Client,
    /// Without one, a review can be opened and canceled, but not decided.
    pub queue: Result<Queue>,
    /// A private mock's database, which knows why a task really failed.
    pub store: Option<&'a Store>,
    pub pace: &'a Pace<'a>,
    /// For each request, and for each wait on a task.
    pub timeout: Duration,
    /// The skills whose plain request has failed in this run.
    pub broken: RefCell<HashSet<String>>,
    /// The skills whose answers came from no system of the user's.
    pub made_up: RefCell<IndexSet<String>>,
    pub business: &'a Business,
    pub ledger: Ledger<'a>,
    /// A command of the user's has failed, which ends the whole run.
    pub error: OnceCell<Error>,
}

pub const MADE_UP_CHECK: &str = "connectors";

/// A check's way ends early with the finding that stopped it.
type Progress<T = ()> = Result<T, Finding>;

impl Smoke<'_> {
    /// A refused token is an error. Any other fault may only mean that our guess at the queue's routes is wrong.
    pub async fn try_queue(queue: Queue) -> Result<Result<Queue>> {
        match queue.each("pending", "", |_, _| false).await {
            Err(error) if error.is(Code::AuthFailed) => Err(error),
            other => Ok(other.map(|()| queue)),
        }
    }

    /// For a scenario, also the line of the step at which it ended.
    pub async fn run(&self, case: Case<'_>) -> Result<(Check, Option<usize>)> {
        let (mut conversation, mut line) = (Conversation::new(self), None);
        let is_sample = matches!(case.trial, Trial::Derived { probe: Probe::Sample, .. });
        let progress = match (self.obstacle(&case), case.trial) {
            (Some(finding), _) | (_, Trial::Settled(finding)) => Err(finding),
            (_, Trial::Card) => Ok(card::check(&self.card, self.tenant)),
            (_, Trial::Scenario(scenario)) => scenario::play(&mut conversation, scenario, &mut line).await,
            (_, Trial::Derived { skill, probe, .. }) => {
                let fields = probe.fields(&self.business.samples.draw(skill).await?);
                let mut progress = async { derived::run(&mut conversation, skill, probe, fields?).await }.await;
                let (Ok(finding) | Err(finding)) = &mut progress;
                if is_sample && finding.outcome == Fail {
                    self.broken.borrow_mut().insert(skill.id.clone());
                }
                if is_sample && conversation.is_made_up(skill) {
                    finding.detail += " (a made-up answer)";
                }
                progress
            }
        };
        let finding = progress.unwrap_or_else(|stopped| match self.pace.go_on() {
            Ok(()) => stopped,
            Err(_) => Finding { outcome: Inconclusive, ..stopped },
        });
        let doubt = conversation.doubt.take().filter(|_| matches!(finding.outcome, Pass | Inconclusive));
        let finding = doubt.unwrap_or(finding);
        let finding = match conversation.close().await {
            Ok(()) => finding,
            Err(left) => Finding { detail: format!("{}; {}", finding.detail, left.detail), ..left },
        };
        self.error.get().cloned().map_or(Ok((finding.named(case.id), line)), Err)
    }

    /// A warning, if any answer of the run was made up.
    pub fn made_up_check(&self) -> Option<Check> {
        let skills = Some(Vec::from_iter(self.made_up.take()).join(", ")).filter(|skills| !skills.is_empty())?;
        let detail = format!(
            "the answers for {skills} were made up by a demo or canned connector, so your endpoint was not called"
        );
        Some(
            Warn.because(detail, "send them to it with --forward-to URL, or give them a `webhook` connector")
                .named(MADE_UP_CHECK),
        )
    }

    /// The check under way still closes its task.
    fn abort(&self, error: Error) -> Finding {
        self.error.get_or_init(|| error).clone().into()
    }

    /// Why the case is not worth starting.
    fn obstacle(&self, case: &Case) -> Option<Finding> {
        match (&case.trial, &self.queue) {
            // One fault is one failure, and a system in trouble gets no more requests than it must.
            (Trial::Derived { skill, .. }, _) if case.may_act() && self.broken.borrow().contains(&skill.id) => Some(
                Inconclusive
                    .because(format!("not run: it would meet what failed skill:{}", skill.id), "mend that first"),
            ),
            (_, Err(error)) if case.decides() => {
                Some(Finding { outcome: Inconclusive, detail: format!("not run: {error}"), ..error.clone().into() })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
