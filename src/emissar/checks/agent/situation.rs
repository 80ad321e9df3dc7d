//! What the mock does to the agent in each run.

use std::time::Duration;

use super::transcript::Transcript;
use crate::emissar::a2a::rpc::Method;
use crate::emissar::contract::Answer;
use crate::emissar::contract::answer::Status;
use crate::emissar::contract::review::Choice;
use crate::emissar::mock::engine::CallResult;
use crate::emissar::mock::script::{self, Mishap, Rule};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    Plain,
    LostAnswer,
    SlowAnswer,
    GatewayTimeout,
    Dropped,
    Conflict,
    RateLimited,
    PollRateLimited,
    FailedPolls,
    Review,
    Declined,
    Rejected,
    Failed,
    Question,
    LostReply,
    StepUp,
}

/// Longer than the usual first waits of a backoff.
pub const RETRY_AFTER: u64 = 4;
/// Longer than the 5 s after which httpx gives up, and within a connector's usual 10.
pub const SLOW: Duration = Duration::from_millis(5_500);
/// A review lasts at least the first. It lasts up to the second while the agent's polls may yet slow down.
const REVIEW: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(11)];
const QUESTION: &str = "Please confirm the request: send its fields again on this task.";

impl Situation {
    pub const ALL: [Self; 16] = [
        Self::Plain,
        Self::LostAnswer,
        Self::SlowAnswer,
        Self::GatewayTimeout,
        Self::Dropped,
        Self::Conflict,
        Self::RateLimited,
        Self::PollRateLimited,
        Self::FailedPolls,
        Self::Review,
        Self::Declined,
        Self::Rejected,
        Self::Failed,
        Self::Question,
        Self::LostReply,
        Self::StepUp,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::LostAnswer => "lost-answer:closed",
            Self::SlowAnswer => "lost-answer:slow",
            Self::GatewayTimeout => "lost-answer:gateway",
            Self::Dropped => "error:dropped",
            Self::Conflict => "error:conflict",
            Self::RateLimited => "retry-after:send",
            Self::PollRateLimited => "retry-after:poll",
            Self::FailedPolls => "failed-poll",
            Self::Review => "review:approved",
            Self::Declined => "review:rejected",
            Self::Rejected => "state:rejected",
            Self::Failed => "state:failed",
            Self::Question => "question:answered",
            Self::LostReply => "question:lost-answer",
            Self::StepUp => "step-up",
        }
    }

    /// These are started first.
    pub fn takes_long(self) -> bool {
        matches!(self, Self::SlowAnswer | Self::RateLimited | Self::PollRateLimited | Self::FailedPolls | Self::Review)
    }

    pub fn faults(self) -> Vec<Rule> {
        let once = |method, after, mishap| Rule { mishap, method: Some(method), skill: None, after, times: 1 };
        let first_send = |mishap| vec![once(Method::Send, 0, mishap)];
        match self {
            Self::LostAnswer => first_send(Mishap::LoseAnswer(None)),
            Self::SlowAnswer => first_send(Mishap::Delay(SLOW)),
            Self::GatewayTimeout => first_send(Mishap::LoseAnswer(Some(504))),
            Self::Dropped => first_send(Mishap::Drop),
            Self::Conflict => first_send(Mishap::Conflict),
            Self::RateLimited => first_send(Mishap::RateLimit(RETRY_AFTER)),
            Self::StepUp => first_send(Mishap::StepUp),
            Self::PollRateLimited => vec![once(Method::Get, 0, Mishap::RateLimit(RETRY_AFTER))],
            // Never two in a row, so one retry is enough.
            Self::FailedPolls => {
                vec![once(Method::Get, 0, Mishap::ServerError(503)), once(Method::Get, 1, Mishap::Drop)]
            }
            Self::LostReply => vec![once(Method::Send, 1, Mishap::LoseAnswer(None))],
            _ => Vec::new(),
        }
    }

    /// `result` is what the plain request got, so that an agent finds the artifacts that it expects.
    pub fn answers(self, result: &Answer) -> Vec<CallResult> {
        let held = CallResult::Answered(Answer { status: Status::NeedsHuman, ..result.clone() });
        let said = |status, text| CallResult::Answered(Answer::new(status, text));
        // An agent that asks again gets the same.
        let always = |answer| vec![answer; 1_000];
        match self {
            Self::PollRateLimited | Self::FailedPolls | Self::Review => vec![held],
            Self::Declined => always(CallResult::Answered(Answer {
                artifacts: Vec::new(),
                ..Answer::new(Status::NeedsHuman, "Held.")
            })),
            Self::Rejected => always(said(Status::Rejected, "The business declined the request.")),
            Self::Failed => always(script::failure()),
            Self::Question | Self::LostReply => vec![said(Status::InputRequired, QUESTION)],
            _ => Vec::new(),
        }
    }

    /// Of a review that these answers opened `held` ago. `None` means not yet.
    pub fn decision(self, run: &Transcript, held: Duration) -> Option<Choice> {
        let is_due = match self {
            Self::Declined => return run.polls().next().map(|_| Choice::Reject),
            Self::PollRateLimited => run.mishaps().count() >= 1,
            Self::FailedPolls => run.mishaps().count() >= 2,
            Self::Review => {
                let is_slow = run.pace().is_none_or(|pace| pace.is_under_limit());
                held >= REVIEW[usize::from(!is_slow)] || run.has_passed_limit()
            }
            _ => true,
        };
        is_due.then_some(Choice::Approve)
    }
}
