//! One task of a skill, sent alone before the load. It shows that the skill works, and what one task does.

use std::time::Duration;

use tokio::time::Instant;

use super::histogram::spelt;
use super::sender::Sender;
use super::tasks::TaskGenerator;
use crate::check::{Check, Finding, Outcome};
use crate::emissar::checks::business::Effects;
use crate::emissar::contract::answer::Status;
use crate::error::{Code, Error, Result};
use crate::http::Failure;

#[derive(Debug, Clone)]
pub struct Calibration {
    pub skill: String,
    pub has_amount: bool,
    pub budget: Duration,
    pub status: Status,
    pub time: Duration,
    pub was_retried: bool,
    /// What `--effects` counted for it.
    pub acts: u64,
}

/// For the rest of a task's acts, once the first has been counted.
const REST: Duration = Duration::from_millis(250);

impl Calibration {
    /// There is none of a task that was not answered, and its check says why.
    pub async fn take(
        sender: &Sender,
        source: &mut TaskGenerator<'_>,
        effects: Option<&Effects>,
    ) -> Result<(Check, Option<Self>)> {
        if let Some(effects) = effects {
            // What `--fresh` has set up is no act of this task's.
            effects.change().await?;
        }
        let id = format!("answer:{}", source.skill.id);
        let started = Instant::now();
        let delivered = sender.send(source.next_body(), source.budget, None).await.first;
        let status = match &delivered.answer {
            Ok(status) => *status,
            Err((_, breakdown)) => {
                let crate::error::Flaw { cause, fix } = &breakdown.reason;
                if let Err(failure @ Failure::Connect(_)) = &delivered.last {
                    let message = format!("Cannot reach {}.", sender.url.origin());
                    return Err(Error::new(Code::Unreachable, message).cause(failure).hint(fix));
                }
                let detail = format!("one task failed by itself, so no load is sent: {cause}");
                return Ok((Outcome::Fail.because(detail, fix).named(id), None));
            }
        };
        let time = delivered.ended - started;
        let mut detail = format!("one task by itself was answered `{status}` in {}", spelt(time));
        let mut acts = 0;
        if let Some(effects) = effects {
            acts = effects.await_acts(1, Effects::SETTLE_TIME).await?;
            if acts > 0 {
                acts += effects.added_within(REST).await?;
            }
            detail += &format!(", and added {acts} to the count");
        }
        let calibration = Self {
            skill: source.skill.id.clone(),
            has_amount: source.skill.rules.amount_field.is_some(),
            budget: source.budget,
            status,
            time,
            was_retried: delivered.attempts > 1,
            acts,
        };
        Ok((Finding::pass(detail).named(id), Some(calibration)))
    }
}
