//! A check's result, with what a failure would cost and the request that shows it.

use super::probe::Tried;
use crate::check::{Check, Finding, Outcome};
use crate::error::{Error, Result};
use crate::http::{Failure, Response};

pub struct Examined {
    pub check: Check,
    /// What it would cost in production.
    pub cost: Option<String>,
    pub evidence: Option<Evidence>,
}

/// The journal entry that shows a fault.
#[derive(Clone, Copy)]
pub struct Evidence {
    pub entry: i64,
    /// The fault lies in the request's own bytes and shows in its answer, whatever was sent before it.
    pub stands_alone: bool,
}

#[derive(Clone, Copy)]
pub struct Advice<'a> {
    pub cost: &'a str,
    pub fix: &'a str,
}

/// An [`Examined`] before it has its id.
#[derive(Clone)]
pub struct CheckResult {
    finding: Finding,
    cost: Option<String>,
    evidence: Option<Evidence>,
    /// A command of the user's has failed, which ends the whole run.
    error: Option<Error>,
}

/// `Err` is a verdict that ends the check early.
pub type Judged<T = CheckResult> = Result<T, CheckResult>;

impl CheckResult {
    pub fn pass(detail: impl Into<String>) -> Self {
        Finding::pass(detail).into()
    }

    pub fn inconclusive(detail: impl Into<String>, fix: impl Into<String>) -> Self {
        Outcome::Inconclusive.because(detail, fix).into()
    }

    pub fn failure(detail: String, advice: Advice) -> Self {
        Self { cost: Some(advice.cost.into()), ..Outcome::Fail.because(detail, advice.fix).into() }
    }

    pub fn citing(self, tried: &Tried) -> Self {
        let is_plain_fault = if tried.probe.signing.is_genuine() { tried.answer.is_err() } else { !tried.is_refused() };
        let stands_alone = tried.probe.stands_alone && is_plain_fault;
        Self { evidence: tried.entry.map(|entry| Evidence { entry, stands_alone }), ..self }
    }

    /// A failure becomes a warning.
    pub fn only_warns(mut self) -> Self {
        if self.is(Outcome::Fail) {
            self.finding.outcome = Outcome::Warn;
        }
        self
    }

    pub fn is(&self, outcome: Outcome) -> bool {
        self.finding.outcome == outcome && self.error.is_none()
    }

    /// The first of the gravest.
    pub fn worst(verdicts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let gravest_first = [Outcome::Fail, Outcome::Warn, Outcome::Inconclusive, Outcome::Pass];
        // An error is none of them, and `None` sorts first.
        verdicts.into_iter().min_by_key(|verdict| gravest_first.iter().position(|outcome| verdict.is(*outcome)))
    }

    pub fn named(self, id: impl Into<String>) -> Result<Examined> {
        let examined = Examined { check: self.finding.named(id), cost: self.cost, evidence: self.evidence };
        self.error.map_or(Ok(examined), Err)
    }
}

impl From<Finding> for CheckResult {
    fn from(finding: Finding) -> Self {
        Self { finding, cost: None, evidence: None, error: None }
    }
}

impl From<Error> for CheckResult {
    fn from(error: Error) -> Self {
        Self { error: Some(error.clone()), ..Finding::from(error).into() }
    }
}

impl From<Check> for Examined {
    fn from(check: Check) -> Self {
        Self { check, cost: None, evidence: None }
    }
}

impl Tried {
    pub fn fails(&self, advice: Advice) -> CheckResult {
        CheckResult::failure(self.story(), advice).citing(self)
    }

    /// For an answer whose fault does not show by itself.
    pub fn fails_as(&self, fault: &str, advice: Advice) -> CheckResult {
        CheckResult::failure(format!("{} ({fault})", self.story()), advice).citing(self)
    }

    /// A failure, unless the answer keeps the contract. A 2xx that breaks it has a fix of its own.
    pub fn answered(self, advice: Advice) -> Judged<Self> {
        match (&self.answer, &self.last) {
            (Ok(_), _) => Ok(self),
            (Err(breakdown), Ok(Response { status: 200..300, .. }) | Err(Failure::TooLarge { .. })) => {
                let fix = format!("{}; {}", breakdown.reason.fix, advice.fix);
                Err(self.fails(Advice { fix: &fix, ..advice }))
            }
            _ if self.acts > 0 => {
                let fix = format!(
                    "it fails after it has acted, so store the answer in the same transaction as the act; also {}",
                    advice.fix
                );
                Err(self.fails(Advice {
                    cost: "the task fails although your system has acted, and each retry may act again",
                    fix: &fix,
                }))
            }
            _ => Err(self.fails(advice)),
        }
    }
}
