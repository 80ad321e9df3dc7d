//! What a test has told the mock to do next: calls that are to fail, and answers in place of a connector's.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::engine::CallResult;
use crate::emissar::a2a::rpc::Method;
use crate::emissar::config::Tenant;
use crate::emissar::contract::Answer;
use crate::emissar::contract::answer::Breakdown;
use crate::error::Flaw;
use crate::spelling::suggest;
use crate::time::{parse_duration, roughly};

#[derive(Default)]
pub struct Script {
    faults: Vec<Rule>,
    /// With no skill, an answer is for any.
    answers: VecDeque<(Option<String>, CallResult)>,
}

/// The next calls that match are to fail.
#[derive(Debug, Clone)]
pub struct Rule {
    pub mishap: Mishap,
    pub method: Option<Method>,
    pub skill: Option<String>,
    /// So many are spared first.
    pub after: u32,
    pub times: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    /// It acts, and then closes the connection, or answers with this status as a gateway would.
    LoseAnswer(Option<u16>),
    Drop,
    /// It acts, and holds the answer back.
    Delay(Duration),
    ServerError(u16),
    /// With the seconds of `Retry-After`.
    RateLimit(u64),
    DailyLimit,
    Conflict,
    StepUp,
}

/// The body of `POST /_mock/faults`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FaultOrder {
    pub fault: String,
    pub method: Option<String>,
    pub skill: Option<String>,
    pub times: Option<NonZeroU32>,
    pub after: Option<u32>,
    pub status: Option<u16>,
    pub retry_after: Option<u64>,
    pub delay: Option<String>,
}

/// The body of `POST /_mock/answers`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswersOrder {
    pub skill: String,
    pub answers: Vec<Value>,
}

pub const FAULTS: [&str; 8] =
    ["lose-answer", "drop", "delay", "server-error", "rate-limit", "daily-limit", "conflict", "step-up"];
/// Of rules, and of answers.
const MAX_WAITING: usize = 10_000;
const MAX_DELAY: Duration = Duration::from_secs(600);

impl Script {
    /// Gives how many calls are now to fail.
    pub fn add_fault(&mut self, rule: Rule) -> Result<u64, String> {
        if self.faults.len() >= MAX_WAITING {
            return Err(format!("{MAX_WAITING} faults are waiting already; reset the mock"));
        }
        self.faults.push(rule);
        Ok(self.faults.iter().map(|rule| u64::from(rule.times)).sum())
    }

    /// Gives how many now wait for that skill.
    pub fn add_answers(&mut self, skill: Option<String>, answers: Vec<CallResult>) -> Result<usize, String> {
        if self.answers.len() + answers.len() > MAX_WAITING {
            return Err(format!("at most {MAX_WAITING} answers can wait"));
        }
        self.answers.extend(answers.into_iter().map(|answer| (skill.clone(), answer)));
        Ok(self.answers.iter().filter(|(of, _)| *of == skill).count())
    }

    pub(super) fn asks_for_skills(&self) -> bool {
        self.faults.iter().any(|rule| rule.skill.is_some())
    }

    /// The oldest rule that matches counts this call.
    pub(super) fn take_fault(&mut self, method: Method, skill: Option<&str>) -> Option<Mishap> {
        let matches = |rule: &Rule| {
            rule.method.is_none_or(|it| it == method) && rule.skill.as_deref().is_none_or(|it| Some(it) == skill)
        };
        let place = self.faults.iter().position(matches)?;
        let rule = &mut self.faults[place];
        if rule.after > 0 {
            rule.after -= 1;
            return None;
        }
        rule.times -= 1;
        Some(if rule.times > 0 { rule.mishap } else { self.faults.remove(place).mishap })
    }

    pub(super) fn take_answer(&mut self, skill: &str) -> Option<(Option<String>, CallResult)> {
        self.answers.remove(self.answers.iter().position(|(of, _)| of.as_deref().is_none_or(|it| it == skill))?)
    }

    /// For a turn that was not saved after all.
    pub(super) fn put_back(&mut self, answer: (Option<String>, CallResult)) {
        self.answers.push_front(answer);
    }
}

impl Mishap {
    pub fn name(self) -> &'static str {
        FAULTS[match self {
            Self::LoseAnswer(_) => 0,
            Self::Drop => 1,
            Self::Delay(_) => 2,
            Self::ServerError(_) => 3,
            Self::RateLimit(_) => 4,
            Self::DailyLimit => 5,
            Self::Conflict => 6,
            Self::StepUp => 7,
        }]
    }

    pub fn effect(self) -> String {
        match self {
            Self::LoseAnswer(None) => "acted, and then closed the connection".into(),
            Self::LoseAnswer(Some(status)) => format!("acted, and then answered HTTP {status}"),
            Self::Drop => "closed the connection, and did not act".into(),
            Self::Delay(time) => format!("acted, and held the answer back for {}", roughly(time)),
            Self::ServerError(status) => format!("answered HTTP {status}, and did not act"),
            Self::RateLimit(seconds) => format!("answered RATE_LIMITED with Retry-After: {seconds}, and did not act"),
            Self::DailyLimit => "answered DAILY_WRITE_LIMIT, and did not act".into(),
            Self::Conflict => "answered CONFLICT, and did not act".into(),
            Self::StepUp => "asked for a step-up, whoever called".into(),
        }
    }
}

impl FaultOrder {
    pub fn read(mut self, tenant: &Tenant) -> Result<Rule, String> {
        let status = |status: Option<u16>| match status {
            None | Some(500..600) => Ok(status),
            Some(other) => Err(format!("`status` is {other}, and must be from 500 to 599")),
        };
        let mishap = match self.fault.as_str() {
            "lose-answer" => Mishap::LoseAnswer(status(self.status.take())?),
            "drop" => Mishap::Drop,
            "delay" => {
                let time =
                    self.delay.take().and_then(|text| parse_duration(&text).ok()).filter(|time| *time <= MAX_DELAY);
                Mishap::Delay(time.ok_or("this fault needs a `delay` such as \"3s\", of at most 10m")?)
            }
            "server-error" => Mishap::ServerError(status(self.status.take())?.unwrap_or(503)),
            "rate-limit" => Mishap::RateLimit(self.retry_after.take().unwrap_or(super::rate::WINDOW.as_secs())),
            "daily-limit" => Mishap::DailyLimit,
            "conflict" => Mishap::Conflict,
            "step-up" => Mishap::StepUp,
            other => return Err(format!("there is no fault `{other}`; the faults are {}", FAULTS.join(", "))),
        };
        let unused = [
            ("status", self.status.is_some()),
            ("retryAfter", self.retry_after.is_some()),
            ("delay", self.delay.is_some()),
        ];
        if let Some((name, _)) = unused.into_iter().find(|(_, is_given)| *is_given) {
            return Err(format!("the fault `{}` takes no `{name}`", self.fault));
        }
        let served = |name: &str| {
            Method::parse(name)
                .map(|(method, _)| method)
                .filter(|it| matches!(it, Method::Send | Method::Get | Method::Cancel))
        };
        let method = self.method.map(|name| {
            served(&name).ok_or(format!("`method` is `{name}`, and must be SendMessage, GetTask or CancelTask"))
        });
        let method = match (method.transpose()?, mishap) {
            (Some(Method::Get | Method::Cancel), Mishap::StepUp) => {
                return Err("only SendMessage can get a step-up".into());
            }
            (_, Mishap::StepUp) => Some(Method::Send),
            (method, _) => method,
        };
        self.skill.iter().try_for_each(|skill| known(skill, tenant))?;
        Ok(Rule {
            mishap,
            method,
            skill: self.skill,
            after: self.after.unwrap_or(0),
            times: self.times.map_or(1, u32::from),
        })
    }
}

impl AnswersOrder {
    /// Beside the guide's four, an answer may have the status `failed`.
    pub fn read(&self, tenant: &Tenant) -> Result<Vec<CallResult>, String> {
        known(&self.skill, tenant)?;
        if self.answers.is_empty() {
            return Err(r#"`answers` is empty; give one such as {"status":"completed"}"#.into());
        }
        let read = |(index, answer): (usize, &Value)| match answer["status"] == "failed" {
            true => Ok(failure()),
            false => Answer::from_value(answer)
                .map(CallResult::Answered)
                .map_err(|flaw| format!("in answers[{index}], {flaw}")),
        };
        self.answers.iter().enumerate().map(read).collect()
    }
}

/// The business's system breaks down.
pub fn failure() -> CallResult {
    CallResult::Failed(Breakdown::errored(Flaw::new("the failure was injected", "")))
}

fn known(skill: &str, tenant: &Tenant) -> Result<(), String> {
    let ids = Vec::from_iter(tenant.skills.iter().map(|skill| skill.id.as_str()));
    tenant.skill(skill).map(drop).ok_or_else(|| format!("there is no skill `{skill}`; {}", suggest(skill, &ids)))
}
